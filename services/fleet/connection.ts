import type { Msg, NatsConnection, NodeConnectionOptions } from '@nats-io/transport-node';
import * as z from 'zod';
import { callable } from '../../actors/body/define.js';
import { guarded } from '../../actors/engine/output/guarded.js';
import { explain } from '../../guards/explain.js';
import { readText } from '../files.js';
import { loadPeer } from '../peer.js';
import { subjects } from './subjects.js';

export interface ConnectionOptions {
  /** `nats://HOST:PORT` or `tls://HOST:PORT`, perhaps with `USER:PASSWORD@`. Put commas between a cluster's servers. */
  url: string;
  /** For the URL's user or, if it has none, for the user of this name. */
  password?: string;
  /** A NATS `.creds` file. */
  credsFile?: string;
  tls?: { caFile?: string; certFile?: string; keyFile?: string };
  /** Told, in a sentence, of what no promise reports: a lost link, or a stream that cannot be written. */
  onNotice?: (notice: string) => void;
}

const path = z.string().min(1).optional();
export const connectionShape = {
  url: z.string(),
  password: z.string().optional(),
  credsFile: path,
  tls: z.strictObject({ caFile: path, certFile: path, keyFile: path }).optional(),
  onNotice: callable.optional(),
};

/** A dead server is left after about five seconds. No lease waits for that. */
const PERSISTENCE = {
  timeout: 3_000,
  maxReconnectAttempts: -1,
  reconnectTimeWait: 250,
  ignoreAuthErrorAbort: true,
  pingInterval: 2_000,
  maxPingOut: 2,
} satisfies NodeConnectionOptions;

const FLUSH_MS = 500;

/** The error does not repeat the URL, which may hold a password. */
export function serversIn(url: string): URL[] {
  return url.split(',').map((text) => {
    const server = URL.canParse(text.trim()) ? new URL(text.trim()) : undefined;
    if (server?.hostname && ['nats:', 'tls:'].includes(server.protocol)) return server;
    throw new TypeError('Invalid fleet URL: it should be like nats://127.0.0.1:4222, or tls://HOST:4222');
  });
}

export async function connect(name: string, options: ConnectionOptions): Promise<NatsConnection> {
  const servers = serversIn(options.url);
  const nats = await loadPeer('@nats-io/transport-node', () => import('@nats-io/transport-node'));
  const login = servers.find(({ username }) => username);
  const pass = options.password ?? (login && decodeURIComponent(login.password));
  const creds = options.credsFile && Buffer.from(await readText(options.credsFile));
  const hosts = servers.map(({ host }) => host);
  try {
    return await nats.connect({
      ...PERSISTENCE,
      servers: hosts,
      name,
      inboxPrefix: subjects.inbox(name),
      noAsyncTraces: true,
      ...(pass !== undefined && { user: login ? decodeURIComponent(login.username) : name, pass }),
      ...(creds && { authenticator: nats.credsAuthenticator(creds) }),
      // Given at all, even empty, it makes the client refuse a server without TLS.
      ...((options.tls ?? servers.some(({ protocol }) => protocol === 'tls:')) && { tls: { ...options.tls } }),
    });
  } catch (cause) {
    throw new Error(`Cannot connect to the fleet at ${hosts.join(', ')}: ${explain(cause)}`, { cause });
  }
}

/** A subscription that is denied gives no messages. `watch` hears of it. */
export function listen(connection: NatsConnection, subject: string, receive: (message: Msg) => void): () => void {
  const subscription = connection.subscribe(subject, {
    callback: (error, message) => (error ? undefined : receive(message)),
  });
  return () => subscription.unsubscribe();
}

interface ConnectionWatcher {
  reconnected(): void;
  /** The server refused to let this user publish or subscribe there. */
  denied(subject: string): void;
}

export async function watch(connection: NatsConnection, watcher: ConnectionWatcher): Promise<void> {
  for await (const status of connection.status()) {
    if (status.type === 'reconnect') watcher.reconnected();
    if (status.type === 'error' && 'subject' in status.error) watcher.denied(String(status.error.subject));
  }
}

/** Resolves when the work has ended, well or badly, or the time is up. It leaves no timer. */
export async function within(ms: number, work: Promise<unknown>): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  await Promise.race([work.catch(() => {}), new Promise((resolve) => (timer = setTimeout(resolve, ms)))]);
  clearTimeout(timer);
}

/** Waits until the server has all that was sent, unless it is out of reach. */
export const flush = (connection: NatsConnection): Promise<void> => within(FLUSH_MS, connection.flush());

/** A host's listener cannot break the link. */
export function notifier({ onNotice }: ConnectionOptions): (notice: string) => void {
  return (notice) =>
    guarded(
      () => onNotice?.(notice),
      () => {},
    );
}
