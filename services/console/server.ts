import type { WebSocket } from 'ws';
import { LANGUAGES } from '../../guards/language.js';
import { readAsset } from '../assets.js';
import { inspectorRoute } from '../inspect/relay.js';
import { ChartTrace } from '../inspect/trace.js';
import { serveOnLoopback, type Address, type Route, type Script, type Served } from '../loopback.js';
import { BodySession } from './body-session.js';
import { Connection, type Request } from './connection.js';
import { CONTROLS } from './controls.js';
import type { ConsoleExtension } from './extension.js';
import { Feed } from './feed.js';
import { mapOf } from './map.js';
import type { Notice, Setup } from './protocol.js';
import type { BodyChoice, Subject } from './subject.js';

export interface ConsoleSettings extends Address {
  /** Says that nothing real can move, so that closing the last page stops nothing. */
  simulated?: boolean;
  /** The page shows everything, and can do nothing. */
  watchOnly?: boolean;
  /** The page that the inspector button opens. It is Stately's unless another is given. */
  inspectorUrl?: string;
}

/** What the command line adds to a console. */
interface ConsoleParts {
  bodies?: BodyChoice;
  extensions?: ConsoleExtension[];
}

export interface ServedConsole extends Served {
  /** Resolves when a page has connected. */
  readonly firstPage: Promise<void>;
}

export interface OpenConsole extends ServedConsole {
  /** Records a subject from now on. Once `ready` resolves, it takes the place of the one with its name. */
  replace(this: void, subject: Subject, ready?: Promise<unknown>): Promise<void>;
}

/** Shows each page the body that it has chosen, and passes its orders on. */
class ConsoleServer {
  /** What a new page is shown: the body that was last chosen. */
  latest: BodySession;
  readonly #sessions = new Map<string, BodySession>();
  readonly #connections = new Set<Connection>();
  #opening: Promise<unknown> = Promise.resolve();

  constructor(
    subject: Subject,
    private readonly settings: ConsoleSettings,
    private readonly parts: ConsoleParts,
  ) {
    this.latest = this.#sessionFor(subject);
    this.#sessions.set(this.latest.name, this.latest);
  }

  /** A page that connects again names the body that it was showing. Its stop must not go to another. */
  admit(socket: WebSocket, shown: string | null): void {
    const session = this.#sessions.get(shown ?? '') ?? this.latest;
    const connection: Connection = new Connection(socket, session, {
      obey: (request) => this.#obey(request, connection),
      closed: () => this.#forget(connection),
    });
    this.#connections.add(connection);
    this.#show(connection, session);
    for (const extension of this.parts.extensions ?? []) connection.extend(extension);
  }

  readonly replace = async (subject: Subject, ready?: Promise<unknown>): Promise<void> => {
    const session = this.#sessionFor(subject);
    await Promise.all([session.recorder.prepare(), ready]);
    const old = this.#sessions.get(session.name);
    this.#sessions.set(session.name, session);
    if (this.latest === old) this.latest = session;
    for (const connection of this.#connections) if (connection.session === old) this.#show(connection, session);
    old?.recorder.stop();
    await old?.subject.close?.();
  };

  close(): void {
    for (const connection of this.#connections) {
      connection.dismiss();
      this.#forget(connection);
    }
    for (const { recorder } of this.#sessions.values()) recorder.stop();
    for (const extension of this.parts.extensions ?? []) extension.close?.();
  }

  #sessionFor(subject: Subject): BodySession {
    const { simulated, watchOnly } = this.settings;
    const isShown = (): boolean => [...this.#connections].some((connection) => connection.session === session);
    const needsPage = !simulated && !watchOnly && !subject.runsUnattended;
    const session: BodySession = new BodySession(subject, () => needsPage && !isShown());
    return session;
  }

  #forget(connection: Connection): void {
    if (this.#connections.delete(connection)) connection.session.stopIfUnattended();
  }

  #show(connection: Connection, session: BodySession): void {
    const left = connection.session;
    const feed = new Feed(session.recorder, () => this.parts.bodies?.names() ?? []);
    connection.show(session, this.#setupOf(session), feed);
    if (left !== session) left.stopIfUnattended();
  }

  #setupOf({ name, subject, recorder: { description } }: BodySession): Setup {
    const { engine, trace, examples: more } = subject;
    const { simulated = false, watchOnly = false } = this.settings;
    const examples = { ...description.examples };
    for (const language of LANGUAGES) examples[language] = [...(more?.[language] ?? []), ...examples[language]];
    const offers: Setup['offers'] = [...CONTROLS, 'answer' as const].filter((method) => engine[method]);
    if (this.parts.bodies?.canRestart) offers.push('restart');
    const body = { name: description.name, examples };
    return { name, body, offers, simulated, watchOnly, traced: trace !== undefined, map: mapOf(engine) };
  }

  async #obey(request: Request, connection: Connection): Promise<Notice | undefined> {
    const { shown = connection.session.name, seen = Infinity } = request;
    const session = this.#sessions.get(shown);
    if (request.type === 'switch') return this.#inTurn(() => this.#switch(connection, request.body));
    if (this.settings.watchOnly) return { code: 'watchOnly' };
    if (!session) return { code: 'notOffered' };
    if (request.type === 'restart') return this.#inTurn(() => this.#restart(session));
    return session.take(request, seen);
  }

  /** Two presses must not open a body twice. */
  #inTurn(work: () => Promise<Notice | undefined>): Promise<Notice | undefined> {
    const done = this.#opening.then(work);
    this.#opening = done.catch(() => {});
    return done;
  }

  async #switch(connection: Connection, name: string): Promise<Notice | undefined> {
    const { bodies } = this.parts;
    if (!bodies?.names().includes(name)) return { code: 'notOffered' };
    if (!this.#sessions.has(name)) await this.replace({ ...(await bodies.open(name)), name });
    this.latest = this.#sessions.get(name) ?? this.latest;
    this.#show(connection, this.latest);
    return undefined;
  }

  async #restart({ name, subject }: BodySession): Promise<Notice | undefined> {
    const { bodies } = this.parts;
    if (!bodies?.canRestart) return { code: 'notOffered' };
    // Only Reset clears a latch, on a simulator too.
    if (subject.engine.status().latched) return { code: 'resetFirst' };
    await this.replace({ ...(await bodies.open(name)), name });
    return undefined;
  }
}

export async function openConsole(
  subject: Subject,
  settings: ConsoleSettings,
  parts: ConsoleParts = {},
): Promise<OpenConsole> {
  // Before anything is awaited, so that no event is missed.
  const server = new ConsoleServer(subject, settings, parts);
  let opened = (): void => {};
  const firstPage = new Promise<void>((resolve) => (opened = resolve));
  const connect: Route['connect'] = (socket, query) => {
    server.admit(socket, query.get('shown'));
    opened();
  };
  try {
    await server.latest.recorder.prepare();
    const traceOf = (): ChartTrace => server.latest.subject.trace ?? new ChartTrace();
    const routes = new Map<string, Route | Script>([
      ['/', { html: await readAsset('console.html'), loadsScripts: true, connect }],
      ['/microphone.js', { script: await readAsset('microphone.js') }],
      ['/inspector', await inspectorRoute(traceOf, settings.inspectorUrl)],
    ]);
    const { url, close } = await serveOnLoopback(routes, settings);
    return {
      url,
      firstPage,
      replace: server.replace,
      close() {
        server.close();
        return close();
      },
    };
  } catch (error) {
    server.close();
    throw error;
  }
}
