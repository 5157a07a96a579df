import type { NatsConnection } from '@nats-io/transport-node';
import { systemClock } from '../../../actors/clock.js';
import type { EngineEvent } from '../../../guards/events.js';
import { lineOf } from '../../journal/shorten.js';
import { encode, FLEET_LIMITS, type Answer, type Heartbeat } from '../protocol.js';
import { subjects } from '../subjects.js';

const UNSENDABLE: Answer = { problem: 'link_lost', detail: 'the reply is too large, or is not JSON' };

/** All that one run of a body publishes, but for what it stores. Nothing here throws. */
export class Outbox {
  readonly #unsent: string[] = [];
  #lastEvent = 0;

  constructor(
    private readonly connection: NatsConnection,
    private readonly name: string,
    private readonly run: string,
  ) {}

  heartbeat(state: Heartbeat['state'], joinedAt: number): void {
    const heartbeat: Heartbeat = { run: this.run, now: systemClock.now(), state, joinedAt };
    this.#publish(subjects.heartbeat(this.name), JSON.stringify(heartbeat));
  }

  reply(replyTo: string, answer: Answer): void {
    const stamp = { run: this.run, now: systemClock.now() };
    this.#sendEvents();
    this.#publish(
      subjects.reply(replyTo, this.name),
      encode({ ...stamp, ...answer }) ?? encode({ ...stamp, ...UNSENDABLE }),
    );
  }

  /** Numbers an event. Progress is not stored, so it takes no number of its own. One that is too large leaves a gap. */
  number(event: EngineEvent): { id: string; text: string } | undefined {
    if (event.type !== 'progress') this.#lastEvent++;
    const text = `{"run":"${this.run}","number":${this.#lastEvent},"event":${lineOf(event)}}`;
    return Buffer.byteLength(text) > FLEET_LIMITS.replyBytes
      ? undefined
      : { id: `${this.run}.${this.#lastEvent}`, text };
  }

  /** It goes with the next reply, if one comes in this turn, so that confirming a stop takes one write and not two. */
  event(text: string): void {
    if (this.#unsent.push(text) === 1) setImmediate(() => this.#sendEvents());
  }

  #sendEvents(): void {
    for (const text of this.#unsent.splice(0)) this.#publish(subjects.event(this.name), text);
  }

  #publish(subject: string, data: Uint8Array | string | undefined): void {
    try {
      this.connection.publish(subject, data);
    } catch {
      // The connection is closed, or the message is over this server's size limit. To a caller this is any other lost message.
    }
  }
}
