import type { Clock } from '../clock.js';

export interface SimulatedClock extends Clock {
  /** Moves time on, deadline by deadline, and lets promises run between them. */
  advance(ms: number): Promise<void>;
  /** Moves time on until the promise settles, and gives its result. Throws if `limitMs` (an hour) passes first. */
  runUntil<T>(promise: Promise<T>, limitMs?: number): Promise<T>;
  /** How many timers are set. */
  readonly pending: number;
}

interface Timer {
  at: number;
  callback: () => void;
}

const HOUR_MS = 3_600_000;

/** A turn of the event loop, by which every chain of promises has run. Browsers have no `setImmediate`. */
const nextTurn = (): Promise<void> =>
  new Promise((resolve) => (typeof setImmediate === 'function' ? setImmediate(resolve) : setTimeout(resolve)));

/** A clock that moves only when told to. */
export function simulatedClock(startMs = 0): SimulatedClock {
  let now = startMs;
  const timers = new Set<Timer>();

  function fireNext(noLaterThan: number): boolean {
    let next: Timer | undefined;
    for (const timer of timers) if (!next || timer.at < next.at) next = timer;
    if (!next || next.at > noLaterThan) return false;
    timers.delete(next);
    now = Math.max(now, next.at);
    next.callback();
    return true;
  }

  return {
    now: () => now,
    setTimeout(callback, delayMs) {
      const timer = { at: now + Math.max(0, delayMs), callback };
      timers.add(timer);
      return timer;
    },
    clearTimeout: (timer) => void timers.delete(timer as Timer),
    get pending() {
      return timers.size;
    },
    async advance(ms) {
      if (!(ms >= 0 && Number.isFinite(ms))) throw new RangeError(`Cannot advance the clock by ${ms} ms`);
      const end = now + ms;
      do await nextTurn();
      while (fireNext(end));
      now = Math.max(now, end);
    },
    async runUntil(promise, limitMs = HOUR_MS) {
      const end = now + limitMs;
      let settled = false;
      const notice = (): boolean => (settled = true);
      promise.then(notice, notice);
      do await nextTurn();
      while (!settled && fireNext(end));
      if (!settled && timers.size > 0) throw new Error(`Still waiting after ${limitMs} ms of simulated time`);
      return promise;
    },
  };
}
