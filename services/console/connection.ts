import type { WebSocket } from 'ws';
import { explain } from '../../guards/explain.js';
import { Pace } from '../pace.js';
import type { BodySession } from './body-session.js';
import type { ConsoleExtension, PageListener } from './extension.js';
import type { Feed } from './feed.js';
import { BEAT_MS, MISSED_BEATS } from './limits.js';
import { messageSchema, type Message, type News, type Notice, type Setup, type View } from './protocol.js';

const FRAME_MS = 50;
/** Far past the longest utterance, however it is escaped. */
const LONGEST_ORDER_BYTES = 50_000;

/** A longer message is not parsed. Its two ends go to the engine, which refuses them, and finds a stop in them. */
function messageIn(data: Buffer): Message {
  if (data.length <= LONGEST_ORDER_BYTES) return messageSchema.parse(JSON.parse(data.toString()));
  const ends = [data.subarray(0, LONGEST_ORDER_BYTES), data.subarray(-LONGEST_ORDER_BYTES)];
  return { type: 'submit', text: ends.join(' … ') };
}

/** An order that acts on a body, or chooses one. */
export type Request = Exclude<Message, { type: 'beat' | 'view' | 'extension' }>;

interface ConnectionHost {
  /** Resolves with a notice for the page, if there is one. */
  obey(request: Request): Promise<Notice | undefined>;
  closed(): void;
}

/** One open page. It is lost when its socket closes, and also when its script stops answering. */
export class Connection {
  #feed: Feed | undefined;
  #view: View = { language: 'en', hasCharts: false };
  #unanswered = 0;
  #unread = 0;
  readonly #pace = new Pace();
  readonly #listeners = new Map<string, PageListener>();

  constructor(
    private readonly socket: WebSocket,
    /** The body that the page shows. */
    public session: BodySession,
    private readonly host: ConnectionHost,
  ) {
    // A slow page is sent fewer frames, each with all that it has missed.
    const frames = setInterval(() => socket.bufferedAmount === 0 && this.#flush(), FRAME_MS);
    const beats = setInterval(() => this.#beat(), BEAT_MS);
    socket.on('message', (data: Buffer, isBinary) => void this.#hear(data, isBinary));
    socket.on('close', () => {
      clearInterval(frames);
      clearInterval(beats);
      host.closed();
      for (const listener of this.#listeners.values()) void this.#attempt(() => listener.close?.());
    });
  }

  show(session: BodySession, setup: Setup, feed: Feed): void {
    this.session = session;
    this.#feed = feed;
    this.#view = { ...this.#view, entry: undefined };
    this.#send({ setup, ...feed.read(this.#view) });
  }

  extend(extension: ConsoleExtension): void {
    const { name } = extension;
    const shown = (): BodySession => this.session;
    const page = {
      get engine() {
        return shown().subject.engine;
      },
      send: (data: unknown) => this.#send({ extension: { name, data } }),
    };
    void this.#attempt(() => void this.#listeners.set(name, extension.connect(page)));
  }

  /** Sends the last of the news, and closes. */
  dismiss(): void {
    this.#flush();
    this.socket.close(1001, 'The console was closed.');
  }

  #flush(): void {
    const news = this.#feed?.read(this.#view) ?? {};
    if (Object.keys(news).length > 0) this.#send(news);
  }

  #beat(): void {
    if (++this.#unanswered > MISSED_BEATS) this.socket.terminate();
    else this.#send({ beat: true });
  }

  async #hear(data: Buffer, isBinary: boolean): Promise<void> {
    this.#unanswered = 0;
    // Otherwise megabytes of a flood would be read in one turn of the event loop.
    if (this.#unread++ === 0) this.socket.pause();
    await this.#pace.next();
    if (--this.#unread === 0) this.socket.resume();
    if (isBinary) for (const listener of this.#listeners.values()) void this.#attempt(() => listener.binary?.(data));
    else await this.#attempt(() => this.#handle(messageIn(data)));
  }

  async #handle(message: Message): Promise<unknown> {
    if (message.type === 'beat') return undefined;
    if (message.type === 'view') return (this.#view = message.view);
    if (message.type === 'extension')
      return this.#listeners.get(message.name)?.message?.(message.data, message.seen ?? Infinity);
    const obeyed = this.host.obey(message);
    if (message.number !== undefined) this.#send({ received: message.number });
    const notice = await obeyed;
    return notice && this.#send({ notice });
  }

  async #attempt(work: () => unknown): Promise<void> {
    try {
      await work();
    } catch (error) {
      this.#send({ notice: { code: 'failed', detail: explain(error) } });
    }
  }

  #send(news: News): void {
    this.socket.send(JSON.stringify({ now: this.session.recorder.now(), stamp: performance.now(), ...news }));
  }
}
