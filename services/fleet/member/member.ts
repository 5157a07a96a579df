import { randomUUID } from 'node:crypto';
import type { NatsConnection } from '@nats-io/transport-node';
import { createActor, waitFor, type Actor } from 'xstate';
import { systemClock } from '../../../actors/clock.js';
import type { Engine } from '../../../actors/engine/engine.js';
import type { EngineEvent } from '../../../guards/events.js';
import { LEASE_MS, linkMachine } from '../../../machines/link.js';
import { overtakes } from '../../overtakes.js';
import { flush, listen, watch, within } from '../connection.js';
import { decode, encode, FLEET_LIMITS, HEARTBEAT_MS, heartbeatSchema } from '../protocol.js';
import type { Heartbeat, Report } from '../protocol.js';
import type { Store } from '../store.js';
import { ALL, subjects } from '../subjects.js';
import { Archive } from './archive.js';
import { descriptionOf } from './orders.js';
import { Outbox } from './outbox.js';
import { Requests } from './requests.js';
import { Sessions, type Leased } from './sessions.js';
import { Stops } from './stops.js';

export type LinkState = 'connecting' | 'online' | 'leaseLost' | 'closed';

interface MemberParts {
  engine: Engine;
  name: string;
  connection: NatsConnection;
  store: Store;
  finishesPlan: boolean;
  notify(this: void, notice: string): void;
}

/** How long joining and leaving wait for the store. */
const STORE_GRACE_MS = 1_000;
/** Storing waits a little, so that it never competes with the confirmation of a stop. */
const SYNC_DELAY_MS = 200;

/** One engine on a fleet. It wires the `link` chart to the connection and to the engine. */
export class Member {
  /** Resolves when it has left, with the error that made it leave, if one did. */
  readonly closed: Promise<Error | undefined>;
  readonly #run = randomUUID().slice(0, 13);
  readonly #joinedAt = Date.now();
  readonly #body: string;
  readonly #link: Actor<typeof linkMachine>;
  readonly #sessions = new Sessions((command) => this.#outlivesLease(command));
  readonly #outbox: Outbox;
  readonly #stops: Stops;
  readonly #requests: Requests;
  readonly #archive: Archive;
  #hasName = false;
  #failure: Error | undefined;
  #syncTimer: NodeJS.Timeout | undefined;

  constructor(private readonly parts: MemberParts) {
    const { engine, name, connection, store, notify } = parts;
    const report = (): Report => this.#report();
    this.#body = descriptionOf(engine).name;
    this.#outbox = new Outbox(connection, name, this.#run);
    this.#stops = new Stops(engine);
    this.#archive = new Archive({ name, store, stops: this.#stops, report, notify });
    this.#requests = new Requests({
      engine,
      run: this.#run,
      sessions: this.#sessions,
      stops: this.#stops,
      isOnline: () => this.state === 'online',
      report,
      reply: (replyTo, answer) => this.#outbox.reply(replyTo, answer),
    });
    this.#link = createActor(
      linkMachine.provide({
        actions: {
          listenForRequests: () => this.#listen(),
          readStoredStop: () => void this.#archive.readStop().then(() => this.#send('CAUGHT_UP')),
          // Outside the transition, since it runs the engine's own charts.
          endLeases: () => queueMicrotask(() => this.#sessions.endLeases()),
          reportNoEcho: () => (this.#failure = new Error(`The broker did not pass on the heartbeat of "${name}"`)),
          reportNameTaken: () =>
            (this.#failure = new Error(`The name "${name}" is taken: another body on the fleet has it`)),
        },
      }),
    ).start();
    this.#announceChanges();

    listen(connection, subjects.heartbeat(name), ({ data }) => this.#hear(data));
    void watch(connection, { reconnected: () => this.#reconnected(), denied: (subject) => this.#denied(subject) });
    void connection.closed().then((error) => this.#fail(error ?? new Error('The connection to the fleet was closed')));
    const ticks = setInterval(() => this.#tick(), HEARTBEAT_MS);
    const events = engine.events$.subscribe({
      next: (event) => this.#passOn(event),
      complete: () => this.#send('CLOSE'),
    });
    this.closed = waitFor(this.#link, (link) => link.matches('closed')).then(async () => {
      clearInterval(ticks);
      await this.#leave();
      events.unsubscribe();
      await connection.close();
      clearTimeout(this.#syncTimer);
      this.#sessions.endLeases();
      return this.#failure;
    });
    this.#beat();
  }

  get state(): LinkState {
    const { value } = this.#link.getSnapshot();
    return typeof value === 'string' ? value : 'connecting';
  }

  /** Resolves when callers can find it. Rejects, having left, if it cannot join. */
  async joined(): Promise<void> {
    await waitFor(this.#link, (link) => !link.matches('connecting'));
    await Promise.all([flush(this.parts.connection), this.#hasName && within(STORE_GRACE_MS, this.#archive.sync())]);
    if (this.state === 'closed') throw (await this.closed) ?? new Error('The engine was closed before it could join');
  }

  async close(): Promise<void> {
    this.#send('CLOSE');
    await this.closed;
  }

  #send(type: Parameters<Actor<typeof linkMachine>['send']>[0]['type']): void {
    if (this.state !== 'closed') this.#link.send({ type });
  }

  #fail(error: Error): void {
    if (this.state !== 'closed') this.#failure = error;
    this.#send('CLOSE');
  }

  /** A body that cannot be heard or stopped must not seem to be on the fleet. The store it can do without. */
  #denied(subject: string): void {
    if (/^reins\.(heartbeat|request)\./.test(subject))
      this.#fail(
        new Error(`The server does not let this user be the body "${this.parts.name}": ${subject} was denied`),
      );
  }

  #announceChanges(): void {
    let wasLost = false;
    this.#link.subscribe(() => {
      const { state } = this;
      if (state !== (wasLost ? 'online' : 'leaseLost')) return;
      wasLost = !wasLost;
      this.parts.notify(wasLost ? 'The broker is lost, and with it every lease.' : 'The broker is back.');
    });
  }

  #listen(): void {
    const { connection, name } = this.parts;
    this.#hasName = true;
    for (const to of [name, ALL])
      listen(connection, subjects.request('*', '*', to, '*'), (message) => this.#requests.receive(message));
    this.#beat();
  }

  #tick(): void {
    this.#beat();
    this.#sessions.forgetIdle();
    this.#sync();
  }

  #sync(): void {
    clearTimeout(this.#syncTimer);
    this.#syncTimer = undefined;
    if (this.state === 'online') void this.#archive.sync();
  }

  #reconnected(): void {
    this.#send('RECONNECTED');
    this.#beat();
  }

  #beat(state: Heartbeat['state'] = this.#hasName ? 'online' : 'claiming'): void {
    this.#outbox.heartbeat(state, this.#joinedAt);
  }

  /** A heartbeat under this name is its own come back, or a rival's. */
  #hear(data: Uint8Array): void {
    const heard = decode(heartbeatSchema, data);
    if (!heard || heard.state === 'closed' || this.state === 'closed') return;
    if (heard.run === this.#run) return systemClock.now() - heard.now < LEASE_MS ? this.#send('ECHOED') : undefined;
    const rivalHasName = heard.state === 'online';
    const rivalCameFirst = (heard.joinedAt - this.#joinedAt || (heard.run < this.#run ? -1 : 1)) < 0;
    if (rivalHasName === this.#hasName ? rivalCameFirst : rivalHasName) this.#send('NAME_TAKEN');
    else this.#beat();
  }

  #outlivesLease({ id, hasStarted }: Leased): boolean {
    const { finishesPlan, engine } = this.parts;
    return finishesPlan && hasStarted && !engine.status().questions.some(({ commandId }) => commandId === id);
  }

  #report(): Report {
    const status = this.parts.engine.status();
    const report = { body: this.#body, status, clearedStop: this.#stops.cleared(status.latched) };
    return encode(report, FLEET_LIMITS.replyBytes - 1_000)
      ? report
      : { ...report, status: { ...status, state: undefined } };
  }

  #passOn(event: EngineEvent): void {
    if (overtakes(event)) this.#requests.noteStop();
    if (event.type === 'step_started') this.#sessions.noteStarted(event.source, event.commandId);
    const numbered = this.#outbox.number(event);
    if (numbered && this.#hasName) this.#outbox.event(numbered.text);
    if (!numbered || event.type === 'progress') return;
    this.#archive.add(numbered.id, numbered.text);
    this.#syncTimer ??= setTimeout(() => this.#sync(), SYNC_DELAY_MS);
  }

  /** A body that lost its name leaves what is stored under it, and what callers know of it, to the one that has it. */
  async #leave(): Promise<void> {
    if (!this.#hasName || this.#failure) return;
    const sync = (): Promise<void> => this.#archive.sync();
    // The first may have begun before the last events.
    await within(STORE_GRACE_MS, sync().then(sync));
    this.#beat('closed');
    await flush(this.parts.connection);
  }
}
