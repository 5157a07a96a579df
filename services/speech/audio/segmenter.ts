import { CHUNK_MS, concat } from './samples.js';
import { VoiceDetector } from './voice-detector.js';

export const chunksIn = (ms: number): number => Math.round(ms / CHUNK_MS);

/** In decibels above the background. It takes less to go on than to start, so that soft syllables do not split a command. */
const STARTS_FROM = 6;
const GOES_ON_FROM = 4;
/** So much sound in a row is a voice, and not a click. */
const ONSET = chunksIn(60);
/** A word's soft start and end lie outside what is detected. */
const LEAD_IN = chunksIn(360);
const TAIL = chunksIn(200);
/** Less of a word than this could be the start of any. */
const TELLING = chunksIn(260);
const LONGEST_WORD = chunksIn(600);
/** A pause this long ends an utterance. */
const END = chunksIn(600);
const LONGEST_UTTERANCE_MS = 15_000;

/** Why an utterance may stop the body, but not command it. */
export type Bar = 'too_long' | 'overtaken' | 'interrupted';

/** One stretch of sound. Its audio is in memory only, and only until it has been transcribed. */
export class Utterance {
  /** How many chunks there are up to the last voiced one. */
  #voiced: number;
  barred?: Bar;
  /** The stop listener heard a stop in it. */
  hadStop = false;
  /** It began before the open question was asked, so it is no answer to that. */
  precedesQuestion = false;

  readonly #onset: number;

  constructor(private readonly chunks: Float32Array[]) {
    this.#voiced = chunks.length;
    this.#onset = chunks.length - ONSET;
  }

  /** In chunks, without the quiet after its tail. */
  get length(): number {
    return Math.min(this.chunks.length, this.#voiced + TAIL);
  }

  /** Whether enough of it has come to tell one word from another. */
  get isTelling(): boolean {
    return this.length - this.#onset >= TELLING;
  }

  /** Whether its first word may still be going on. */
  get isFragment(): boolean {
    return this.quiet < ONSET && this.length - this.#onset < LONGEST_WORD;
  }

  get quiet(): number {
    return this.chunks.length - this.#voiced;
  }

  add(chunk: Float32Array, isVoiced: boolean): void {
    this.chunks.push(chunk);
    if (isVoiced) this.#voiced = this.chunks.length;
  }

  samples(from = 0): Float32Array {
    return concat(this.chunks.slice(Math.max(0, from), this.length));
  }
}

/** `VOICE`: an utterance starts, or goes on after a `LULL`. `QUIET`: it is over. */
type Boundary = 'VOICE' | 'LULL' | 'QUIET' | 'OVERLONG';

/** Cuts a stream of chunks into utterances. */
export class Segmenter {
  readonly #detector = new VoiceDetector();
  /** The latest chunks, from which the next utterance starts. */
  #recent: Float32Array[] = [];
  #voicedInARow = 0;
  current: Utterance | undefined;

  add(chunk: Float32Array): Boundary | undefined {
    const standsOut = this.#detector.prominenceOf(chunk) > (this.current ? GOES_ON_FROM : STARTS_FROM);
    this.#voicedInARow = standsOut ? this.#voicedInARow + 1 : 0;
    const isVoiced = this.#voicedInARow >= ONSET;
    this.#recent = [...this.#recent.slice(1 - LEAD_IN), chunk];
    const { current } = this;
    if (!current) {
      if (isVoiced) this.current = new Utterance([...this.#recent]);
      return isVoiced ? 'VOICE' : undefined;
    }
    const wasInLull = current.quiet >= TAIL;
    current.add(chunk, isVoiced);
    if (isVoiced && wasInLull) return 'VOICE';
    if (current.length >= chunksIn(LONGEST_UTTERANCE_MS)) return 'OVERLONG';
    if (current.quiet >= END) return 'QUIET';
    return current.quiet >= TAIL ? 'LULL' : undefined;
  }

  /** Ends the utterance. What follows at once starts another, which overlaps it. */
  cut(): Utterance | undefined {
    const { current } = this;
    this.current = undefined;
    return current;
  }

  /** Ends an utterance that has gone on too long, and bars it. The rest of it is barred too, since it is only a part. */
  split(): Utterance | undefined {
    const first = this.cut();
    this.current = new Utterance([...this.#recent]);
    for (const part of [first, this.current]) if (part) part.barred = 'too_long';
    return first;
  }

  /** After a gap in the audio, what came before it is no lead-in. */
  forget(): void {
    this.#recent = [];
    this.#voicedInARow = 0;
  }
}
