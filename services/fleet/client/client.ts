import { setTimeout as sleep } from 'node:timers/promises';
import type { NatsConnection } from '@nats-io/transport-node';
import { systemClock } from '../../../actors/clock.js';
import { guarded } from '../../../actors/engine/output/guarded.js';
import type { Status } from '../../../actors/engine/status.js';
import type { EngineEvent } from '../../../guards/events.js';
import { explain } from '../../../guards/explain.js';
import { flush, listen, watch, within } from '../connection.js';
import { decode, EXPIRY_MS, numberedEventSchema, reportSchema, type StopKind } from '../protocol.js';
import type { Store } from '../store.js';
import { ALL, lastToken, subjects, type Sender } from '../subjects.js';
import { Channel } from './channel.js';
import { gather } from './gather.js';
import type { HandleParts, StopReport } from './handles.js';
import { Roster } from './roster.js';
import { Session } from './session.js';

const STOP_TIMEOUT_MS = 3_000;
/** How long a new connection listens for bodies that it does not know of. */
const ROLL_CALL_MS = 300;
/** A cluster takes several seconds to elect a leader. */
const STORE_STOP_MS = 12_000;

export const STOP_NOT_STORED =
  'The emergency stop was not stored, so a body that is offline will not come back latched';

export interface ListedBody {
  name: string;
  /** What kind it is, such as `cart`. It and `status` are missing for one that is offline and has stored nothing. */
  body?: string;
  online: boolean;
  /** Of one that is offline, the last that it stored. */
  status?: Status;
  /** Of one that is online: the time on its clock, which a question's `expiresAt` is on. */
  now?: number;
}

export interface FleetEvent {
  /** The body's name. */
  name: string;
  /** New each time the body joins. */
  run: string;
  /** Counts the events of a run, but for `progress`. A gap is an event that was lost. */
  number: number;
  event: EngineEvent;
}

export interface StopOptions {
  emergency?: boolean;
  reason?: string;
  /** How long to wait for confirmations. */
  timeoutMs?: number;
  /** Told of each body as it confirms. */
  onStopped?: (name: string) => void;
}

const byName = new Intl.Collator('en', { numeric: true }).compare;

/** One caller's or operator's connection to a fleet. */
export class Client {
  readonly #roster: Roster;
  readonly #session: Session;
  readonly #channels = new Map<string, Channel>();
  /** Stops that are still being repeated or stored. */
  readonly #unfinished = new Set<Promise<unknown>>();
  #storing: Promise<unknown> = Promise.resolve();
  #rollCall: Promise<unknown>;
  #denied: string | undefined;
  #emergencies = 0;

  constructor(
    private readonly connection: NatsConnection,
    private readonly store: Store,
    sender: Sender,
    private readonly notify: (notice: string) => void,
  ) {
    this.#roster = new Roster(connection, store);
    this.#session = new Session(connection, sender, (body) => this.#roster.note(body));
    void watch(connection, {
      reconnected: () => void (this.#rollCall = this.#callRoll()),
      denied: (subject) => void (this.#denied ??= subject.startsWith('reins.') ? subject : undefined),
    });
    this.#rollCall = this.#callRoll();
  }

  /** Rejects if the server does not let this user have this name and role. Nothing that it sent would arrive. */
  async admitted(): Promise<void> {
    await flush(this.connection);
    await new Promise(setImmediate);
    if (this.#denied === undefined) return;
    await this.connection.close();
    const { role, name } = this.#session.sender;
    throw new Error(`The server does not let this user be the ${role} "${name}": ${this.#denied} was denied`);
  }

  partsFor(body: string): HandleParts {
    const channel = this.#channels.get(body) ?? new Channel(this.#session, body);
    this.#channels.set(body, channel);
    return { body, channel, session: this.#session, stop: (kind, reason) => this.stop(body, kind, { reason }) };
  }

  async list(): Promise<ListedBody[]> {
    const roster = this.#roster;
    const [replies] = await Promise.all([
      gather(this.#session, {
        to: ALL,
        verb: 'status',
        timeoutMs: EXPIRY_MS,
        expected: () => roster.names.filter((name) => roster.isOnline(name)),
        known: Promise.all([this.#rollCall, flush(this.connection)]),
      }).replies,
      roster.readStore(),
    ]);
    return Promise.all(
      roster.names.sort(byName).map(async (name) => {
        const reply = replies.get(name);
        const fresh = reportSchema.safeParse(reply?.result).data;
        if (fresh) return { name, body: fresh.body, online: true, status: fresh.status, now: reply?.now };
        const last = this.store.isAbsent ? undefined : await this.store.report(name).catch(() => undefined);
        return { name, online: false, ...(last && { body: last.body, status: last.status }) };
      }),
    );
  }

  /** Of one body, or of `ALL`. It has been sent when this returns. */
  async stop(to: string, kind: StopKind, options: StopOptions): Promise<StopReport> {
    const reason = typeof options.reason === 'string' ? options.reason.slice(0, 200) : undefined;
    const expected = (): string[] => (to === ALL ? this.#roster.names : [to]);
    const { number, replies } = gather(this.#session, {
      to,
      verb: kind,
      payload: reason && JSON.stringify({ reason }),
      timeoutMs: Number(options.timeoutMs) > 0 ? Math.min(Number(options.timeoutMs), 600_000) : STOP_TIMEOUT_MS,
      expected,
      known: to === ALL ? Promise.all([this.#rollCall, flush(this.connection)]) : undefined,
      onReply: ({ result }, body) =>
        result === true &&
        guarded(
          () => options.onStopped?.(body),
          () => {},
        ),
    });
    for (const [body, channel] of this.#channels) if (to === ALL || to === body) channel.noteStop();
    if (to === ALL && kind === 'emergencyStop')
      this.#storing = Promise.all([this.#storing, this.#finishBeforeClosing(this.#storeStop(number, reason))]);
    const replied = await this.#finishBeforeClosing(replies);
    const report: StopReport = { stopped: [], unreached: [] };
    for (const name of expected().sort(byName))
      report[replied.get(name)?.result === true ? 'stopped' : 'unreached'].push(name);
    return report;
  }

  follow(listener: (event: FleetEvent) => unknown, body = '*'): () => void {
    const complain = (error: unknown): void => this.notify(`A listener has failed: ${explain(error)}`);
    return listen(this.connection, subjects.event(body), ({ subject, data }) => {
      const numbered = decode(numberedEventSchema, data);
      if (numbered) guarded(() => listener({ name: lastToken(subject), ...numbered }), complain);
    });
  }

  async *log(body?: string, since?: Date): AsyncGenerator<FleetEvent & { storedAt: Date }> {
    if (this.store.isAbsent) throw new Error('The server has no JetStream, so there is no log. Start it with -js');
    // An event whose acknowledgement was lost has been sent again, and the server drops only a prompt repeat.
    const latest = new Map<string, number>();
    for await (const { subject, data, time } of this.store.events(body, since)) {
      const numbered = decode(numberedEventSchema, data);
      if (!numbered || numbered.number <= (latest.get(subject + numbered.run) ?? 0)) continue;
      latest.set(subject + numbered.run, numbered.number);
      yield { name: lastToken(subject), ...numbered, storedAt: time };
    }
  }

  async liftStop(): Promise<void> {
    // A stop of its own that is still on its way to the store would come back. It waits for nothing else, since it
    // would also lift a stop that someone else stores meanwhile.
    const before = this.#emergencies;
    await this.#storing;
    if (this.#emergencies > before) throw new Error('The stored stop was not lifted, since another came meanwhile');
    if (!this.store.isAbsent) await this.store.liftStop();
  }

  async forget(body: string): Promise<void> {
    if (!this.store.isAbsent) await this.store.forget(body);
    this.#roster.forget(body);
  }

  async close(): Promise<void> {
    if (this.connection.isClosed()) return;
    for (const channel of this.#channels.values()) channel.close();
    await Promise.all([...this.#unfinished, flush(this.connection)]);
    await this.connection.close();
  }

  /** Finds who is there, without waiting for their next heartbeats. */
  #callRoll(): Promise<unknown> {
    this.#session.send(this.#session.open(), ALL, 'ping');
    const listened = flush(this.connection).then(() => within(ROLL_CALL_MS, this.connection.closed()));
    return Promise.all([listened, this.#roster.readStore()]);
  }

  #finishBeforeClosing<Result>(work: Promise<Result>): Promise<Result> {
    this.#unfinished.add(work);
    return work.finally(() => this.#unfinished.delete(work));
  }

  /** No stop waits for this. It is for the bodies that are not there to hear it. */
  async #storeStop(number: number, reason: string | undefined): Promise<void> {
    const { store } = this;
    this.#emergencies++;
    const stop = { id: this.#session.replyTo(number), reason };
    let why = 'the server has no JetStream';
    for (
      const until = systemClock.now() + STORE_STOP_MS;
      !store.isAbsent && systemClock.now() < until;
      await sleep(500)
    ) {
      try {
        return await store.saveStop(this.#session.sender, stop);
      } catch (error) {
        why = explain(error);
        await store.prepare().catch(() => {});
      }
    }
    this.notify(`${STOP_NOT_STORED}: ${why}`);
  }
}
