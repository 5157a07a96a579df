import { and, assertEvent, assign, enqueueActions, not, setup, stateIn } from 'xstate';
import { isOperator, mayDisplace, nextInLine, type Command, type Ending } from '../guards/command.js';
import { LIMITS } from '../guards/limits.js';
import { post, type Inboxes, type Mailer } from '../guards/mail.js';
import type { Policy } from '../guards/policy.js';

export interface ControlPorts extends Mailer {
  policy: Policy;
}

interface Context {
  ports: ControlPorts;
  /** The one command that is being read, checked, asked about or run. */
  current?: Command;
  queue: readonly Command[];
  /** The gate's latest hold. Only that one can be released. */
  hold: number;
}

type Event = Inboxes['control'];

interface Dismissal {
  /** One waiting command. Without it, all of them. */
  serial?: number;
  ending: Ending;
}

const WITHDRAWN: Ending = { status: 'stopped', code: 'withdrawn' };
const expiryOf = (serial: number): string => `expiry of ${serial}`;
const refuse = (code: string) => ({ type: 'refuse', params: code }) as const;
const withTheStop = ({ event }: { event: { ending: Ending } }): Dismissal => ({ ending: event.ending });

const dropEverything = [
  { type: 'dropCurrent', params: withTheStop },
  { type: 'dismiss', params: withTheStop },
] as const;

const held = {
  RESUMED: { target: 'idle', actions: 'release' },
  STOPPED: { guard: 'isByOperator', target: 'idle', actions: dropEverything },
} as const;

/** Who has the body, and who waits for it. */
export const controlMachine = setup({
  types: { context: {} as Context, events: {} as Event, input: {} as ControlPorts },
  delays: { quiet: ({ context }) => context.ports.policy.quietMs },
  guards: {
    isLatched: ({ event }) => event.type === 'SUBMITTED' && event.latched && !event.command.urgent,
    isFromAgent: ({ event }) => event.type === 'SUBMITTED' && !isOperator(event.command),
    mayActAfterStop: ({ event }) => event.type === 'SUBMITTED' && event.command.can.includes('actAfterStop'),
    isByOperator: ({ event }) => event.type === 'STOPPED' && event.byOperator,
    isCurrent: ({ context, event }) => 'serial' in event && event.serial === context.current?.serial,
    hasFailed: ({ event }) => event.type === 'ENDED' && event.failed,
    hasCurrent: ({ context }) => context.current !== undefined,
    someoneWaits: ({ context }) => context.queue.length > 0,
    queueIsFull: ({ context }) => context.queue.length >= LIMITS.queuedCommands,
    mayDisplace: ({ context: { current }, event }) =>
      event.type === 'SUBMITTED' && current !== undefined && mayDisplace(event.command, current),
    oneWhoWaitsMayDisplace: ({ context: { current, queue } }) =>
      current !== undefined && queue.some((command) => mayDisplace(command, current)),
  },
  actions: {
    refuse: post(({ event }, code: string) => {
      assertEvent(event, 'SUBMITTED');
      const ending = { status: 'refused', code, values: { limit: LIMITS.queuedCommands } } as const;
      return { to: 'host', type: 'ENDED', serials: [event.command.serial], ending };
    }),
    admit: assign(({ context, event }) => {
      assertEvent(event, 'SUBMITTED');
      return { queue: [...context.queue, event.command] };
    }),
    startExpiry: enqueueActions(({ context, event, enqueue }) => {
      assertEvent(event, 'SUBMITTED');
      const { serial } = event.command;
      const delay = context.ports.policy.queueTimeoutMs;
      enqueue.raise({ type: 'WAITED_TOO_LONG', serial }, { id: expiryOf(serial), delay });
    }),
    startNext: enqueueActions(({ context, enqueue }) => {
      const command = nextInLine(context.queue);
      if (!command) return;
      enqueue.cancel(expiryOf(command.serial));
      enqueue.assign({ current: command, queue: context.queue.filter((other) => other !== command) });
      enqueue(post(() => ({ to: 'command', type: 'START', command })));
    }),
    dismiss: enqueueActions(({ context, enqueue }, { serial, ending }: Dismissal) => {
      const serials = context.queue.map((command) => command.serial).filter((each) => each === (serial ?? each));
      if (serials.length === 0) return;
      for (const each of serials) enqueue.cancel(expiryOf(each));
      enqueue.assign({ queue: context.queue.filter((command) => !serials.includes(command.serial)) });
      enqueue(post(() => ({ to: 'host', type: 'ENDED', serials, ending })));
    }),
    dropCurrent: enqueueActions(({ context: { current }, enqueue }, { ending }: Dismissal) => {
      if (current) enqueue(post(() => ({ to: 'command', type: 'DROP', serial: current.serial, ending })));
    }),
    displaceQuestion: post(({ context }) => ({
      to: 'command',
      type: 'DISPLACE',
      serial: context.current?.serial ?? 0,
    })),
    forgetCurrent: assign({ current: undefined }),
    noteHold: assign(({ event }) => {
      assertEvent(event, ['PAUSED', 'USER_INPUT']);
      return { hold: event.hold };
    }),
    release: post(({ context }) => ({ to: 'gate', type: 'RELEASE', hold: context.hold })),
    announceQuiet: post(() => ({ to: 'host', type: 'RESUMED', reason: 'quiet' })),
  },
}).createMachine({
  id: 'control',
  context: ({ input }) => ({ ports: input, queue: [], hold: 0 }),
  type: 'parallel',
  states: {
    work: {
      initial: 'connecting',
      on: {
        SUBMITTED: [
          { guard: 'isLatched', actions: refuse('latched') },
          { guard: and(['isFromAgent', stateIn({ agents: 'userControl' })]), actions: refuse('user_control') },
          {
            guard: and(['isFromAgent', not('mayActAfterStop'), stateIn({ agents: 'barred' })]),
            actions: refuse('stopped_by_operator'),
          },
          { guard: stateIn({ work: 'idle' }), actions: 'admit' },
          { guard: 'queueIsFull', actions: refuse('queue_full') },
          { guard: 'mayDisplace', actions: ['admit', 'startExpiry', 'displaceQuestion'] },
          { actions: ['admit', 'startExpiry'] },
        ],
        NOT_UNDERSTOOD: { guard: and(['isCurrent', 'oneWhoWaitsMayDisplace']), actions: 'displaceQuestion' },
        WAITED_TOO_LONG: {
          actions: {
            type: 'dismiss',
            params: ({ event }) => ({ serial: event.serial, ending: { status: 'expired', code: 'queue_timeout' } }),
          },
        },
        WITHDRAWN: [
          { guard: 'isCurrent', actions: { type: 'dropCurrent', params: { ending: WITHDRAWN } } },
          { actions: { type: 'dismiss', params: ({ event }) => ({ serial: event.serial, ending: WITHDRAWN }) } },
        ],
        ENDED: [
          // What waits was said on the assumption that this command would work.
          {
            guard: 'hasFailed',
            actions: [
              'forgetCurrent',
              { type: 'dismiss', params: { ending: { status: 'stopped', code: 'earlier_failed' } } },
            ],
          },
          { actions: 'forgetCurrent' },
        ],
        STOPPED: { actions: dropEverything },
        FAULTED: { target: '.fault', actions: dropEverything },
        PAUSED: { target: '.paused', actions: 'noteHold' },
        USER_INPUT: { target: '.yielding', actions: 'noteHold' },
      },
      states: {
        connecting: { on: { CONNECTED: 'idle' } },
        idle: {
          always: [
            { guard: 'hasCurrent', target: 'active' },
            { guard: 'someoneWaits', target: 'active', actions: 'startNext' },
          ],
        },
        active: { always: { guard: not('hasCurrent'), target: 'idle' } },
        yielding: {
          after: { quiet: { target: 'idle', actions: ['announceQuiet', 'release'] } },
          on: held,
        },
        paused: { on: { ...held, USER_INPUT: { actions: 'noteHold' } } },
        fault: {
          // Only an urgent command gets past the latch and into the queue.
          always: { guard: and([not('hasCurrent'), 'someoneWaits']), actions: 'startNext' },
          on: { RESET: 'idle' },
        },
      },
    },
    agents: {
      initial: 'admitted',
      on: { TAKEN_OVER: '.userControl' },
      states: {
        admitted: { on: { STOPPED: { guard: 'isByOperator', target: 'barred' } } },
        barred: { on: { RESUMED: 'admitted' } },
        userControl: { on: { RESUMED: 'admitted' } },
      },
    },
  },
});
