import { explain, parseOrThrow } from '../../guards/explain.js';
import { frozenCopy } from '../../guards/plain-data.js';
import type { Step } from '../../guards/step.js';
import { driverSchema } from '../body/define.js';
import type { Driver, DriverSource } from '../body/driver.js';
import { sleep, systemClock } from '../clock.js';
import type { SimulatedClock } from './simulated-clock.js';

export interface DriverCheckOptions<State = unknown, S = Step> {
  /** A harmless step that takes a little while. It is really performed: twice whole, and once in part. */
  step?: S;
  /** For a driver that takes its time from the clock it is given. Without it, the check runs in real time. */
  clock?: SimulatedClock;
  /** The part of the state that must not change once a halt has been confirmed. Round off any noise. */
  position?: (state: State) => unknown;
  /** How long the step runs before it is halted, and how long the body is then watched. 200 by default. */
  runMs?: number;
  /** How long a halt may take. 5,000 by default. */
  settleTimeoutMs?: number;
  /** How long the step may take. 60,000 by default. */
  stepTimeoutMs?: number;
}

/**
 * Tries a driver against what the engine relies on, and closes it. It resolves with the checks that were passed, and
 * rejects at the first that is not. With a `step`, the body moves.
 */
export async function checkDriver<State, S>(
  source: DriverSource<State, S>,
  options: DriverCheckOptions<State, S> = {},
): Promise<string[]> {
  const { step, clock: simulated, position, runMs = 200, settleTimeoutMs = 5_000, stepTimeoutMs = 60_000 } = options;
  const clock = simulated ?? systemClock;
  const driver: Driver<State, S> = typeof source === 'function' ? source({ clock }) : source;
  parseOrThrow(driverSchema, driver, 'driver');
  const passed: string[] = [];
  const complaints: string[] = [];
  let running = new AbortController();

  async function check(name: string, limitMs: number, attempt: () => unknown): Promise<void> {
    const over = new AbortController();
    const late = sleep(clock, limitMs, over.signal).then(() => Promise.reject(new Error(`not within ${limitMs} ms`)));
    try {
      const race = Promise.race([late, new Promise((resolve) => resolve(attempt()))]);
      await (simulated?.runUntil(race, Infinity) ?? race);
      if (complaints.length > 0) throw new Error(complaints[0]);
      passed.push(name);
    } catch (error) {
      throw new Error(`The driver fails the check "${name}": ${explain(error)}`, { cause: error });
    } finally {
      over.abort();
    }
  }

  async function perform(given: S): Promise<unknown> {
    const progress = (fraction: number): unknown =>
      (fraction >= 0 && fraction <= 1) || complaints.push(`it reported a progress of ${fraction}`);
    running = new AbortController();
    return driver.perform(frozenCopy(given), { signal: running.signal, progress });
  }

  async function halt(): Promise<void> {
    running.abort();
    await driver.halt({ reason: 'stop', emergency: false });
  }

  async function checkMoving(given: S): Promise<void> {
    await check('performs a step to its end', stepTimeoutMs, () => perform(given));
    const where = (): string => JSON.stringify(position?.(driver.state()));
    let haltedAt: string;
    await check('settles a step that is halted', runMs + settleTimeoutMs, async () => {
      const settled = perform(given).catch(() => {});
      await sleep(clock, runMs);
      await halt();
      haltedAt = where();
      await settled;
    });
    if (position) {
      await check('stays where it was halted', runMs + settleTimeoutMs, async () => {
        await sleep(clock, runMs);
        if (where() !== haltedAt) throw new Error(`it went on from ${haltedAt} to ${where()}`);
      });
    }
    await check('performs again after a halt', stepTimeoutMs, () => perform(given));
  }

  try {
    const fault = (code: string): void => void complaints.push(`it reported the fault "${code}"`);
    await check('connects', stepTimeoutMs, () => driver.connect?.({ fault, userInput() {}, stop() {}, changed() {} }));
    await check('gives its state at once, as plain data', settleTimeoutMs, () => {
      const state = driver.state();
      if (state instanceof Promise) throw new Error('state() gave a promise');
      frozenCopy(state);
    });
    await check('halts at rest, twice over', settleTimeoutMs, () => Promise.all([halt(), halt()]));
    if (step !== undefined) await checkMoving(step);
  } catch (error) {
    await check('halts', settleTimeoutMs, halt).catch(() => {});
    await check('closes', settleTimeoutMs, () => driver.close?.()).catch(() => {});
    throw error;
  }
  await check('closes', settleTimeoutMs, () => driver.close?.());
  if (simulated?.pending)
    throw new Error(`The driver fails the check "closes": it left ${simulated.pending} timer(s) set`);
  return passed;
}
