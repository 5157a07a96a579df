import type { Language } from '../../../../guards/language.js';
import type { Model } from '../model.js';

/** A browser does not always say when it has finished speaking, so it is asked. A hidden tab draws no frames. */
const POLL_MS = 100;
/** The room still rings for so many polls. */
const TAIL_POLLS = 3;

interface Line {
  key: string;
  text: string;
  language: Language;
}

/**
 * Questions, and how the operator's commands ended, oldest first. Nothing is said as the body sets off, when a stop is
 * likeliest and must not be drowned.
 */
function linesIn({ commands, status }: Model): Line[] {
  const endings = commands.flatMap(({ number, source, command: { ending, decision } }) =>
    source === 'operator' && ending && decision
      ? { key: `${number}`, text: ending.reply, language: decision.language }
      : [],
  );
  const questions = status.questions.map(({ id, prompt, decision }) => ({
    key: `? ${id}`,
    text: prompt,
    language: decision.language,
  }));
  return [...endings, ...questions];
}

interface ReplyListener {
  /** The operator is talking, so a reply must wait. */
  mustWait(): boolean;
  speaking(isSpeaking: boolean): void;
  noVoice(): void;
}

/** Speaks the newest reply, with a voice that is on this machine: the others would send its words to their makers. */
export class Replies {
  #model: Model | undefined;
  #known = new Set<string>();
  #timer: number | undefined;
  #pollsLeft = 0;

  constructor(private readonly listener: ReplyListener) {}

  get isOn(): boolean {
    return this.#timer !== undefined;
  }

  /** What was there before is not spoken. */
  follow(model: Model): void {
    if (model !== this.#model) this.#takeNewest((this.#model = model));
  }

  turn(isOn: boolean): void {
    clearInterval(this.#timer);
    this.#timer = isOn ? window.setInterval(() => this.#poll(), POLL_MS) : undefined;
    if (this.#model) this.#takeNewest(this.#model);
    // Chromium starts to list its voices when it is first asked.
    if (isOn) speechSynthesis.getVoices();
    else this.hush();
  }

  hush(): void {
    if (this.#pollsLeft === 0) return;
    this.#pollsLeft = 0;
    speechSynthesis.cancel();
    this.listener.speaking(false);
  }

  #takeNewest(model: Model): Line | undefined {
    const lines = linesIn(model);
    const newest = lines.findLast(({ key }) => !this.#known.has(key));
    this.#known = new Set(lines.map(({ key }) => key));
    return newest;
  }

  #poll(): void {
    const isSounding = speechSynthesis.speaking || speechSynthesis.pending;
    if (this.#pollsLeft > 0 && !isSounding && --this.#pollsLeft === 0) this.listener.speaking(false);
    const line = this.#model && !this.listener.mustWait() && this.#takeNewest(this.#model);
    if (line) this.#speak(line);
  }

  #speak({ text, language }: Line): void {
    const voices = speechSynthesis
      .getVoices()
      .filter(({ localService, lang }) => localService && lang.startsWith(language));
    // zh-HK is Cantonese.
    const voice = voices.find((each) => each.default) ?? voices.find(({ lang }) => lang !== 'zh-HK');
    if (!voice) return this.listener.noVoice();
    this.#pollsLeft = TAIL_POLLS;
    this.listener.speaking(true);
    speechSynthesis.cancel();
    speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang }));
  }
}
