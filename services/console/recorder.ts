import type { Body } from '../../actors/body/define.js';
import type { Engine } from '../../actors/engine/engine.js';
import { distanceBetween, type Pose } from '../../guards/geometry/pose.js';
import type { PerLanguage } from '../../guards/language.js';
import { machines } from '../../machines/index.js';
import { layOut } from '../charts/layout.js';
import { outlineOf } from '../charts/outline.js';
import { pictureOf } from '../charts/picture.js';
import { machineOf, type ChartTrace } from '../inspect/trace.js';
import { Backlog } from './backlog.js';
import { KEPT } from './limits.js';
import { Moments } from './moments.js';
import type { Setup, Update } from './protocol.js';
import { poseIn, routeOf } from './route.js';
import { Story } from './story.js';

const TRAIL_STEP_CM = 3;

/** An engine, and what else a console needs to know in order to show it. */
export interface Subject {
  engine: Engine;
  trace?: ChartTrace;
  body?: Body;
  /** Offered before the body's own. */
  examples?: PerLanguage<string[]>;
}

const NOTHING_TOLD = { revision: 0, moments: 0, trail: 0, status: '', active: '', closed: false };

/** Keeps what an engine has done, so that a page which comes late, or comes back, sees the same as the others. */
export class Recorder {
  readonly #moments: Moments;
  readonly #story: Story;
  readonly #trail = new Backlog<Pose>(KEPT.trail);
  readonly #stopTracing: (() => void) | undefined;
  readonly #events: { unsubscribe(): void };

  #isClosed = false;

  constructor(readonly subject: Subject) {
    const { engine, trace } = subject;
    this.#moments = new Moments(trace);
    this.#story = new Story(
      () => this.#moments.burst(),
      (steps) => routeOf(subject.body, engine.status().state, steps),
    );
    this.#stopTracing = trace?.listen(this.#moments.record);
    this.#events = engine.events$.subscribe({
      next: (event) => {
        this.#story.record(event);
        this.#notePose(engine.status().state);
      },
      complete: () => (this.#isClosed = true),
    });
  }

  async charts(): Promise<Setup['charts']> {
    const { body, trace } = this.subject;
    const running = trace?.actors.flatMap((actor) => machineOf(actor) ?? []) ?? [];
    const all = [...Object.values(machines), ...Object.values(body?.charts ?? {}), ...running];
    const byName = [...new Map(all.map((machine) => [machine.id, machine]))];
    return Promise.all(
      byName.map(async ([name, machine]) => ({ name, picture: pictureOf(await layOut(outlineOf(machine))) })),
    );
  }

  /** Returns a function that gives, each time it is called, what has changed since the last. */
  reader(): () => Omit<Update, 'now'> {
    let told = NOTHING_TOLD;
    return () => {
      // Not the snapshot: a real body's state changes with no event to say so.
      const status = this.subject.engine.status();
      const { active, count } = this.#moments;
      this.#notePose(status.state);
      const last = told;
      told = {
        revision: this.#story.revision,
        moments: count,
        trail: this.#trail.count,
        status: jsonOf(status) ?? JSON.stringify({ ...status, state: undefined }),
        active: JSON.stringify(active),
        closed: this.#isClosed,
      };
      return {
        ...(told.status !== last.status && { status: JSON.parse(told.status) as Update['status'] }),
        ...(told.active !== last.active && { active }),
        ...(told.revision !== last.revision && { entries: this.#story.since(last.revision) }),
        ...(told.moments !== last.moments && { moments: this.#moments.since(last.moments) }),
        ...(told.trail !== last.trail && { trail: this.#trail.since(last.trail) }),
        ...(told.closed !== last.closed && { closed: true }),
      };
    };
  }

  stop(): void {
    this.#stopTracing?.();
    this.#events.unsubscribe();
  }

  #notePose(state: unknown): void {
    const pose = poseIn(state);
    const { last } = this.#trail;
    if (pose && (!last || distanceBetween(last, pose) >= TRAIL_STEP_CM)) this.#trail.add(pose);
  }
}

/** Undefined for a state that JSON cannot carry. */
function jsonOf(value: unknown): string | undefined {
  try {
    return JSON.stringify(value);
  } catch {
    return undefined;
  }
}
