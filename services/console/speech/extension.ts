import type { Engine } from '../../../actors/engine/engine.js';
import { PREVIEW } from '../../../actors/engine/preview.js';
import { explain, parseOrThrow } from '../../../guards/explain.js';
import { loadModels, type Models } from '../../speech/models.js';
import type { ModelOptions } from '../../speech/options.js';
import type { DownloadProgress } from '../../speech/whisper/worker-protocol.js';
import type { ConnectedPage, ConsoleExtension } from '../extension.js';
import { isLate } from '../limits.js';
import { PageAudio } from './page-audio.js';
import { speechMessageSchema, type SpeechNews } from './protocol.js';

/** Hears one page at a time, since two on one microphone would give each command twice. */
class ConsoleSpeech {
  readonly #closing = new AbortController();
  #isLoading = false;
  #models: Models | undefined;
  /** The page that last opened its microphone. */
  #speaker: { page: ConnectedPage; isOpen: boolean; audio?: PageAudio } | undefined;
  readonly #replying = new WeakSet<ConnectedPage>();

  constructor(
    private readonly options: ModelOptions,
    private readonly load: typeof loadModels,
  ) {}

  open(page: ConnectedPage, seen: number): void {
    if (this.#speaker?.page !== page) this.#dismiss({ ended: 'elsewhere' });
    (this.#speaker ??= { page, isOpen: true }).isOpen = true;
    if (isLate(seen)) this.#audioOf(page)?.fail('The audio came too late');
    if (this.#models) return;
    this.#tell({ activity: 'loading' });
    if (!this.#isLoading) void this.#load();
  }

  /** What is said while the models load is dropped: it would run at a moment that nobody expects. */
  hear(page: ConnectedPage, frame: Buffer): void {
    this.#audioOf(page)?.hear(frame);
  }

  mute(page: ConnectedPage): void {
    if (this.#speaker?.page !== page) return;
    this.#speaker.isOpen = false;
    this.#speaker.audio?.mute();
  }

  setSpeaking(page: ConnectedPage, isSpeaking: boolean): void {
    if (isSpeaking) this.#replying.add(page);
    else this.#replying.delete(page);
    if (this.#speaker?.page === page) this.#speaker.audio?.setSpeaking(isSpeaking);
  }

  /** The page or its microphone has gone. If it was being listened to, its operator may still be saying "stop". */
  lose(page: ConnectedPage): void {
    if (this.#speaker?.page !== page) return;
    const { isOpen, audio } = this.#speaker;
    if (isOpen && audio) audio.fail('The microphone was lost');
    else this.#dismiss({});
  }

  close(): void {
    this.#dismiss({});
    this.#closing.abort();
  }

  /** Undefined unless the page is being listened to. */
  #audioOf(page: ConnectedPage): PageAudio | undefined {
    const speaker = this.#speaker;
    if (speaker?.page !== page || !speaker.isOpen || !this.#models) return undefined;
    if (speaker.audio?.engine !== page.engine) {
      speaker.audio?.close();
      speaker.audio = this.#listen(this.#models, page);
    }
    return speaker.audio;
  }

  async #load(): Promise<void> {
    this.#isLoading = true;
    let told = -1;
    const onDownload = ({ loaded, total }: DownloadProgress): void => {
      const downloaded = Math.floor((100 * loaded) / total) / 100;
      if (downloaded !== told) this.#tell({ activity: 'loading', downloaded: (told = downloaded) });
    };
    try {
      const models = (this.#models = await this.load({ ...this.options, onDownload }, this.#closing.signal));
      this.#tell({ activity: 'muted' });
      void models.ended.then((error) => this.#unload(error)).then(() => models.close());
    } catch (error) {
      this.#unload(error);
    }
  }

  /** The next press loads them again. */
  #unload(why: unknown): void {
    [this.#models, this.#isLoading] = [undefined, false];
    // Audio that is being heard fails by itself, which also halts the body.
    if (!this.#speaker?.audio) this.#dismiss({ ended: 'failed', error: explain(why) });
  }

  #listen(models: Models, page: ConnectedPage): PageAudio {
    const audio = new PageAudio(models, page.engine as Engine, {
      ...this.options,
      onActivity: (activity) => page.send({ activity } satisfies SpeechNews),
      onHeard: ({ text, confidence, language, ignored }) =>
        this.#tell({ heard: { text, confidence, language, ignored } }),
      onError: ({ message }) => this.#tell({ error: message }),
    });
    audio.setSpeaking(this.#replying.has(page));
    // If the page shows another engine by now, its next frame goes to that one.
    void audio.ended.then(
      () => this.#speaker?.audio === audio && audio.engine === page.engine && this.#dismiss({ ended: 'failed' }),
    );
    return audio;
  }

  #dismiss(news: SpeechNews): void {
    const audio = this.#speaker?.audio;
    this.#tell({ ...news, activity: 'muted' });
    this.#speaker = undefined;
    audio?.close();
  }

  #tell(news: SpeechNews): void {
    this.#speaker?.page.send(news);
  }
}

/** Lets a page speak to the engine that it shows. The models are loaded when a microphone is first opened. */
export function speechExtension(options: ModelOptions, load = loadModels): ConsoleExtension {
  const speech = new ConsoleSpeech(options, load);
  return {
    name: 'speech',
    close: () => speech.close(),
    connect(page) {
      if (!(PREVIEW in page.engine)) return {};
      page.send({ activity: 'muted' } satisfies SpeechNews);
      return {
        message(data, seen) {
          const message = parseOrThrow(speechMessageSchema, data, 'message about speech');
          if (message.type === 'reply') speech.setSpeaking(page, message.isSpeaking);
          else if (message.type === 'lost') speech.lose(page);
          else speech[message.type](page, seen);
        },
        binary: (frame) => speech.hear(page, frame),
        close: () => speech.lose(page),
      };
    },
  };
}
