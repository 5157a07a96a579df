import type { EventsTo } from '../../../guards/actor-events.js';
import type { OpenStep, StepEnd, StepToSend } from '../../../guards/driver-calls.js';
import { explain } from '../../../guards/explain.js';
import { frozenCopy } from '../../../guards/plain-data.js';
import { withoutCues, type Params } from '../../../guards/step.js';
import type { Driver, DriverReport, HaltRequest, NotSentError, StepFailedError } from '../../body/driver.js';
import type { Router } from '../../router.js';

/** What the driver is given besides the step as the charts know it. */
export interface Started {
  commandId: string;
  secrets?: Params;
}

/** Told just before a step is sent. If it throws, the step is not sent. */
type StepListener = (serial: number, step: StepToSend) => Started;

/** What a call of the driver's `halt` gave: its failure or, if it gave a promise, that. */
interface HaltResult {
  failure?: string;
  seen?: Promise<string | undefined>;
}

/** By name, not by class, so that an error from another copy of this package is understood. */
const is = (error: unknown, name: (NotSentError | StepFailedError)['name']): boolean =>
  error instanceof Error && error.name === name;

function endOf(error: unknown): StepEnd {
  const values = { detail: explain(error) };
  if (is(error, 'NotSentError')) return { status: 'unsent', why: { code: 'not_sent', values } };
  if (is(error, 'StepFailedError'))
    return { status: 'failed', why: { code: String((error as StepFailedError).code), values } };
  return { status: 'unknown', why: { code: 'step_unknown', values } };
}

const doesAllOf = (halt: HaltRequest, other: HaltRequest): boolean =>
  halt.resources === undefined && (halt.emergency || !other.emergency);

export function asData(value: unknown): unknown {
  try {
    return typeof value === 'object' ? frozenCopy(value) : value;
  } catch {
    return value;
  }
}

/** Makes the gate's calls to a real driver, and turns all the ways in which those can end into events. */
export class DriverService {
  /** Settles when the driver has connected, or failed to. Undefined once it has. */
  connecting: Promise<unknown> | undefined;
  lastHalt: HaltResult = {};
  #lastCall = 0;
  readonly #openSteps = new Map<number, AbortController>();
  /** Halts that were made ahead of the gate. Until it has heard of them all, no step that it sends is good. */
  readonly #madeAhead = new Map<number, HaltResult>();
  #lastMade = 0;
  /** The request that the driver's `halt` is being called with just now. */
  #halting: HaltRequest | undefined;
  #haltCalls = 0;

  constructor(
    private readonly driver: Driver,
    private readonly router: Router,
    private readonly starting: StepListener,
  ) {}

  connect(report: DriverReport): void {
    const connected = (failed?: boolean): void => {
      this.connecting = undefined;
      this.#tell({ type: 'CONNECTED', failed });
    };
    const fail = (error: unknown): void => {
      report.fault('connect_failed', explain(error));
      connected(true);
    };
    try {
      const result = this.driver.connect?.(report);
      if (result instanceof Promise) this.connecting = result.then(() => connected(), fail);
      else connected();
    } catch (error) {
      fail(error);
    }
  }

  /** Halts the whole body, with no chart in the way. The number that it gives goes to the gate, with the reason. */
  haltNow(request: HaltRequest): number {
    const made = ++this.#lastMade;
    this.#madeAhead.set(made, {});
    this.#madeAhead.set(made, this.#halt(request, [...this.#openSteps.keys()]));
    return made;
  }

  /** Whether the body has been halted for something that the gate has not heard of yet. */
  get isAheadOfGate(): boolean {
    return this.#madeAhead.size > 0;
  }

  /** For a gate that takes over from one that crashed. The halts that the old one never heard of are done with. */
  handOver(): { lastCall: number; steps: OpenStep[] } {
    for (const made of this.#madeAhead.keys()) if (made < this.#lastMade) this.#madeAhead.delete(made);
    const steps = [...this.#openSteps.keys()].map((call): OpenStep => ({
      call,
      serial: 0,
      key: 0,
      path: [],
      uses: 'all',
    }));
    return { lastCall: this.#lastCall, steps };
  }

  readonly receive = (event: EventsTo['driver']): void => {
    const { call } = event;
    this.#lastCall = call;
    if (event.type === 'PERFORM')
      return this.isAheadOfGate ? this.#tell({ type: 'STEP_WITHHELD', call }) : this.#perform(event);

    const { reason, emergency, uses = 'all', aborts, made = 0 } = event;
    const { failure, seen } =
      this.#madeAhead.get(made) ??
      this.#halt({ reason, emergency, ...(uses !== 'all' && { resources: uses }) }, aborts);
    this.#madeAhead.delete(made);
    const tell = (detail?: string): void =>
      this.#tell(
        detail === undefined
          ? { type: 'HALTED', call }
          : { type: 'HALT_FAILED', call, why: { code: 'halt_failed', values: { detail } } },
      );
    if (seen) void seen.then(tell);
    else tell(failure);
  };

  #tell(event: EventsTo['gate']): void {
    this.router.send({ to: 'gate', ...event }, 'driver');
  }

  #perform({ call, serial, toSend }: Extract<EventsTo['driver'], { type: 'PERFORM' }>): void {
    const controller = new AbortController();
    const { signal } = controller;
    this.#openSteps.set(call, controller);
    const settle = (end: StepEnd): void => {
      this.#openSteps.delete(call);
      this.#tell({ type: 'STEP_SETTLED', call, end });
    };
    const progress = (fraction: number): void => {
      if (!this.#openSteps.has(call) || signal.aborted || !Number.isFinite(fraction)) return;
      const about = { serial, key: toSend.key, fraction: Math.min(1, Math.max(0, fraction)) };
      this.router.send({ to: 'reporter', type: 'PROGRESSED', ...about }, 'driver');
    };
    let started: Started;
    try {
      started = this.starting(serial, toSend);
    } catch (error) {
      return settle({ status: 'failed', why: { code: 'journal_failed', values: { detail: explain(error) } } });
    }
    // Reading the state and writing the journal ran the host's code, which may have stopped the engine.
    if (signal.aborted) return settle({ status: 'done' });
    const { commandId, secrets } = started;
    const step = withoutCues(secrets ? { ...toSend.step, params: { ...toSend.step.params, ...secrets } } : toSend.step);
    new Promise((resolve) => resolve(this.driver.perform(step, { signal, progress, commandId }))).then(
      (result) => settle({ status: 'done', result: asData(result) }),
      (error: unknown) => settle(endOf(error)),
    );
  }

  #halt(request: HaltRequest, aborts: readonly number[]): HaltResult {
    const outer = this.#halting;
    // A driver that asks for a stop from inside its own halt is not called again, unless that stop asks for more.
    if (outer && doesAllOf(outer, request)) return {};
    for (const call of aborts) this.#openSteps.get(call)?.abort();
    const number = ++this.#haltCalls;
    this.#halting = request;
    const result = this.#callHalt(request);
    this.#halting = outer;
    if (number === this.#haltCalls) this.lastHalt = result;
    return result;
  }

  #callHalt(request: HaltRequest): HaltResult {
    try {
      const stopped = this.driver.halt(request) as Partial<PromiseLike<unknown>> | undefined;
      return typeof stopped?.then === 'function'
        ? { seen: Promise.resolve(stopped).then(() => undefined, explain) }
        : {};
    } catch (error) {
      return { failure: explain(error) };
    }
  }
}
