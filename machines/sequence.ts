import { and, assertEvent, assign, setup } from 'xstate';
import { isRefused, isWorse, refusalCode, type Assessment } from '../guards/assessment.js';
import type { Command, Ending } from '../guards/command.js';
import { present } from '../guards/explain.js';
import { post, type Inboxes, type Mailer } from '../guards/mail.js';
import type { Policy } from '../guards/policy.js';
import * as progress from '../guards/progress.js';
import type { CuedStep } from '../guards/step.js';

const MOST_RETRIES = 3;

export interface SequencePorts extends Mailer {
  policy: Policy;
  /** Always a delay that a timer can hold. */
  deadlineOf(step: CuedStep): number;
  /** What is left of the step that was last sent. */
  remainderOf(step: CuedStep): CuedStep | 'done' | undefined;
}

interface Context {
  ports: SequencePorts;
  command?: Command;
  progress?: progress.Progress;
  /** The step that a pause cut short, until its remainder is known. */
  cutShort?: CuedStep;
  /** The latest recheck, or whatever else is up for approval. */
  recheck?: Assessment;
  ending?: Ending;
}

const serialOf = ({ command }: Context): number => present(command).serial;
const soFar = (context: Context): progress.Progress => present(context.progress);
const stepOf = (context: Context): CuedStep => present(soFar(context).left[0]);
const endWith = (status: Ending['status'], code: string) => ({ type: 'endWith', params: { status, code } }) as const;

const unlessOver = [
  { guard: 'hasNoRemainder', target: '#sequence.abandoning', actions: endWith('stopped', 'not_resumable') },
  { guard: 'nothingIsLeft', target: '#sequence.done' },
] as const;

/** Runs a plan step by step: a permit from the gate, a recheck against the real state, and only then the step. */
export const sequenceMachine = setup({
  types: { context: {} as Context, events: {} as Inboxes['sequence'], input: {} as SequencePorts },
  delays: {
    deadline: ({ context }) => context.ports.deadlineOf(stepOf(context)),
    retryDelay: ({ context }) => context.ports.policy.retryDelayMs * soFar(context).attempts,
    approvalLifetime: ({ context }) => context.ports.policy.confirmTimeoutMs,
  },
  guards: {
    isThisPlan: ({ context, event }) => 'serial' in event && event.serial === context.command?.serial,
    nothingIsLeft: ({ context }) => soFar(context).left.length === 0,
    isBlocked: ({ event }) => event.type === 'CHECKED' && isRefused(event.plan),
    isWorse: ({ context, event }) => event.type === 'CHECKED' && isWorse(event.plan, soFar(context).agreed),
    mayRetry: ({ context }) => soFar(context).attempts <= MOST_RETRIES,
    wasApproved: ({ context }) => progress.wasApproved(soFar(context)),
    hasNoRemainder: ({ context }) => context.cutShort !== undefined,
  },
  actions: {
    begin: assign(({ event }) => {
      assertEvent(event, 'RUN');
      return { command: event.command, progress: progress.atStart(event.plan) };
    }),
    askForPermit: post(({ context }) => ({
      to: 'gate',
      type: 'ASK_PERMIT',
      serial: serialOf(context),
      urgent: present(context.command).urgent,
    })),
    askForRecheck: post(({ context }) => ({
      to: 'safety',
      type: 'RECHECK',
      serial: serialOf(context),
      plan: progress.whatIsLeft(soFar(context)),
    })),
    keepRecheck: assign(({ event }) => {
      assertEvent(event, 'CHECKED');
      return { recheck: event.plan };
    }),
    noteLapse: assign(({ context }) => ({ recheck: progress.lapsed(soFar(context)) })),
    askAgain: post(({ context }) => ({
      to: 'command',
      type: 'RECONFIRM',
      serial: serialOf(context),
      plan: present(context.recheck),
    })),
    agree: assign(({ context }) => ({ progress: progress.agreeingTo(soFar(context), present(context.recheck)) })),
    send: post(({ context }) => {
      const { index, attempts } = soFar(context);
      return {
        to: 'gate',
        type: 'PERFORM',
        serial: serialOf(context),
        index,
        step: stepOf(context),
        attempt: attempts + 1,
      };
    }),
    countAttempt: assign(({ context }) => ({ progress: { ...soFar(context), attempts: soFar(context).attempts + 1 } })),
    advance: assign(({ context }) => ({ progress: progress.advanced(soFar(context)) })),
    noteCutShort: assign(({ context }) => ({ cutShort: stepOf(context) })),
    takeRemainder: assign(({ context }) => {
      const remainder = context.cutShort && context.ports.remainderOf(context.cutShort);
      return remainder ? { cutShort: undefined, progress: progress.resumed(soFar(context), remainder) } : {};
    }),
    endWith: assign((_, ending: Ending) => ({ ending })),
    noteFailure: assign(({ event }) => {
      assertEvent(event, ['NOT_SENT', 'STEP_FAILED']);
      return { ending: event.ending };
    }),
    noteBlock: assign(({ event }) => {
      assertEvent(event, 'CHECKED');
      return { ending: { status: 'failed', code: refusalCode(event.plan), because: event.plan.concerns } };
    }),
    abandon: post(({ context }) => ({
      to: 'gate',
      type: 'ABANDON',
      serial: serialOf(context),
      reason: context.ending?.code ?? 'abandoned',
    })),
    finish: post(({ context }) => ({
      to: 'command',
      type: 'FINISHED',
      serial: serialOf(context),
      ending: present(context.ending),
    })),
    forget: assign({
      command: undefined,
      progress: undefined,
      cutShort: undefined,
      recheck: undefined,
      ending: undefined,
    }),
  },
}).createMachine({
  id: 'sequence',
  context: ({ input }) => ({ ports: input }),
  initial: 'idle',
  states: {
    idle: { entry: 'forget', on: { RUN: { target: 'running', actions: 'begin' } } },
    running: {
      initial: 'next',
      on: { CANCEL: { target: 'idle', actions: 'abandon' } },
      states: {
        next: { always: [{ guard: 'nothingIsLeft', target: '#sequence.done' }, { target: 'waiting' }] },
        waiting: {
          entry: 'askForPermit',
          on: {
            PERMITTED: { guard: 'isThisPlan', target: 'rechecking' },
            SUSPENDED: { guard: 'isThisPlan', target: 'suspended' },
          },
        },
        rechecking: {
          entry: 'askForRecheck',
          on: {
            CHECKED: [
              { guard: and(['isThisPlan', 'isBlocked']), target: '#sequence.abandoning', actions: 'noteBlock' },
              { guard: and(['isThisPlan', 'isWorse']), target: 'reconfirming', actions: 'keepRecheck' },
              { guard: 'isThisPlan', target: 'performing' },
            ],
          },
        },
        reconfirming: {
          entry: 'askAgain',
          on: { APPROVED: { guard: 'isThisPlan', target: 'waiting', actions: 'agree' } },
        },
        performing: {
          entry: 'send',
          after: { deadline: { target: '#sequence.abandoning', actions: endWith('failed', 'step_timeout') } },
          on: {
            STEP_DONE: { guard: 'isThisPlan', target: 'next', actions: 'advance' },
            NOT_SENT: { guard: 'isThisPlan', target: 'unsent', actions: ['countAttempt', 'noteFailure'] },
            STEP_FAILED: { guard: 'isThisPlan', target: '#sequence.abandoning', actions: 'noteFailure' },
            INTERRUPTED: { guard: 'isThisPlan', target: 'suspended', actions: ['noteCutShort', 'askForPermit'] },
            DENIED: { guard: 'isThisPlan', target: 'waiting' },
          },
        },
        unsent: { always: [{ guard: 'mayRetry', target: 'retrying' }, { target: '#sequence.abandoning' }] },
        retrying: { after: { retryDelay: 'waiting' } },
        suspended: {
          initial: 'briefly',
          states: {
            briefly: {
              after: { approvalLifetime: { guard: 'wasApproved', target: 'tooLong' } },
              on: { PERMITTED: { guard: 'isThisPlan', target: '#sequence.running.resuming' } },
            },
            tooLong: { on: { PERMITTED: { guard: 'isThisPlan', target: '#sequence.running.renewing' } } },
          },
        },
        resuming: { entry: 'takeRemainder', always: [...unlessOver, { target: 'rechecking' }] },
        renewing: { entry: 'takeRemainder', always: [...unlessOver, { target: 'reconfirming', actions: 'noteLapse' }] },
      },
    },
    done: { entry: [endWith('done', 'done'), 'finish'], always: 'idle' },
    // The outcome waits for the gate, so that it never comes before the halt.
    abandoning: {
      entry: 'abandon',
      on: { ABANDONED: { guard: 'isThisPlan', target: 'idle', actions: 'finish' }, CANCEL: 'idle' },
    },
  },
});
