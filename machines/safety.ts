import { assertEvent, assign, setup } from 'xstate';
import { isCritical, isRefused, type Assessment } from '../guards/assessment.js';
import { present } from '../guards/explain.js';
import { post, type Inboxes, type Mailer } from '../guards/mail.js';
import type { Tier } from '../guards/rule.js';

type Stage = Tier | 'planner';

/** One look at the body. Each stage adds what it finds to the plan, and none throws. */
export type Examination = (stage: Stage, plan: Assessment) => Assessment;

export interface SafetyPorts extends Mailer {
  /** Reads the body's state. It stays in the closure, so that no inspector sees it. */
  examine(phase: 'plan' | 'recheck'): Examination;
}

interface Context {
  ports: SafetyPorts;
  serial: number;
  replyTo: 'command' | 'sequence';
  plan?: Assessment;
  examination?: Examination;
}

const apply = (stage: Stage) => ({ type: 'apply', params: stage }) as const;

/** The three tiers, in order. A new plan goes through them all; a step about to be sent, through the last two again. */
export const safetyMachine = setup({
  types: { context: {} as Context, events: {} as Inboxes['safety'], input: {} as SafetyPorts },
  guards: {
    isRefused: ({ context }) => isRefused(present(context.plan)),
    isCritical: ({ context }) => isCritical(present(context.plan)),
  },
  actions: {
    lookAtBody: assign(({ context, event }) => {
      assertEvent(event, ['CHECK', 'RECHECK']);
      const isNew = event.type === 'CHECK';
      return {
        serial: event.serial,
        plan: event.plan,
        replyTo: isNew ? 'command' : 'sequence',
        examination: context.ports.examine(isNew ? 'plan' : 'recheck'),
      };
    }),
    apply: assign(({ context }, stage: Stage) => ({
      plan: present(context.examination)(stage, present(context.plan)),
    })),
    reply: post(({ context: { replyTo, serial, plan } }) => ({
      to: replyTo,
      type: 'CHECKED',
      serial,
      plan: present(plan),
    })),
    forget: assign({ serial: 0, replyTo: 'command', plan: undefined, examination: undefined }),
  },
}).createMachine({
  id: 'safety',
  context: ({ input }) => ({ ports: input, serial: 0, replyTo: 'command' }),
  initial: 'idle',
  states: {
    idle: {
      on: {
        CHECK: { target: 'syntax', actions: 'lookAtBody' },
        RECHECK: { target: 'semantic', actions: 'lookAtBody' },
      },
    },
    // Malformed steps cannot be planned, so here any block ends the check.
    syntax: { entry: apply('syntax'), always: [{ guard: 'isRefused', target: 'verdict' }, { target: 'planning' }] },
    planning: { entry: apply('planner'), always: [{ guard: 'isCritical', target: 'verdict' }, { target: 'semantic' }] },
    semantic: { entry: apply('semantic'), always: [{ guard: 'isCritical', target: 'verdict' }, { target: 'state' }] },
    state: { entry: apply('state'), always: 'verdict' },
    verdict: { entry: 'reply', always: { target: 'idle', actions: 'forget' } },
  },
});
