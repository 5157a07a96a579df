import { createActor, type Actor } from 'xstate';
import { systemClock, type Clock } from '../../actors/clock.js';
import type { Engine } from '../../actors/engine/engine.js';
import { previewOf } from '../../actors/engine/preview.js';
import { explain, present } from '../../guards/explain.js';
import { listeningMachine, TRANSCRIBER_MS, type ListeningEvent } from '../../machines/listening.js';
import { chunksIn, Segmenter, type Utterance } from './audio/segmenter.js';
import { Relay, type Speech } from './relay.js';
import type { FindStop, Transcribe } from './transcribers.js';

/** The stop listener looks at what is new and at so much before it, so that no word is only seen in halves. */
const OVERLAP = chunksIn(1_300);
const LONGEST_WINDOW = chunksIn(3_500);

interface ListenerParts {
  engine: Engine;
  findStop: FindStop;
  transcribe: Transcribe;
  onHeard(speech: Speech): void;
  onError(error: Error): void;
  clock?: Clock;
}

/** The transcription of one utterance. It starts in a lull, before the utterance is known to be over. */
interface Attempt {
  utterance: Utterance;
  result: ReturnType<Transcribe>;
  controller: AbortController;
}

/** A sound, and how many of its chunks the stop listener has seen. */
interface Watched {
  utterance: Utterance;
  checked: number;
}

const needsCheck = (watched: Watched | undefined): watched is Watched =>
  watched !== undefined && watched.utterance.isTelling && watched.checked < watched.utterance.length;

const asError = (error: unknown): Error => (error instanceof Error ? error : new Error(explain(error)));

/** Runs the `listening` chart: it turns audio into the chart's events, and carries out its actions. */
export class Listener {
  readonly #segmenter = new Segmenter();
  readonly #clock: Clock;
  readonly #relay: Relay;
  readonly actor: Actor<typeof listeningMachine>;
  /** Finished utterances, oldest first. The first is being transcribed. */
  #waiting: (Attempt & { dueAt: number })[] = [];
  #ahead: Attempt | undefined;
  /** The latest sound, until the engine has had its words. */
  #watched: Watched | undefined;
  /** Earlier sounds during the body's own reply. They are never transcribed, so only the stop listener can hear them. */
  #echoes: Watched[] = [];

  constructor(private readonly parts: ListenerParts) {
    const clock = (this.#clock = parts.clock ?? systemClock);
    this.#relay = new Relay(parts.engine, previewOf(parts.engine));
    const actions = {
      queueUtterance: () => this.#queue(this.#segmenter.cut()),
      splitUtterance: () => this.#queue(this.#segmenter.split()),
      markInterrupted: () => void (present(this.#segmenter.current).barred ??= 'interrupted'),
      discardEcho: () => this.#discardEcho(),
      transcribeAhead: () => void (this.#ahead = this.#attempt(present(this.#segmenter.current))),
      cancelAhead: () => this.#cancelAhead(),
      transcribeNext: () => void this.#transcribeNext(),
      dropUtterances: ({ event }: { event: { type: string } }) => this.#dropUtterances(event.type !== 'MISSED'),
      checkForStop: () => void this.#checkForStop(),
      reportBehind: () => parts.onError(new Error('The stop listener has fallen behind, so the body may not move')),
    };
    // The limit runs from the end of the utterance, and not from when its turn came.
    const transcriberTimeout = (): number => Math.max(0, present(this.#waiting[0]).dueAt - clock.now());
    this.actor = createActor(listeningMachine.provide({ actions, delays: { transcriberTimeout } }), { clock });
    const haltIfMoving = (): void => {
      if (this.#relay.mayMove) parts.engine.stop();
    };
    this.actor.on('HALT', haltIfMoving);

    // What was said before a stop must not set the body off after it.
    const stopWatching = this.#relay.onOtherStop(() => this.#overtakeAllBut(undefined));
    const stopWatchingQuestions = this.#relay.onNewQuestion(() => {
      for (const utterance of this.#unheard()) utterance.precedesQuestion = true;
    });
    const release = (): void => {
      stopWatching();
      stopWatchingQuestions();
      this.#cancelAhead();
      this.#dropUtterances(false);
    };
    this.actor.subscribe({
      complete: release,
      error: (error) => {
        haltIfMoving();
        release();
        parts.onError(asError(error));
      },
    });
    this.actor.start();
  }

  get isOpen(): boolean {
    return this.actor.getSnapshot().status === 'active';
  }

  send(type: ListeningEvent['type']): void {
    if (this.isOpen) this.actor.send({ type });
  }

  hear(chunk: Float32Array): void {
    if (this.actor.getSnapshot().hasTag('deaf')) return this.#segmenter.forget();
    const boundary = this.#segmenter.add(chunk);
    const { current } = this.#segmenter;
    if (current && current !== this.#watched?.utterance) this.#watched = { utterance: current, checked: 0 };
    if (current) this.send(boundary ?? 'SOUND');
    this.#watch();
  }

  fail(error: unknown): void {
    if (!this.isOpen) return;
    this.send('FAILED');
    this.parts.onError(asError(error));
  }

  /** Stops are looked for while the body moves, and while earlier words may be about to move it. */
  #watch(): void {
    const watched = this.#nextToCheck();
    if (!watched) return;
    const followsWords = this.#waiting.some(({ utterance }) => utterance !== watched.utterance);
    if (followsWords || this.#relay.mayMove) this.send('UNCHECKED');
    else this.#echoes = [];
  }

  #nextToCheck(): Watched | undefined {
    this.#echoes = this.#echoes.filter(needsCheck);
    return needsCheck(this.#watched) ? this.#watched : this.#echoes.at(-1);
  }

  async #checkForStop(): Promise<void> {
    try {
      const watched = present(this.#nextToCheck());
      const { utterance } = watched;
      const from = Math.max(watched.checked - OVERLAP, utterance.length - LONGEST_WINDOW);
      watched.checked = utterance.length;
      const stop = await this.parts.findStop(utterance.samples(from), utterance.isFragment);
      if (stop && this.isOpen) {
        utterance.hadStop = true;
        this.#relay.interrupt(stop);
        this.#overtakeAllBut(utterance);
      }
      this.send('CHECKED');
      this.#watch();
    } catch (error) {
      this.fail(error);
    }
  }

  /** Bars what has been said so far, up to the utterance that had the stop in it. */
  #overtakeAllBut(withStop: Utterance | undefined): void {
    for (const utterance of this.#unheard()) {
      if (utterance === withStop) return;
      utterance.barred ??= 'overtaken';
    }
  }

  /** What has been said, or is being said, and has not reached the engine yet. Oldest first. */
  #unheard(): Utterance[] {
    return [...this.#waiting.map(({ utterance }) => utterance), this.#segmenter.current].filter((each) => !!each);
  }

  #discardEcho(): void {
    this.#segmenter.cut();
    if (this.#watched && this.#relay.mayMove) this.#echoes.push(this.#watched);
    this.#watched = undefined;
  }

  #attempt(utterance: Utterance): Attempt {
    const controller = new AbortController();
    const result = this.parts.transcribe(utterance.samples(), controller.signal);
    // It is awaited when its turn comes, or never.
    result.catch(() => {});
    return { utterance, result, controller };
  }

  #cancelAhead(): void {
    this.#ahead?.controller.abort();
    this.#ahead = undefined;
  }

  #queue(utterance: Utterance | undefined): void {
    const attempt = this.#ahead ?? this.#attempt(present(utterance));
    this.#waiting.push({ ...attempt, dueAt: this.#clock.now() + TRANSCRIBER_MS });
    this.#ahead = undefined;
  }

  async #transcribeNext(): Promise<void> {
    const { utterance, result, controller } = present(this.#waiting[0]);
    try {
      const transcript = await (await result)();
      if (controller.signal.aborted) return;
      this.#waiting.shift();
      // Or the "stop" in "go to the door and stop" would halt what it has just started.
      if (this.#watched?.utterance === utterance) this.#watched = undefined;
      if (transcript) this.parts.onHeard(this.#relay.submit(transcript, utterance));
      this.send('TRANSCRIBED');
    } catch (error) {
      if (controller.signal.aborted) return;
      this.send('MISSED');
      this.parts.onError(new Error(`What was said could not be transcribed: ${explain(error)}`, { cause: error }));
    }
  }

  #dropUtterances(areLate: boolean): void {
    for (const { controller } of this.#waiting.splice(0)) controller.abort();
    this.#watched = undefined;
    if (areLate) this.parts.onError(new Error('The transcriber has fallen behind, so what was said is dropped'));
  }
}
