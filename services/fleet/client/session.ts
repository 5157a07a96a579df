import { randomBytes } from 'node:crypto';
import type { Msg, NatsConnection } from '@nats-io/transport-node';
import { listen } from '../connection.js';
import { decode, replySchema, type Reply } from '../protocol.js';
import { subjects, type Sender } from '../subjects.js';

type ReplyListener = (reply: Reply, body: string) => void;

/** One caller's connection. It numbers the requests, and hands each reply to whoever listens for that number. */
export class Session {
  readonly #id = randomBytes(8).toString('hex');
  readonly #listeners = new Map<number, ReplyListener>();
  #last = 0;

  /** @param heard Told of every reply, awaited or not. */
  constructor(
    private readonly connection: NatsConnection,
    readonly sender: Sender,
    private readonly heard: (body: string) => void,
  ) {
    listen(connection, subjects.reply(this.replyTo('*'), '*'), (message) => this.#receive(message));
  }

  get isClosed(): boolean {
    return this.connection.isClosed();
  }

  replyTo(number: number | '*'): string {
    return subjects.replyTo(this.sender.name, this.#id, number);
  }

  /** Takes the next number. Its listener stays until `forget`. */
  open(listener?: ReplyListener): number {
    if (listener) this.#listeners.set(this.#last + 1, listener);
    return ++this.#last;
  }

  forget(number: number): void {
    this.#listeners.delete(number);
  }

  send(number: number, to: string, verb: string, payload?: Uint8Array | string): void {
    if (this.isClosed) return;
    const { role, name } = this.sender;
    this.connection.publish(subjects.request(role, name, to, verb), payload, { reply: this.replyTo(number) });
  }

  #receive({ subject, data }: Msg): void {
    const [, , , , number, body = ''] = subject.split('.');
    const reply = decode(replySchema, data);
    if (!reply) return;
    this.heard(body);
    this.#listeners.get(Number(number))?.(reply, body);
  }
}
