import type { Status } from '../../../actors/engine/status.js';
import type { Pose } from '../../../guards/geometry/pose.js';
import type { Language } from '../../../guards/language.js';
import { KEPT } from '../limits.js';
import type { Entry, Moment, Order, Setup, Update } from '../protocol.js';

/** What the page knows of one engine. */
export class Model {
  active: Record<string, string[]> = {};
  entries: Entry[] = [];
  moments: Moment[] = [];
  trail: Pose[] = [];
  now = 0;
  isClosed = false;
  /** The number of the entry that was picked. Without one, the page follows the latest command. */
  picked: number | undefined;
  /** The number of the moment that was stepped to. Without one, the charts are live. */
  cursor: number | undefined;

  constructor(
    readonly setup: Setup,
    public status: Status,
  ) {}

  apply({ now, status = this.status, active = this.active, entries, moments, trail, closed }: Update): void {
    if (closed) this.isClosed = true;
    Object.assign(this, { now, status, active });
    if (moments) this.moments = [...this.moments, ...moments].slice(-KEPT.moments);
    if (trail) this.trail = [...this.trail, ...trail].slice(-KEPT.trail);
    if (!entries) return;
    const byNumber = new Map([...this.entries, ...entries].map((entry) => [entry.number, entry]));
    this.entries = [...byNumber.values()].filter(
      ({ to }, index) => to === undefined || index >= byNumber.size - KEPT.entries,
    );
  }

  /** The oldest command that has not ended is the one in hand; the others wait. */
  get latest(): Entry | undefined {
    const commands = this.entries.filter(({ command }) => command);
    return commands.find(({ to }) => to === undefined) ?? commands.at(-1);
  }

  get shown(): Entry | undefined {
    return this.entries.find(({ number }) => number === this.picked) ?? this.latest;
  }

  /** The way that the shown command took through the charts. The latest one's runs on to the present. */
  get path(): Moment[] {
    const { shown } = this;
    const to = shown === this.latest ? undefined : shown?.to;
    return this.moments.filter(({ burst }) => burst >= (shown?.from ?? 0) && burst <= (to ?? Infinity));
  }
}

/** What each part of the page is given to draw from. */
export interface Page {
  model: Model;
  language: Language;

  /** Orders would be carried out. */
  canAct: boolean;
  send(this: void, order: Order): void;
  /** Changes what is shown, and draws the page again. */
  change(this: void, changes: Partial<Pick<Model, 'picked' | 'cursor'>> & { language?: Language }): void;
}
