import { BEAT_MS, MISSED_BEATS } from '../limits.js';
import type { Message, Order, Update } from '../protocol.js';

const RETRY_MS = 1_000;

interface LinkListener {
  updated(update: Update): void;
  /** `unconfirmed` are the orders that were sent, and are not known to have arrived. */
  lost(unconfirmed: Order[]): void;
}

/** The socket to the engine, opened again whenever it is lost. */
export class Link {
  #socket: WebSocket | undefined;
  #silentBeats = 0;
  /** Undefined until this socket has had an update. */
  #seen: number | undefined;
  /** The name of the body that the page shows. */
  #shown: string | undefined;
  #count = 0;
  readonly #unconfirmed = new Map<number, Order>();

  constructor(private readonly listener: LinkListener) {
    this.#open();
    setInterval(() => ++this.#silentBeats > MISSED_BEATS && this.#drop(), BEAT_MS);
  }

  /** Nothing is kept to be sent later: an old order must not move the body when the link comes back. */
  send(message: Message | ArrayBuffer | ArrayBufferView<ArrayBuffer>): boolean {
    if (this.#seen === undefined || this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send('type' in message ? JSON.stringify({ ...message, seen: this.#seen }) : message);
    return true;
  }

  /** Sends an order that the server must confirm, and must turn away if it comes late. */
  order(order: Order): boolean {
    const number = ++this.#count;
    const isSent = this.send({ ...order, number, shown: this.#shown });
    if (isSent) this.#unconfirmed.set(number, order);
    return isSent;
  }

  #open(): void {
    const shown = this.#shown === undefined ? '' : `&shown=${encodeURIComponent(this.#shown)}`;
    const socket = (this.#socket = new WebSocket(`ws://${location.host}/${location.search}${shown}`));
    this.#silentBeats = 0;
    socket.onclose = () => this.#drop();
    socket.onmessage = ({ data }: MessageEvent<string>) => {
      const update = JSON.parse(data) as Update;
      this.#silentBeats = 0;
      this.#seen = update.stamp;
      this.#shown = update.setup?.name ?? this.#shown;
      this.#unconfirmed.delete(update.received ?? 0);
      if (update.beat) this.send({ type: 'beat' });
      this.listener.updated(update);
    };
  }

  #drop(): void {
    const socket = this.#socket;
    if (!socket) return;
    this.#socket = this.#seen = undefined;
    socket.onclose = socket.onmessage = null;
    socket.close();
    this.listener.lost([...this.#unconfirmed.values()]);
    this.#unconfirmed.clear();
    setTimeout(() => this.#open(), RETRY_MS);
  }
}
