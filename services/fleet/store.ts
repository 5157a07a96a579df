import type { JetStreamClient, JetStreamManager, StreamConfig } from '@nats-io/jetstream';
import type { KV, Kvm } from '@nats-io/kv';
import type { NatsConnection } from '@nats-io/transport-node';
import { loadPeer } from '../peer.js';
import { decode, reportSchema, storedStopSchema, type Report } from './protocol.js';
import { BUCKET, isName, lastToken, originOf, STREAMS, subjects, type Sender } from './subjects.js';

const TIMEOUT_MS = 2_000;
const NO_SUCH_STREAM = 10_059;
const DAY_NS = 86_400e9;

const STREAM_CONFIGS: (Partial<StreamConfig> & { name: string })[] = [
  { name: STREAMS.stop, subjects: [subjects.storedStop('*', '*')], max_msgs: 1 },
  { name: STREAMS.events, subjects: [subjects.storedEvent('*')], max_age: 30 * DAY_NS, max_bytes: 256e6 },
];

interface StoredStop {
  id: string;
  reason?: string;
  sender?: Sender;
}

/** Until a body has joined there are no streams, which is the same as their being empty. */
const unlessMissing = <Result>(work: Promise<Result>): Promise<Result | undefined> =>
  work.catch((error: unknown) => {
    if ((error as { code?: unknown }).code === NO_SUCH_STREAM) return undefined;
    throw error;
  });

/** What JetStream keeps: the events, each body's last status, and the fleet's emergency stop. Any call may fail. */
export class Store {
  private constructor(
    private readonly connection: NatsConnection,
    private readonly client: JetStreamClient,
    private readonly manager: JetStreamManager,
    private readonly buckets: Kvm,
    private readonly bucket: KV,
  ) {}

  /** It asks the server nothing. */
  static async open(connection: NatsConnection): Promise<Store> {
    const { jetstream } = await loadPeer('@nats-io/jetstream', () => import('@nats-io/jetstream'));
    const { Kvm } = await loadPeer('@nats-io/kv', () => import('@nats-io/kv'));
    const client = jetstream(connection, { timeout: TIMEOUT_MS, checkAPI: false });
    const buckets = new Kvm(client);
    return new Store(connection, client, await client.jetstreamManager(false), buckets, await buckets.open(BUCKET));
  }

  /** While the connection is being made again that is unknown, and a call is worth trying. */
  get isAbsent(): boolean {
    const { info } = this.connection;
    return info ? info.jetstream !== true : this.connection.isClosed();
  }

  /** Makes what is missing. What is there is used as it is, so an administrator may give it other limits. */
  async prepare(): Promise<void> {
    const { streams } = this.manager;
    const replicas = this.connection.info?.cluster ? 3 : 1;
    const results = await Promise.allSettled([
      ...STREAM_CONFIGS.map(
        async (config) =>
          (await unlessMissing(streams.info(config.name))) ?? streams.add({ ...config, num_replicas: replicas }),
      ),
      // A direct read sends a stored value to any subject that the reader names.
      this.buckets.create(BUCKET, { replicas, allow_direct: false }),
    ]);
    for (const result of results) if (result.status === 'rejected') throw result.reason;
  }

  async saveStop({ role, name }: Sender, stop: Omit<StoredStop, 'sender'>): Promise<void> {
    await this.client.publish(subjects.storedStop(role, name), JSON.stringify(stop));
  }

  /** One that cannot be read is a stop all the same. */
  async stop(): Promise<StoredStop | undefined> {
    const stored = await this.manager.streams.getMessage(STREAMS.stop, { last_by_subj: subjects.storedStop('*', '*') });
    if (!stored) return undefined;
    const stop = decode(storedStopSchema, stored.data);
    const sender = originOf(stored.subject, stop?.id);
    return stop && sender ? { ...stop, sender } : { id: stored.timestamp };
  }

  async liftStop(): Promise<void> {
    await unlessMissing(this.manager.streams.purge(STREAMS.stop));
  }

  async saveReport(body: string, report: Uint8Array): Promise<void> {
    await this.bucket.put(body, report);
  }

  async report(body: string): Promise<Report | undefined> {
    const entry = await this.bucket.get(body);
    return entry ? decode(reportSchema, entry.value) : undefined;
  }

  /** Of every body that has joined, and has not been forgotten. */
  async names(): Promise<string[]> {
    const filter = { subjects_filter: subjects.storedStatus('*') };
    const info = await unlessMissing(this.manager.streams.info(STREAMS.status, filter));
    return Object.keys(info?.state.subjects ?? {})
      .map(lastToken)
      .filter(isName);
  }

  async forget(body: string): Promise<void> {
    await unlessMissing(this.manager.streams.purge(STREAMS.status, { filter: subjects.storedStatus(body) }));
  }

  /** The id lets the server drop a repeat. */
  async saveEvent(body: string, id: string, event: string): Promise<void> {
    await this.client.publish(subjects.storedEvent(body), event, { msgID: `${body}.${id}` });
  }

  /** Oldest first, up to the last that is there. */
  async *events(body = '*', since?: Date): AsyncGenerator<{ subject: string; data: Uint8Array; time: Date }> {
    const options = {
      filter_subjects: subjects.storedEvent(body),
      ...(since && { opt_start_time: since.toISOString() }),
    };
    const consumer = await unlessMissing(this.client.consumers.get(STREAMS.events, options));
    if (!consumer) return;
    try {
      if ((await consumer.info(true)).num_pending === 0) return;
      for await (const { subject, data, info } of await consumer.consume()) {
        yield { subject, data, time: new Date(info.timestampNanos / 1e6) };
        if (info.pending === 0) return;
      }
    } finally {
      await consumer.delete().catch(() => {});
    }
  }
}
