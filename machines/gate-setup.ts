import { enqueueActions, raise, setup } from 'xstate';
import { send, type Addressed, type Environment, type EventsTo } from '../guards/actor-events.js';
import { isOperator, type Ending } from '../guards/command.js';
import { present } from '../guards/explain.js';
import * as gate from '../guards/gate.js';
import type { Note } from '../guards/note.js';

export interface GateInput {
  env: Environment;
  /** What is still true of the driver and the buttons, when this gate takes over from one that crashed. */
  inherited?: Partial<gate.GateData>;
}

type Context = gate.GateData & { env: Environment };
type Event = EventsTo['gate'] | { type: 'OVERDUE'; call: number } | { type: 'NOT_SEEN_STOPPED'; why: Note };
type Of<Type> = Extract<Event, { type: Type }>;

const timerOf = (call: number): string => `settle ${call}`;

/** An action that changes the gate's data, sends events, and gives each awaited call a deadline of its own. */
function update<Type extends Event['type'], Params = undefined>(
  compute: (data: Context, event: Of<Type>, params: Params) => gate.GateUpdate,
) {
  return enqueueActions<Context, Event, Params & ({} | undefined), Event, never, never, never, never, never>(
    ({ context, event, enqueue }, params) => {
      const { data, events = [], awaited = [], settled = [] } = compute(context, event as Of<Type>, params);
      const delay = context.env.policy.settleTimeoutMs;
      if (data) enqueue.assign(data);
      if (events.length > 0) enqueue(send(() => [...events]));
      for (const call of settled) enqueue.cancel(timerOf(call));
      for (const call of awaited) enqueue.raise({ type: 'OVERDUE', call }, { id: timerOf(call), delay });
    },
  );
}

const tell = <Type extends Event['type']>(write: (event: Of<Type>, data: Context) => Addressed | Addressed[]) =>
  send<Context, Event, undefined>(({ event, context }) => write(event as Of<Type>, context));

const when =
  <Type extends Event['type']>(holds: (event: Of<Type>, data: Context) => boolean) =>
  ({ event, context }: { event: Event; context: Context }): boolean =>
    holds(event as Of<Type>, context);

const stepOf = (data: Context, call: number) => data.steps.find((step) => step.call === call);

/** The gate's guards and actions. The chart that they make up is in `gate.ts`. */
export const gateSetup = setup({
  types: { context: {} as Context, events: {} as Event, input: {} as GateInput },
  delays: {
    quiet: ({ context }) => context.env.policy.quietMs,
    pauseTimeout: ({ context }) => context.env.policy.clarifyTimeoutMs,
  },
  guards: {
    isEmergency: when<'STOP'>(({ emergency }) => emergency),
    isByOperator: when<'STOP'>(({ byOperator }) => byOperator),
    isEcho: when<'STOP'>(({ isEcho }) => isEcho === true),
    isByWords: when<'PAUSE'>(({ byWords }) => byWords),
    cameBeforeAStop: when<'ADMIT'>(({ command }, data) => command.serial <= data.stoppedUpTo),
    isUrgent: when<'ADMIT'>(({ command }) => command.urgent === true),
    isOperatorsCommand: when<'ADMIT'>(({ command }) => isOperator(command) && !command.isDryRun),
    isAlive: when<'REQUEST_PERMIT'>(({ serial }, data) => data.alive.includes(serial)),
    hasPermit: when<'SEND_STEP'>(({ path }, data) => gate.permitOf(data, path) !== undefined),
    isRunningStep: when<'STEP_SETTLED' | 'STEP_WITHHELD'>(({ call }, data) =>
      gate.runningSteps(data).some((step) => step.call === call),
    ),
    hasFailed: when<'STEP_SETTLED'>(({ end }) => end.status === 'failed' || end.status === 'unknown'),
    isLastAwaitedHalt: when<'HALTED'>(({ call }, { halts }) => halts.length === 1 && halts[0]?.call === call),
    connectionFailed: when<'CONNECTED'>(({ failed }) => failed === true),
    wasHaltedBefore: ({ context }) => context.lastFullHalt > 0,
    hasMovedSinceHalt: ({ context }) => context.lastStep > context.lastFullHalt,
    aStepIsRunning: ({ context }) => gate.runningSteps(context).length > 0,
    aStepMayStart: ({ context }) => gate.nextToPermit(context) !== undefined,
    thatStepIsUrgent: ({ context }) => gate.nextToPermit(context)?.urgent === true,
    aRequestIsUnanswered: ({ context }) => context.requests.some(({ answer }) => answer === undefined),
    noButtonIsDown: ({ context }) => context.buttons === 0,
  },
  actions: {
    admit: update<'ADMIT'>((data, { command }) => ({
      data: { alive: [...data.alive, command.serial] },
      events: [{ to: 'control', type: 'SUBMITTED', command }],
    })),
    turnAway: update<'ADMIT', Ending>((_, { command }, ending) => ({
      events: [{ to: 'reporter', type: 'ENDED', serials: [command.serial], ending }],
    })),
    haltIfUnfinished: update<'END'>((data, { serials, ending }) =>
      ending.status === 'done' ? {} : gate.haltAfter(data, ({ serial }) => serials.includes(serial), ending.code),
    ),
    end: update<'END'>((data, { serials, ending }) => gate.end(data, serials, ending)),
    endAbandoned: update((data) => gate.end(data, data.alive, { status: 'stopped', code: 'pause_expired' })),
    endReplaced: update<'ADMIT'>((data, { command }) =>
      gate.end(
        data,
        data.alive.filter((serial) => serial !== command.serial),
        { status: 'stopped', code: 'replaced' },
      ),
    ),
    endAllInFault: update<'FAULT' | 'NOT_SEEN_STOPPED'>((data, { why }) =>
      gate.end(data, data.alive, { ...why, status: 'failed' }),
    ),
    endStopped: update<'STOP'>((data, { upTo, code }) => {
      const ended = gate.end(
        data,
        data.alive.filter((serial) => serial <= upTo),
        { status: 'stopped', code },
      );
      return { ...ended, data: { ...ended.data, stoppedUpTo: Math.max(upTo, data.stoppedUpTo) } };
    }),
    // What was said while latched may still be waiting to be read, and a reset must not start it.
    barEarlierCommands: update<'RESET'>((data, { upTo = 0 }) => ({
      data: { stoppedUpTo: Math.max(upTo, data.stoppedUpTo) },
    })),

    haltForStop: update<'STOP'>((data, order) => gate.halt(data, order, 'stopped')),
    haltForFault: update<'FAULT'>((data, { why, made }) =>
      gate.halt(data, { reason: why.code, emergency: true, made }, 'unknown'),
    ),
    haltForPause: update<'PAUSE'>((data, { made }) =>
      gate.halt(data, { reason: 'pause', emergency: false, made }, 'stopped'),
    ),
    haltForUser: update((data) => gate.halt(data, { reason: 'user_input', emergency: false }, 'stopped')),
    haltAgain: update<'CONNECTED', boolean>((data, _, emergency) =>
      gate.halt(data, { reason: 'connected', emergency }, 'unknown'),
    ),
    interrupt: tell((_, data) => gate.runningSteps(data).map(({ path }) => ({ to: path, type: 'INTERRUPTED' }))),

    haltRound: update(gate.abandon),
    haltToAdjust: update(gate.interrupt),

    noteRequest: update(gate.request),
    permit: update((data) => gate.answer(data, [present(gate.nextToPermit(data))], 'permitted')),
    suspend: update((data) =>
      gate.answer(
        data,
        data.requests.filter(({ answer }) => !answer),
        'suspended',
      ),
    ),
    revokePermits: update((data) => ({
      data: { requests: data.requests.filter(({ answer }) => answer !== 'permitted') },
    })),
    perform: update(gate.perform),
    deny: tell<'SEND_STEP'>(({ path }) => ({ to: path, type: 'DENIED' })),
    denyWithheld: tell<'STEP_WITHHELD'>(({ call }, data) => ({ to: present(stepOf(data, call)).path, type: 'DENIED' })),
    reportStep: update(gate.stepEnded),
    haltAndReportStep: update(gate.stepFailed),
    forgetCall: update<'HALTED' | 'HALT_FAILED' | 'STEP_SETTLED' | 'STEP_WITHHELD'>((data, { call }) =>
      gate.forget(data, [call]),
    ),
    // After this fault, a reset is the operator's word that the body is at rest.
    stopWaiting: update((data) => gate.forget(data, gate.awaitedCalls(data))),
    raiseHaltFailure: raise(
      ({ event }) => ({ type: 'NOT_SEEN_STOPPED', why: (event as Of<'HALT_FAILED'>).why }) as const,
    ),
    raiseOverdue: raise(({ context }) => {
      const code = context.steps.some(({ aborted }) => aborted) ? 'step_stuck' : 'halt_unconfirmed';
      return { type: 'NOT_SEEN_STOPPED', why: { code } } as const;
    }),
    haltForSilence: update<'NOT_SEEN_STOPPED'>((data, { why }) =>
      gate.halt(data, { reason: why.code, emergency: true }, 'unknown'),
    ),
    countButton: update<'BUTTON_DOWN' | 'BUTTON_UP'>((data, { type }) => ({
      data: { buttons: data.buttons + (type === 'BUTTON_DOWN' ? 1 : -1) },
    })),

    announceStop: tell<'STOP'>((order) => [
      ...(order.isEcho ? [] : [{ ...order, to: 'reporter', type: 'STOPPED' } as const]),
      ...(order.byOperator
        ? [{ to: 'control', type: order.code === 'taken_over' ? 'TAKEN_OVER' : 'OPERATOR_STOPPED' } as const]
        : []),
    ]),
    announceFault: tell<'FAULT' | 'NOT_SEEN_STOPPED'>(({ why }) => ({ to: 'reporter', type: 'FAULTED', why })),
    announcePause: tell<'PAUSE'>(({ isUnclear, commandId, by }) => ({
      to: 'reporter',
      type: 'PAUSED',
      reason: 'pause',
      isUnclear,
      commandId,
      by,
    })),
    announceYield: tell(() => ({ to: 'reporter', type: 'PAUSED', reason: 'user_input' })),
    announceQuiet: tell(() => ({ to: 'reporter', type: 'RESUMED', reason: 'quiet' })),
    announceCarryOn: tell<'CARRY_ON'>(({ commandId }) => ({
      to: 'reporter',
      type: 'RESUMED',
      reason: 'carry_on',
      commandId,
    })),
    announceResume: tell<'RESUME'>(({ by }) => [
      { to: 'reporter', type: 'RESUMED', reason: 'resume', by },
      { to: 'control', type: 'RESUMED' },
    ]),
    announceReset: tell<'RESET'>(({ by }) => ({ to: 'reporter', type: 'RESET', by })),
    announceConnection: tell(() => ({ to: 'control', type: 'CONNECTED' })),
    holdQueue: tell(() => ({ to: 'control', type: 'HELD' })),
    releaseQueue: tell(() => ({ to: 'control', type: 'RELEASED' })),
    raiseStop: raise(({ context, event }) => {
      const { made } = event as Of<'PAUSE'>;
      const upTo = Math.max(0, ...context.alive);
      return {
        type: 'STOP',
        source: 'operator',
        code: 'stop',
        reason: 'pause',
        emergency: false,
        byOperator: false,
        upTo,
        made,
      } as const;
    }),
  },
});
