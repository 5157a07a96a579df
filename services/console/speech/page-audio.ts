import { PassThrough } from 'node:stream';
import type { Engine } from '../../../actors/engine/engine.js';
import { fromPcm16, SAMPLE_RATE, type Audio } from '../../speech/audio/samples.js';
import { listenWith, type Activity, type Listening, type ListeningHooks } from '../../speech/listen.js';
import type { Models } from '../../speech/models.js';

/** A page that should be sending audio, and sends none for so long, has lost its microphone or is frozen. */
const STALL_MS = 2_000;
const MOST_WAITING_SAMPLES = 5 * SAMPLE_RATE;

/** One page's audio, on its way to one engine. What the page says about its audio is kept in order with it. */
export class PageAudio {
  readonly #queue = new PassThrough({ objectMode: true }).on('error', () => {});
  readonly #listening: Listening;
  #waitingSamples = 0;
  #activity: Activity | undefined;
  /** It runs unless the page is muted. */
  #watchdog: NodeJS.Timeout | undefined;

  constructor(
    models: Omit<Models, 'close'>,
    readonly engine: Engine,
    options: ListeningHooks,
  ) {
    const onActivity = (activity: Activity): unknown => options.onActivity?.((this.#activity = activity));
    this.#listening = listenWith(models, engine, this.#frames(), { ...options, onActivity });
    void this.ended.then(() => clearTimeout(this.#watchdog));
  }

  get ended(): Promise<void> {
    return this.#listening.ended;
  }

  hear(frame: Buffer): void {
    this.#waitingSamples += frame.length >> 1;
    if (this.#waitingSamples > MOST_WAITING_SAMPLES) return this.fail('The audio comes faster than it can be heard');
    if (this.#watchdog) this.#watchdog.refresh();
    else {
      this.#watchdog = setTimeout(() => this.fail('The page has stopped sending audio'), STALL_MS);
      this.#queue.write(this.#listening.unmute);
    }
    this.#queue.write(fromPcm16(frame));
  }

  mute(): void {
    clearTimeout(this.#watchdog);
    this.#watchdog = undefined;
    this.#queue.write(this.#listening.mute);
  }

  setSpeaking(isSpeaking: boolean): void {
    this.#queue.write(() => this.#listening.setSpeaking(isSpeaking));
  }

  /** This halts a moving body. */
  fail(why: string): void {
    this.#queue.destroy(new Error(why));
  }

  /** Words that have not been transcribed may be a stop, so dropping them counts as a failure. */
  close(): void {
    if (this.#activity === 'hearing' || this.#activity === 'transcribing')
      return this.fail('Listening ended before the last words had been heard');
    void this.#listening.close();
    this.#queue.destroy();
  }

  async *#frames(): Audio {
    for await (const next of this.#queue as AsyncIterable<Float32Array | (() => void)>) {
      if (typeof next === 'function') next();
      else {
        this.#waitingSamples -= next.length;
        yield next;
      }
    }
  }
}
