import { and, assertEvent, assign, setup } from 'xstate';
import { isRefused, isUnclear, needsApproval, refusalCode, type Assessment } from '../guards/assessment.js';
import type { Command, Ending } from '../guards/command.js';
import { present } from '../guards/explain.js';
import { post, type Inboxes, type Mailer } from '../guards/mail.js';

interface Context {
  ports: Mailer;
  command?: Command;
  plan?: Assessment;
  /** How many approvals have been asked for. An answer is good for one round only. */
  round: number;
  ending?: Ending;
}

const serialOf = ({ command }: Context): number => present(command).serial;

const displaceable = {
  DISPLACE: { guard: 'isThisCommand', target: '#command.ending', actions: ['callOff', 'noteDisplaced'] },
} as const;

/** The way of one command, from words to outcome. Only this chart sets the others to work, or calls them off. */
export const commandMachine = setup({
  types: { context: {} as Context, events: {} as Inboxes['command'], input: {} as Mailer },
  guards: {
    isThisCommand: ({ context, event }) => 'serial' in event && event.serial === context.command?.serial,
    wasNotUnderstood: ({ event }) => event.type === 'CLARIFYING' && event.wanted === 'anything',
    isUnclear: ({ context }) => isUnclear(present(context.plan)),
    isRefused: ({ context }) => isRefused(present(context.plan)),
    needsApproval: ({ context }) => needsApproval(present(context.plan)),
  },
  actions: {
    begin: assign(({ event }) => {
      assertEvent(event, 'START');
      return { command: event.command };
    }),
    keepPlan: assign(({ event }) => {
      assertEvent(event, ['UNDERSTOOD', 'CHECKED', 'RECONFIRM']);
      return { plan: event.plan };
    }),
    interpret: post(({ context }) => ({ to: 'interpretation', type: 'INTERPRET', command: present(context.command) })),
    check: post(({ context }) => ({
      to: 'safety',
      type: 'CHECK',
      serial: serialOf(context),
      plan: present(context.plan),
    })),
    clarify: post(({ context }) => ({
      to: 'interpretation',
      type: 'CLARIFY',
      command: present(context.command),
      plan: present(context.plan),
    })),
    announceDecision: post(({ context }) => ({
      to: 'host',
      type: 'DECIDED',
      serial: serialOf(context),
      plan: present(context.plan),
    })),
    countRound: assign(({ context }) => ({ round: context.round + 1 })),
    askForApproval: post(({ context: { command, plan, round } }) => ({
      to: 'confirmation',
      type: 'ASK',
      command: present(command),
      plan: present(plan),
      round,
    })),
    run: post(({ context }) => ({
      to: 'sequence',
      type: 'RUN',
      command: present(context.command),
      plan: present(context.plan),
    })),
    passOnApproval: post(({ context }) => ({ to: 'sequence', type: 'APPROVED', serial: serialOf(context) })),
    offerToGiveWay: post(({ context }) => ({ to: 'control', type: 'NOT_UNDERSTOOD', serial: serialOf(context) })),
    callOff: post(() => [
      { to: 'interpretation', type: 'CANCEL' },
      { to: 'confirmation', type: 'CANCEL' },
      { to: 'sequence', type: 'CANCEL' },
    ]),
    noteEnding: assign(({ event }) => {
      assertEvent(event, ['DROP', 'FINISHED', 'UNANSWERED']);
      return { ending: event.ending };
    }),
    noteRefusal: assign(({ context }) => ({ ending: { status: 'refused', code: refusalCode(present(context.plan)) } })),
    noteDisplaced: assign({ ending: { status: 'declined', code: 'displaced' } }),
    announceEnding: post(({ context }) => [
      { to: 'host', type: 'ENDED', serials: [serialOf(context)], ending: present(context.ending) },
      { to: 'control', type: 'ENDED', serial: serialOf(context), failed: context.ending?.status === 'failed' },
    ]),
    forget: assign({ command: undefined, plan: undefined, round: 0, ending: undefined }),
  },
}).createMachine({
  id: 'command',
  context: ({ input }) => ({ ports: input, round: 0 }),
  initial: 'idle',
  states: {
    idle: { on: { START: { target: 'handling', actions: ['begin', 'interpret'] } } },
    handling: {
      initial: 'interpreting',
      on: {
        DROP: { guard: 'isThisCommand', target: 'ending', actions: ['callOff', 'noteEnding'] },
        UNANSWERED: { guard: 'isThisCommand', target: 'ending', actions: ['callOff', 'noteEnding'] },
        FINISHED: { guard: 'isThisCommand', target: 'ending', actions: 'noteEnding' },
      },
      states: {
        interpreting: {
          initial: 'reading',
          on: {
            UNDERSTOOD: { guard: 'isThisCommand', target: 'checking', actions: 'keepPlan' },
            CLARIFYING: [
              { guard: and(['isThisCommand', 'wasNotUnderstood']), target: '.clarifying', actions: 'offerToGiveWay' },
              { guard: 'isThisCommand', target: '.clarifying' },
            ],
          },
          states: { reading: {}, clarifying: { on: displaceable } },
        },
        checking: {
          entry: 'check',
          on: { CHECKED: { guard: 'isThisCommand', target: 'deciding', actions: 'keepPlan' } },
        },
        deciding: {
          always: [
            { guard: 'isUnclear', target: 'interpreting', actions: 'clarify' },
            { guard: 'isRefused', target: '#command.ending', actions: ['announceDecision', 'noteRefusal'] },
            { guard: 'needsApproval', target: 'confirming', actions: 'announceDecision' },
            { target: 'running', actions: 'announceDecision' },
          ],
        },
        confirming: {
          entry: ['countRound', 'askForApproval'],
          on: { ...displaceable, APPROVED: { guard: 'isThisCommand', target: 'running' } },
        },
        running: {
          entry: 'run',
          initial: 'performing',
          states: {
            performing: { on: { RECONFIRM: { guard: 'isThisCommand', target: 'reconfirming', actions: 'keepPlan' } } },
            reconfirming: {
              entry: ['countRound', 'askForApproval'],
              on: {
                ...displaceable,
                APPROVED: { guard: 'isThisCommand', target: 'performing', actions: 'passOnApproval' },
              },
            },
          },
        },
      },
    },
    ending: { entry: 'announceEnding', always: { target: 'idle', actions: 'forget' } },
  },
});
