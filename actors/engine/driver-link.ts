import { explain } from '../../guards/explain.js';
import type { StepToSend } from '../../guards/mail.js';
import { frozenCopy } from '../../guards/plain-data.js';
import { withoutCues, type CuedStep } from '../../guards/step.js';
import { actionOf } from '../body/define.js';
import type { Driver, HaltRequest, NotSentError, StepFailedError } from '../body/driver.js';
import type { Router } from '../router.js';
import { Gate, type Link, type StepEnd } from './gate.js';
import type { Setting } from './setting.js';

export interface StepWatcher {
  /** Called before the step is sent. If it throws, the step is not sent. */
  starting(serial: number, step: StepToSend): void;
  progressed(serial: number, step: StepToSend, fraction: number): void;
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

function asData(value: unknown): unknown {
  try {
    return typeof value === 'object' ? frozenCopy(value) : value;
  } catch {
    return value;
  }
}

/** The gate, joined to a real driver: promises, abort signals and timers, and all the ways in which they can misbehave. */
export class DriverLink implements Link {
  readonly gate: Gate;
  /** How many halts have been asked for. */
  halts = 0;
  /** Settles when the latest halt has. */
  lastHalt: Promise<unknown> | undefined;
  /** Why the latest halt threw, if it did. */
  haltFailure: string | undefined;
  #isDetached = false;
  #controller: AbortController | undefined;
  /** Of the step that was last sent: the state before it, and when it began and was cut short. */
  #sent: { before: unknown; at: number; abortedAt?: number } | undefined;
  #restTimer: { handle: unknown } | undefined;
  #insideHalt = false;

  constructor(
    private readonly driver: Driver,
    private readonly setting: Setting,
    private readonly router: Router,
    private readonly watcher: StepWatcher,
  ) {
    this.gate = new Gate(this, router.mailer('gate'));
  }

  start(call: number, serial: number, toSend: StepToSend): void {
    const { signal } = (this.#controller = new AbortController());
    const settle = (end: StepEnd): void => this.router.run(() => this.gate.stepSettled(call, end));
    const progress = (fraction: number): void => {
      if (this.gate.state.flight?.call !== call || signal.aborted || !Number.isFinite(fraction)) return;
      this.router.run(() => this.watcher.progressed(serial, toSend, Math.min(1, Math.max(0, fraction))));
    };
    const before = actionOf(this.setting.body, toSend.step.action)?.remainder && asData(this.setting.glance());
    this.#sent = before === undefined ? undefined : { before, at: this.router.clock.now() };
    try {
      this.watcher.starting(serial, toSend);
    } catch (error) {
      return settle({ status: 'failed', why: { code: 'journal_failed', values: { detail: explain(error) } } });
    }
    // Reading the state and writing the journal ran the host's code, which may have stopped the engine.
    if (signal.aborted) return settle({ status: 'done' });
    new Promise((resolve) => resolve(this.driver.perform(withoutCues(toSend.step), { signal, progress }))).then(
      (result) => settle({ status: 'done', result: asData(result) }),
      (error: unknown) => settle(endOf(error)),
    );
  }

  abort(): void {
    if (this.#sent) this.#sent.abortedAt = this.router.clock.now();
    this.#controller?.abort();
  }

  halt(call: number, request: HaltRequest): void {
    const confirm = (): void => this.router.run(() => this.gate.haltSettled(call));
    const fail = (error: unknown): void => this.router.run(() => this.gate.haltSettled(call, explain(error)));
    this.halts++;
    // A driver that asks for a stop from inside its own halt is already halting.
    if (this.#insideHalt) return confirm();
    this.#insideHalt = true;
    this.haltFailure = undefined;
    try {
      const stopped = this.driver.halt(request) as Partial<PromiseLike<unknown>> | undefined;
      if (typeof stopped?.then === 'function') this.lastHalt = Promise.resolve(stopped).then(confirm, fail);
      else confirm();
    } catch (error) {
      this.haltFailure = explain(error);
      fail(error);
    } finally {
      this.#insideHalt = false;
    }
  }

  awaitRest(waiting: boolean): void {
    const { clock } = this.router;
    if (this.#restTimer) clock.clearTimeout(this.#restTimer.handle);
    this.#restTimer =
      waiting && !this.#isDetached
        ? { handle: clock.setTimeout(() => this.gate.settlingTimedOut(), this.setting.policy.settleTimeoutMs) }
        : undefined;
  }

  /** The driver is about to be closed, so nothing more is awaited of it. */
  detach(): void {
    this.#isDetached = true;
    this.awaitRest(false);
  }

  /** What is left of the step that was last sent. If the body cannot tell, nothing may be. */
  readonly remainderOf = (step: CuedStep): CuedStep | 'done' | undefined => {
    const { body } = this.setting;
    try {
      if (!this.#sent) return undefined;
      const { before, at, abortedAt = this.router.clock.now() } = this.#sent;
      const rest = actionOf(body, step.action)?.remainder?.(
        withoutCues(step),
        before,
        this.setting.look(),
        abortedAt - at,
      );
      if (rest === 'done') return rest;
      return rest && actionOf(body, rest.action) ? frozenCopy({ ...rest, cues: step.cues }) : undefined;
    } catch {
      return undefined;
    }
  };
}
