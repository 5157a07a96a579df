import type { SpeechMessage } from '../../speech/protocol.js';
import type { ModuleLink } from '../module.js';
import { notify } from '../notice.js';
import { openMicrophone } from './microphone.js';
import { t } from './texts.js';

/** People let go of the button before their last word has ended. */
const TAIL_MS = 250;
/** Opening a microphone takes as long as a word, so it is kept a while for the next press. It sends nothing meanwhile. */
const KEPT_MS = 30_000;

type Mode = 'off' | 'held' | 'handsFree';

const whyNot = (error: unknown): string =>
  ({ NotAllowedError: t.notAllowed, NotFoundError: t.notFound })[(error as Error).name] ?? String(error);

/** Sends the microphone's audio to the server, for as long as the mode asks for it. */
export class Talk {
  mode: Mode = 'off';
  /** The server has been told `open`, and not yet `mute`. */
  isSending = false;
  #microphone: Promise<(() => void) | void> | undefined;
  #timer: number | undefined;

  constructor(
    private readonly link: ModuleLink,
    /** From 0 to 1 of full scale. */
    private readonly showPeak: (peak: number) => void,
  ) {}

  set(mode: Mode): void {
    this.mode = mode;
    clearTimeout(this.#timer);
    if (mode === 'off') this.#timer = window.setTimeout(() => this.#mute(), TAIL_MS);
    else
      this.#microphone ??= openMicrophone({
        chunk: (samples) => this.#pass(samples),
        lost: () => this.#fail(t.lost),
      }).catch((error: unknown) => this.#fail(whyNot(error)));
    this.link.change();
  }

  /** Gives the microphone back at once. */
  end(): void {
    clearTimeout(this.#timer);
    void this.#microphone?.then((close) => close?.());
    [this.mode, this.isSending, this.#microphone] = ['off', false, undefined];
    this.showPeak(0);
    this.link.change();
  }

  tell(message: SpeechMessage): void {
    this.link.send(message);
  }

  #pass(samples: Int16Array<ArrayBuffer>): void {
    if (this.mode !== 'off' && !this.isSending) {
      this.isSending = true;
      this.tell({ type: 'open' });
      this.link.change();
    }
    if (!this.isSending) return;
    this.link.sendBinary(samples);
    this.showPeak(Math.max(...samples.map((sample) => Math.abs(sample))) / 0x8000);
  }

  #mute(): void {
    this.isSending = false;
    this.tell({ type: 'mute' });
    this.showPeak(0);
    this.#timer = window.setTimeout(() => this.end(), KEPT_MS);
    this.link.change();
  }

  #fail(detail: string): void {
    if (this.isSending) this.tell({ type: 'lost' });
    if (this.mode !== 'off') notify({ code: 'failed', detail });
    this.end();
  }
}
