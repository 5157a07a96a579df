import * as z from 'zod';
import type { Body } from '../../../actors/body/define.js';
import { STOP_NOT_STORED } from '../../fleet/client/client.js';
import { connectFleet, type ConnectOptions } from '../../fleet/index.js';
import type { Address, Served } from '../../loopback.js';
import type { ConnectedPage, ConsoleExtension } from '../extension.js';
import { BEAT_MS, isLate } from '../limits.js';
import { openConsole } from '../server.js';
import type { Subject } from '../subject.js';
import { Overview } from './overview.js';
import { FLEET, OVERVIEW, type FleetOrder } from './protocol.js';
import { overviewSubject, remoteSubject } from './remote-subject.js';

const orderSchema: z.ZodType<FleetOrder> = z.discriminatedUnion('type', [
  z.object({ type: z.literal('stopAll'), emergency: z.boolean() }),
  z.object({ type: z.literal(['resetAll', 'resumeAll']) }),
  z.object({
    type: z.literal('answer'),
    name: z.string(),
    questionId: z.string(),
    answer: z.union([z.boolean(), z.string()]),
  }),
]);

/** Keeps the open pages told of the fleet, and takes their orders. It asks the fleet nothing while none is open. */
class FleetExtension implements ConsoleExtension {
  readonly name = FLEET;
  readonly #pages = new Set<ConnectedPage>();
  #attendance = new AbortController();
  #polls: NodeJS.Timeout | undefined;

  constructor(private readonly overview: Overview) {
    overview.onReport = () => this.#tell();
  }

  /** Aborts when the last page has gone, which withdraws what the pages started. */
  readonly attended = (): AbortSignal => this.#attendance.signal;

  connect(page: ConnectedPage): ReturnType<ConsoleExtension['connect']> {
    if (this.#attendance.signal.aborted) this.#attendance = new AbortController();
    this.#pages.add(page);
    this.#polls ??= setInterval(() => this.#poll(), BEAT_MS);
    this.#poll();
    return { message: (data, seen) => this.#obey(orderSchema.parse(data), seen), close: () => this.#forget(page) };
  }

  #forget(page: ConnectedPage): void {
    this.#pages.delete(page);
    if (this.#pages.size > 0) return;
    clearInterval(this.#polls);
    this.#polls = undefined;
    this.#attendance.abort();
  }

  #poll(): void {
    this.#tell();
    void this.overview.refresh();
  }

  #tell(): void {
    const view = this.overview.view();
    for (const page of this.#pages) page.send(view);
  }

  async #obey(order: FleetOrder, seen: number): Promise<void> {
    const { overview } = this;
    if (order.type === 'stopAll') return overview.stopAll(order.emergency);
    // It was given before the latest stop, and must not undo it. That stop's report stays in view.
    if (order.type !== 'answer' && seen < overview.stoppedAt) return undefined;
    if (isLate(seen)) return overview.report({ kind: 'late' });
    if (order.type === 'answer') return overview.answer(order.name, order.questionId, order.answer);
    return order.type === 'resetAll' ? overview.resetAll() : overview.resumeAll();
  }
}

/** Gives the definition of a kind of body, if this side has one. It is used for the words of steps, and for routes. */
type BodyFinder = (kind: string) => Promise<Body> | undefined;

async function withBody(subject: Subject, find: BodyFinder): Promise<Subject> {
  const { name, actions } = subject.engine.describe();
  const body = await find(name);
  // A body of the user's own may have the same name.
  const isSame = body && Object.keys(body.actions).join() === actions.map((action) => action.name).join();
  return isSame ? { ...subject, body } : subject;
}

/** Serves the console for a whole fleet, as one of its operators. */
export async function serveFleetConsole(
  options: ConnectOptions,
  address: Address,
  findBody: BodyFinder,
): Promise<Served> {
  const onNotice = (notice: string): void => {
    // With no JetStream it comes while the stop is being sent, before that stop has a report.
    if (notice.startsWith(STOP_NOT_STORED)) queueMicrotask(() => overview.noteStopNotStored());
    options.onNotice?.(notice);
  };
  const fleet = await connectFleet({ ...options, role: 'operator', onNotice });
  const overview = new Overview(fleet);
  const extension = new FleetExtension(overview);
  const bodies = {
    names: () => [OVERVIEW, ...overview.names],
    open: async (name: string) => withBody(await remoteSubject(fleet, overview, name, extension.attended), findBody),
  };
  try {
    await overview.refresh();
    const { url, close } = await openConsole(overviewSubject(overview), address, { bodies, extensions: [extension] });
    return { url, close: () => Promise.all([close(), fleet.close()]).then(() => {}) };
  } catch (error) {
    await fleet.close();
    throw error;
  }
}
