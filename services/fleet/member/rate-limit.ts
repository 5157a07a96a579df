import { systemClock } from '../../../actors/clock.js';
import { FLEET_LIMITS } from '../protocol.js';

/** Past this, requests get no reply, since even refusing them would cost too much. */
const MOST_ANSWERED = 10 * FLEET_LIMITS.requestsPerSecond;

/** So many requests from each name in each second. It forgets every name each second, so it stays small. */
export class RateLimit {
  readonly #counts = new Map<string, number>();
  #second = 0;

  take(name: string): 'allowed' | 'refused' | 'ignored' {
    const second = Math.floor(systemClock.now() / 1_000);
    if (second !== this.#second) this.#counts.clear();
    this.#second = second;
    const count = this.#counts.get(name) ?? 0;
    if (count === 0 && this.#counts.size >= FLEET_LIMITS.callers) return 'ignored';
    this.#counts.set(name, count + 1);
    if (count < FLEET_LIMITS.requestsPerSecond) return 'allowed';
    return count < MOST_ANSWERED ? 'refused' : 'ignored';
  }
}
