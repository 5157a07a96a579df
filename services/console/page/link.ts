import { BEAT_MS, MISSED_BEATS } from '../limits.js';
import type { Order, Update } from '../protocol.js';

const RETRY_MS = 1_000;

/** The socket to the engine, opened again whenever it is lost. */
export class Link {
  #socket: WebSocket | undefined;
  #silentBeats = 0;

  constructor(
    private readonly updated: (update: Update) => void,
    private readonly lost: (reason: string) => void,
  ) {
    this.#open();
    setInterval(() => ++this.#silentBeats > MISSED_BEATS && this.#drop('It stopped answering.'), BEAT_MS);
  }

  /** Nothing is kept to be sent later: an old order must not move the body when the link comes back. */
  send(order: Order): void {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(order));
  }

  #open(): void {
    const socket = (this.#socket = new WebSocket(`ws://${location.host}/${location.search}`));
    this.#silentBeats = 0;
    socket.onclose = ({ reason }) => this.#drop(reason);
    socket.onmessage = ({ data }: MessageEvent<string>) => {
      const update = JSON.parse(data) as Update;
      this.#silentBeats = 0;
      if (update.beat) this.send({ type: 'beat' });
      this.updated(update);
    };
  }

  #drop(reason: string): void {
    const socket = this.#socket;
    if (!socket) return;
    this.#socket = undefined;
    socket.onclose = socket.onmessage = null;
    socket.close();
    this.lost(reason);
    setTimeout(() => this.#open(), RETRY_MS);
  }
}
