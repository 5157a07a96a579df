import type { Addressed, EventsTo } from './actor-events.js';
import type { Ending } from './command.js';
import {
  isFree,
  isWithin,
  samePath,
  type HaltOrder,
  type OpenHalt,
  type OpenStep,
  type PermitRequest,
  type Runner,
} from './driver-calls.js';
import { present } from './explain.js';
import { covers, overlap, unionOf } from './resources.js';

/** What the `gate` chart keeps beside its states. */
export interface GateData {
  /** The commands that were admitted and have not ended. No other gets a permit. */
  alive: readonly number[];
  /** The last serial from before a stop or a reset. Such a command is ended even if it arrives afterwards. */
  stoppedUpTo: number;
  requests: readonly PermitRequest[];
  steps: readonly OpenStep[];
  halts: readonly OpenHalt[];
  /** Who sent the latest step on each resource, unless a halt has followed. */
  moved: readonly Runner[];
  /** The numbers of the latest call to the driver, of the latest step, and of the latest halt of the whole body. */
  lastCall: number;
  lastStep: number;
  lastFullHalt: number;
  /** Physical stop buttons that are still down. */
  buttons: number;
}

/** What one action of the chart comes to. A call that is `awaited` must settle in time, and one that is `settled` has. */
export interface GateUpdate {
  data?: Partial<GateData>;
  events?: readonly Addressed[];
  awaited?: readonly number[];
  settled?: readonly number[];
}

type Event<Type> = Extract<EventsTo['gate'], { type: Type }>;

export const NO_CALLS: GateData = {
  alive: [],
  stoppedUpTo: 0,
  requests: [],
  steps: [],
  halts: [],
  moved: [],
  lastCall: 0,
  lastStep: 0,
  lastFullHalt: 0,
  buttons: 0,
};

const without = <Item extends Runner>(items: readonly Item[], { path }: Pick<Runner, 'path'>): Item[] =>
  items.filter((item) => !samePath(item.path, path));

export const runningSteps = ({ steps }: GateData): OpenStep[] => steps.filter(({ aborted }) => !aborted);

const withoutPermitsFor = (requests: readonly PermitRequest[], uses: Runner['uses']): PermitRequest[] =>
  requests.filter((request) => request.answer !== 'permitted' || !overlap(request.uses, uses));

/** Aborts the steps that the halt covers, and takes back their permits. `status` is what becomes known of those steps. */
export function halt(
  data: GateData,
  order: HaltOrder,
  status: 'stopped' | 'unknown',
  isEnding: (step: Runner) => boolean = () => false,
): GateUpdate {
  const { reason, emergency, made, uses = 'all' } = order;
  const call = data.lastCall + 1;
  const cut = runningSteps(data).filter((step) => isEnding(step) || overlap(step.uses, uses));
  const aborts = cut.map((step) => step.call);
  return {
    data: {
      lastCall: call,
      lastFullHalt: uses === 'all' ? call : data.lastFullHalt,
      halts: [...data.halts, { call, uses }],
      steps: data.steps.map((step) => (cut.includes(step) ? { ...step, aborted: true } : step)),
      moved: uses === 'all' ? [] : data.moved.filter((runner) => !isEnding(runner)),
      requests: withoutPermitsFor(data.requests, uses),
    },
    events: [
      { to: 'driver', type: 'HALT', call, aborts, reason, emergency, uses, made },
      ...cut.map(({ serial, key }) => ({ to: 'reporter', type: 'STEP_ENDED', serial, key, status }) as const),
    ],
    awaited: [call, ...aborts],
  };
}

/** The halt that ending these runners calls for: a plan that ends part of the way leaves the body halted. */
export function haltAfter(data: GateData, isEnding: (runner: Runner) => boolean, reason: string): GateUpdate {
  const moved = data.moved.filter(isEnding);
  if (moved.length === 0) return {};
  const uses = unionOf(moved.map((runner) => runner.uses));
  return halt(data, { reason, emergency: false, uses }, reason === 'step_timeout' ? 'unknown' : 'stopped', isEnding);
}

/** A loop's condition has been met in the middle of a round, so that round's steps end, and the plan goes on. */
export function abandon(data: GateData, { path }: Event<'ABANDON'>): GateUpdate {
  const halted = haltAfter(data, (runner) => isWithin(runner.path, path), 'condition_met');
  const requests = (halted.data?.requests ?? data.requests).filter((each) => !isWithin(each.path, path));
  return { ...halted, data: { ...halted.data, requests } };
}

/** Halts these commands' running steps, so that what is left of them can be sent at another pace. */
export function interrupt(data: GateData, { serials }: Event<'INTERRUPT'>): GateUpdate {
  const cut = runningSteps(data).filter(({ serial }) => serials.includes(serial));
  if (cut.length === 0) return {};
  const halted = halt(
    data,
    { reason: 'adjusted', emergency: false, uses: unionOf(cut.map(({ uses }) => uses)) },
    'stopped',
    (runner) => cut.some(({ path }) => samePath(path, runner.path)),
  );
  return {
    ...halted,
    events: [...(halted.events ?? []), ...cut.map(({ path }) => ({ to: path, type: 'INTERRUPTED' }) as const)],
  };
}

export function end(data: GateData, given: readonly number[], ending: Ending): GateUpdate {
  const serials = given.filter((serial) => data.alive.includes(serial));
  if (serials.length === 0) return {};
  const lives = ({ serial }: Runner): boolean => !serials.includes(serial);
  return {
    data: {
      alive: data.alive.filter((serial) => !serials.includes(serial)),
      requests: data.requests.filter(lives),
      moved: data.moved.filter(lives),
    },
    events: [
      { to: 'reporter', type: 'ENDED', serials, ending },
      { to: 'control', type: 'ENDED', serials, failed: ending.status === 'failed' },
    ],
  };
}

export function request(data: GateData, { serial, path, uses, urgent }: Event<'REQUEST_PERMIT'>): GateUpdate {
  return { data: { requests: [...without(data.requests, { path }), { serial, path, uses, urgent }] } };
}

export const nextToPermit = (data: GateData): PermitRequest | undefined =>
  data.requests.find((each) => each.answer !== 'permitted' && isFree(each, data));

export function answer(data: GateData, asked: readonly PermitRequest[], given: 'suspended' | 'permitted'): GateUpdate {
  return {
    data: { requests: data.requests.map((each) => (asked.includes(each) ? { ...each, answer: given } : each)) },
    events: asked.map(({ path }) => ({ to: path, type: given === 'permitted' ? 'PERMITTED' : 'SUSPENDED' })),
  };
}

export const permitOf = (data: GateData, path: Runner['path']): PermitRequest | undefined =>
  data.requests.find((each) => each.answer === 'permitted' && samePath(each.path, path));

/** Whether a halt of the later one would do for both. A step that uses nothing is no other runner's to halt. */
const supersedes = (later: Runner, earlier: Runner): boolean =>
  covers(later.uses, earlier.uses) && (earlier.uses.length > 0 || samePath(later.path, earlier.path));

export function perform(data: GateData, { serial, path, toSend }: Event<'SEND_STEP'>): GateUpdate {
  const call = data.lastCall + 1;
  const runner = { serial, path, uses: present(permitOf(data, path)).uses };
  return {
    data: {
      lastCall: call,
      lastStep: call,
      // A planner can give two branches steps on one resource. The other must then ask again, and wait for this one.
      requests: withoutPermitsFor(without(data.requests, runner), runner.uses),
      steps: [...data.steps, { ...runner, call, key: toSend.key }],
      moved: [...data.moved.filter((earlier) => !supersedes(runner, earlier)), runner],
    },
    events: [{ to: 'driver', type: 'PERFORM', call, serial, toSend }],
  };
}

/** Tells the step's sequence and the reporter how it ended. */
export function stepEnded(data: GateData, { call, end: how }: Event<'STEP_SETTLED'>): GateUpdate {
  const { serial, key, path } = present(data.steps.find((step) => step.call === call));
  const report = { to: 'reporter', type: 'STEP_ENDED', serial, key } as const;
  const events: Addressed[] =
    how.status === 'done'
      ? [
          { ...report, ...how },
          { to: path, type: 'STEP_DONE' },
        ]
      : [
          { ...report, status: how.status === 'unknown' ? 'unknown' : 'failed' },
          {
            to: path,
            type: how.status === 'unsent' ? 'NOT_SENT' : 'STEP_FAILED',
            ending: { ...how.why, status: 'failed' },
          },
        ];
  return { events, data: { steps: data.steps.filter((step) => step.call !== call) } };
}

export function stepFailed(data: GateData, event: Event<'STEP_SETTLED'>): GateUpdate {
  const { path } = present(data.steps.find((step) => step.call === event.call));
  const ended = stepEnded(data, event);
  const halted = haltAfter({ ...data, ...ended.data }, (runner) => samePath(runner.path, path), 'step_failed');
  return { ...halted, events: [...(halted.events ?? []), ...(ended.events ?? [])] };
}

export function forget(data: GateData, calls: readonly number[]): GateUpdate {
  const isOpen = ({ call }: { call: number }): boolean => !calls.includes(call);
  return { data: { steps: data.steps.filter(isOpen), halts: data.halts.filter(isOpen) }, settled: calls };
}

/** The halts that have not been seen, and the aborted steps that have not settled. */
export const awaitedCalls = ({ steps, halts }: GateData): number[] =>
  [...steps.filter(({ aborted }) => aborted), ...halts].map(({ call }) => call);
