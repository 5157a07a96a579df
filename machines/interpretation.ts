import { and, assertEvent, assign, setup } from 'xstate';
import { assessment, type Assessment } from '../guards/assessment.js';
import type { Command, Heard } from '../guards/command.js';
import { doubtAbout, heardFromReview, refusalOf } from '../guards/doubts.js';
import { present } from '../guards/explain.js';
import { post, type Inboxes, type Mailer, type Wanted } from '../guards/mail.js';
import type { Policy } from '../guards/policy.js';

export interface InterpretationPorts extends Mailer {
  policy: Policy;
  hasModel: boolean;
  /** Reads the command as things stand now. Like `ground`, it never throws. */
  read(command: Command): Heard;
  /** Gives a reading its confidence, and says whether it needs a yes. */
  ground(command: Command, heard: Heard): Assessment;
}

interface Context {
  ports: InterpretationPorts;
  command?: Command;
  heard?: Heard;
  plan?: Assessment;
  /** How many questions this command has had. An answer is good for one round only. */
  round: number;
}

const ask = (wanted: Wanted) => ({ type: 'ask', params: wanted }) as const;

/** From text or a proposal to steps: by the grammar, else by a model, else by asking. */
export const interpretationMachine = setup({
  types: { context: {} as Context, events: {} as Inboxes['interpretation'], input: {} as InterpretationPorts },
  delays: { clarifyTimeout: ({ context }) => context.ports.policy.clarifyTimeoutMs },
  guards: {
    isThisCommand: ({ context, event }) => 'serial' in event && event.serial === context.command?.serial,
    answersThisQuestion: ({ context, event }) =>
      event.type === 'ANSWERED' && event.serial === context.command?.serial && event.round === context.round,
    saysYes: ({ event }) => event.type === 'ANSWERED' && event.heard.kind === 'yes',
    saysNo: ({ event }) => event.type === 'ANSWERED' && event.heard.kind === 'no',
    fillsTheGap: ({ event }) => event.type === 'ANSWERED' && event.heard.answers === true,
    isPlan: ({ context }) => context.heard?.kind === 'plan',
    lacksDetail: ({ context }) => context.heard?.kind === 'doubt',
    mustBeRefused: ({ context }) => refusalOf(present(context.heard)) !== undefined,
    modelMayTry: ({ context }) => context.heard?.kind === 'unread' && context.ports.hasModel,
    isSureEnough: ({ context: { plan, ports } }) => present(plan).confidence >= ports.policy.executeFrom,
    isWorthAsking: ({ context: { plan, ports } }) => present(plan).confidence >= ports.policy.askFrom,
    willBeConfirmed: ({ context }) => present(context.plan).asksFrom === 'none',
  },
  actions: {
    read: assign(({ context, event }) => {
      assertEvent(event, 'INTERPRET');
      return { command: event.command, heard: context.ports.read(event.command), round: 0 };
    }),
    takeUnclearPlan: assign(({ event }) => {
      assertEvent(event, 'CLARIFY');
      return { command: event.command, plan: event.plan };
    }),
    takeAnswer: assign(({ event }) => {
      assertEvent(event, 'ANSWERED');
      return { heard: event.heard, plan: undefined };
    }),
    takeReview: assign(({ context, event }) => {
      assertEvent(event, 'REVIEWED');
      return { heard: heardFromReview(event.result, present(context.heard)) };
    }),
    consultModel: post(({ context }) => ({
      to: 'review',
      type: 'REVIEW',
      serial: present(context.command).serial,
      replyTo: 'interpretation',
    })),
    dismissModel: post(() => ({ to: 'review', type: 'CANCEL' })),
    ground: assign(({ context }) => ({ plan: context.ports.ground(present(context.command), present(context.heard)) })),
    refuse: assign(({ context }) => ({ plan: refusalOf(present(context.heard)) })),
    handOn: post(({ context: { command, plan } }) => ({
      to: 'command',
      type: 'UNDERSTOOD',
      serial: present(command).serial,
      plan: present(plan),
    })),
    countRound: assign(({ context }) => ({ round: context.round + 1 })),
    ask: post(({ context: { command, heard, plan, round } }, wanted: Wanted) => {
      const { serial } = present(command);
      const doubt = doubtAbout(wanted, heard, plan);
      return [
        { to: 'command', type: 'CLARIFYING', serial, wanted },
        {
          to: 'host',
          type: 'ASKED',
          serial,
          round,
          wanted,
          doubt,
          plan: plan ?? assessment(present(heard).language, doubt.steps),
        },
      ];
    }),
    giveUp: post(({ context }, status: 'declined' | 'expired') => ({
      to: 'command',
      type: 'UNANSWERED',
      serial: present(context.command).serial,
      ending: { status, code: status === 'declined' ? 'declined' : 'clarify_timeout' },
    })),
    forget: assign({ command: undefined, heard: undefined, plan: undefined }),
  },
}).createMachine({
  id: 'interpretation',
  context: ({ input }) => ({ ports: input, round: 0 }),
  initial: 'idle',
  states: {
    idle: {
      entry: 'forget',
      on: {
        INTERPRET: { target: 'parsing', actions: 'read' },
        CLARIFY: { target: 'clarifying.detail', actions: 'takeUnclearPlan' },
      },
    },
    parsing: {
      always: [
        { guard: 'isPlan', target: 'grounding' },
        { guard: 'lacksDetail', target: 'clarifying.detail' },
        { guard: 'mustBeRefused', target: 'idle', actions: ['refuse', 'handOn'] },
        { guard: 'modelMayTry', target: 'consultingModel.waiting' },
        { target: 'clarifying.anything' },
      ],
    },
    consultingModel: {
      entry: 'consultModel',
      initial: 'waiting',
      on: { CANCEL: { target: 'idle', actions: 'dismissModel' } },
      states: {
        waiting: { on: { REVIEWED: { guard: 'isThisCommand', target: 'reviewed', actions: 'takeReview' } } },
        reviewed: {
          always: [
            { guard: 'isPlan', target: '#interpretation.grounding' },
            { target: '#interpretation.clarifying.anything' },
          ],
        },
      },
    },
    grounding: {
      entry: 'ground',
      always: [
        { guard: 'isSureEnough', target: 'idle', actions: 'handOn' },
        { guard: and(['isWorthAsking', 'willBeConfirmed']), target: 'idle', actions: 'handOn' },
        { guard: 'isWorthAsking', target: 'clarifying.guess' },
        { target: 'clarifying.anything' },
      ],
    },
    clarifying: {
      entry: 'countRound',
      initial: 'anything',
      after: { clarifyTimeout: { target: 'idle', actions: { type: 'giveUp', params: 'expired' } } },
      on: {
        ANSWERED: {
          guard: and(['answersThisQuestion', 'saysNo']),
          target: 'idle',
          actions: { type: 'giveUp', params: 'declined' },
        },
        CANCEL: 'idle',
      },
      states: {
        detail: {
          entry: ask('detail'),
          on: {
            ANSWERED: {
              guard: and(['answersThisQuestion', 'fillsTheGap']),
              target: '#interpretation.parsing',
              actions: 'takeAnswer',
            },
          },
        },
        guess: {
          entry: ask('guess'),
          on: {
            ANSWERED: {
              guard: and(['answersThisQuestion', 'saysYes']),
              target: '#interpretation.idle',
              actions: 'handOn',
            },
          },
        },
        anything: { entry: ask('anything') },
      },
    },
  },
});
