import type { Engine } from '../../actors/engine/engine.js';
import type { Preview } from '../../actors/engine/preview.js';
import { OPERATOR } from '../../guards/command.js';
import type { Outcome } from '../../guards/decision.js';
import { overtakes } from '../overtakes.js';
import type { Bar, Utterance } from './audio/segmenter.js';
import { halts, type HaltingWords, type Transcript } from './transcript.js';
import { hasName, isStockPhrase } from './words.js';

/** What the transcriber heard, and either its outcome or why the engine was not given it. */
export type Speech = Transcript &
  (
    | { outcome: Promise<Outcome>; ignored?: undefined }
    | { outcome?: undefined; ignored: 'stock_phrase' | 'not_addressed' | Bar }
  );

/** Decides which words reach the engine, and gives them to it. */
export class Relay {
  #isRelaying = false;

  constructor(
    private readonly engine: Engine,
    private readonly preview: Preview,
  ) {}

  /** Whether the body moves, or is counting down to a start. */
  get mayMove(): boolean {
    return this.preview.isUnderWay() || this.engine.status().scheduled.length > 0;
  }

  /** Calls back when the body is stopped or paused by anything but the words that are relayed here. */
  onOtherStop(listener: () => void): () => void {
    const events = this.engine.events$.subscribe((event) => overtakes(event) && !this.#isRelaying && listener());
    return () => events.unsubscribe();
  }

  /** Calls back when the operator is asked a question, but not when one is asked again. */
  onNewQuestion(listener: () => void): () => void {
    let latest = this.engine.status().questions.findLast(({ source }) => source === OPERATOR)?.id;
    return this.engine.on('asked', ({ question: { id, source } }) => {
      if (source !== OPERATOR || id === latest) return;
      latest = id;
      listener();
    });
  }

  /** What the stop listener heard. `hear` would turn a pause into a stop, and lose the plan. */
  interrupt({ text, language, heard }: HaltingWords): void {
    const { engine } = this;
    if (this.preview.isUnderWay())
      void this.#relay(() => (heard.whileMoving === 'pause' ? engine.submit(text, { language }) : engine.hear(text)));
    // `hear` does nothing during a countdown.
    else if (heard.kind === 'stop' && this.mayMove)
      this.#relay(() => (heard.emergency ? engine.emergencyStop() : engine.stop()));
  }

  submit(given: Transcript, { barred, hadStop, precedesQuestion }: Utterance): Speech {
    const { text, language } = given;
    const heard = this.preview.read(text, language);
    const { names, policy } = this.preview;
    // If one listener heard "stop" and the other "sit", the body must not sit unasked.
    const isInDoubt = (hadStop || (precedesQuestion && heard.kind !== 'no')) && !halts(heard);
    const confidence = isInDoubt ? Math.min(given.confidence, policy.askFrom) : given.confidence;
    const transcript = { ...given, confidence };
    const unaddressed = names.length > 0 && !hasName(text, names) ? 'not_addressed' : undefined;
    const ignored = isStockPhrase(text) ? 'stock_phrase' : (barred ?? unaddressed);
    // None of those reasons holds back a stop or a no. At rest, a protest may have a command in it.
    const onlyHalts = heard.kind === 'stop' || heard.kind === 'no';
    if (!ignored || onlyHalts)
      return { ...transcript, outcome: this.#relay(() => this.engine.submit(text, { confidence, language })) };
    if (halts(heard) && ignored !== 'stock_phrase') this.interrupt({ ...transcript, heard });
    return { ...transcript, ignored };
  }

  #relay<Result>(call: () => Result): Result {
    this.#isRelaying = true;
    try {
      return call();
    } finally {
      this.#isRelaying = false;
    }
  }
}
