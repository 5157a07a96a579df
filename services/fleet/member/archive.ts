import { explain } from '../../../guards/explain.js';
import { systemClock } from '../../../actors/clock.js';
import { encode, type Report } from '../protocol.js';
import type { Store } from '../store.js';
import type { Stops } from './stops.js';

/** Past this, the oldest events that wait are dropped. */
const MOST_WAITING_CHARACTERS = 500_000;
/** How often the status is stored with no event to cause it, and the stop is read, in case a cluster lost it. */
const REFRESH_MS = 5_000;

interface ArchiveParts {
  name: string;
  store: Store;
  stops: Stops;
  report(): Report;
  notify(this: void, notice: string): void;
}

/** One body's dealings with the store. They go on in the background, and what fails is tried again at the next `sync`. */
export class Archive {
  readonly #waiting: { id: string; event: string }[] = [];
  #waitingCharacters = 0;
  #prepared: Promise<void> | undefined;
  #syncing: Promise<void> | undefined;
  #refreshedAt = -Infinity;
  #savedReport: Uint8Array = new Uint8Array();
  #failures = 0;

  constructor(private readonly parts: ArchiveParts) {}

  add(id: string, event: string): void {
    this.#waiting.push({ id, event });
    this.#waitingCharacters += event.length;
    while (this.#waitingCharacters > MOST_WAITING_CHARACTERS) this.#drop();
  }

  /** Never rejects. */
  readStop(): Promise<void> {
    this.#refreshedAt = -Infinity;
    return this.#attempt(async () => (this.#isRefreshDue ? this.#readStop() : undefined));
  }

  /** Never rejects. A call while one is under way joins that one. */
  sync(): Promise<void> {
    return (this.#syncing ??= this.#attempt(async () => {
      const isDue = this.#isRefreshDue;
      if (isDue) await this.#readStop();
      if (isDue || this.#waiting.length > 0 || this.#savedReport.length === 0) await this.#saveReport();
      await this.#saveEvents();
    }).finally(() => (this.#syncing = undefined)));
  }

  get #isRefreshDue(): boolean {
    return systemClock.now() - this.#refreshedAt > REFRESH_MS;
  }

  async #attempt(work: () => Promise<void>): Promise<void> {
    const { store, notify } = this.parts;
    try {
      if (store.isAbsent) throw new Error('the server has no JetStream');
      await (this.#prepared ??= this.#prepare());
      await work();
      if (this.#failures > 0) notify('The store works again.');
      this.#failures = 0;
    } catch (error) {
      // A server that has lost its disk needs the streams and the status again.
      this.#prepared = undefined;
      this.#savedReport = new Uint8Array();
      if (this.#failures++ === 0)
        notify(`Events are not being stored, and a stored stop may be missed: ${explain(error)}`);
    }
  }

  async #prepare(): Promise<void> {
    const { name, store, stops } = this.parts;
    // A stored stop counts even if another stream cannot be made, as on a full disk.
    await store.prepare().finally(async () => {
      stops.restore((await store.report(name))?.clearedStop);
      await this.#readStop();
    });
  }

  async #readStop(): Promise<void> {
    await this.parts.stops.catchUp(this.parts.store);
    this.#refreshedAt = systemClock.now();
  }

  async #saveReport(): Promise<void> {
    const report = encode(this.parts.report());
    if (!report || Buffer.compare(report, this.#savedReport) === 0) return;
    await this.parts.store.saveReport(this.parts.name, report);
    this.#savedReport = report;
  }

  /** One at a time, which keeps them in order. */
  async #saveEvents(): Promise<void> {
    for (let left = this.#waiting.length, [next] = this.#waiting; next && left > 0; left--, [next] = this.#waiting) {
      await this.parts.store.saveEvent(this.parts.name, next.id, next.event);
      if (this.#waiting[0] === next) this.#drop();
    }
  }

  #drop(): void {
    this.#waitingCharacters -= this.#waiting.shift()?.event.length ?? 0;
  }
}
