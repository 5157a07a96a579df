import type { Model } from '../../actors/model/model.js';
import { simulatedClock } from '../../actors/testing/simulated-clock.js';

/** Simulated time that runs as fast as it can, and stands still while a model is thinking. */
export class FastTime {
  readonly clock = simulatedClock();
  #thinking: Promise<unknown> | undefined;
  #onAsked = (): void => {};

  /** The engine's own time-out stands still with the clock, so this one runs on real time. */
  waitingFor(model: Model, timeoutMs: number): Model {
    return (request) => {
      const answer = model({ ...request, signal: AbortSignal.any([request.signal, AbortSignal.timeout(timeoutMs)]) });
      this.#thinking = answer.catch(() => {});
      this.#onAsked();
      return answer;
    };
  }

  async until<Result>(promise: Promise<Result>): Promise<Result> {
    const finished = promise.then(() => true);
    for (;;) {
      const thinking = this.#thinking;
      this.#thinking = undefined;
      await thinking;
      const asked = new Promise<false>((resolve) => (this.#onAsked = () => resolve(false)));
      if (!this.#thinking && (await this.clock.runUntil(Promise.race([finished, asked]), Infinity))) return promise;
    }
  }
}
