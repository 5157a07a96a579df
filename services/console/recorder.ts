import { grammarOf } from '../../actors/body/define.js';
import type { Target } from '../../actors/body/definition.js';
import type { Description } from '../../actors/engine/describe.js';
import { distanceBetween, type Pose } from '../../guards/geometry/pose.js';
import { machines } from '../../machines/index.js';
import { layOut } from '../charts/layout.js';
import { outlineOf } from '../charts/outline.js';
import { pictureOf } from '../charts/picture.js';
import { machineOf } from '../inspect/trace.js';
import { overtakes } from '../overtakes.js';
import { Pace } from '../pace.js';
import { Backlog } from './backlog.js';
import { Conversation } from './conversation.js';
import { KEPT } from './limits.js';
import { Paths } from './paths.js';
import type { News } from './protocol.js';
import { poseIn } from './route.js';
import type { Subject } from './subject.js';
import { Wording } from './wording.js';

const TRAIL_STEP_CM = 3;
/** Describing a body takes some milliseconds, so a flood of commands must not have it done for each. */
const DESCRIBE_EVERY_MS = 1_000;

/** Keeps what an engine has done, so that a page which comes late, or comes back, sees the same as the others. */
export class Recorder {
  readonly paths: Paths | undefined;
  readonly wording: Wording;
  readonly conversation: Conversation;
  readonly trail = new Backlog<Pose>(KEPT.trail);
  readonly charts: NonNullable<News['charts']> = [];
  isClosed = false;
  /** When the body was last stopped or paused, on the clock of an update's `stamp`. */
  stoppedAt = -Infinity;

  readonly #events: { unsubscribe(): void };
  #described: { description: Description; at: number; isStale?: boolean } | undefined;

  constructor(readonly subject: Subject) {
    const { engine, trace, body } = subject;
    this.paths = trace && new Paths(trace, this.now);
    this.wording = new Wording(body, this.#targets);
    this.conversation = new Conversation({ subject, wording: this.wording, paths: this.paths, targets: this.#targets });
    this.#events = engine.events$.subscribe({
      next: (event) => {
        // A command that replaces another stops it too, but nobody has asked the body to stay still.
        const isReplacement = event.type === 'stopped' && event.reason === 'replaced';
        if (overtakes(event) && !isReplacement) this.stoppedAt = performance.now();
        this.conversation.record(event);
        if (event.type === 'ended' && this.#described) this.#described.isStale = true;
        if (event.type === 'progress' || event.type === 'step_ended') this.notePose(engine.status().state);
      },
      complete: () => (this.isClosed = true),
    });
  }

  readonly now = (): number => this.subject.now?.() ?? Date.now();

  /** At most a second behind the last command. */
  get description(): Description {
    const last = this.#described;
    if (last && !(last.isStale && performance.now() - last.at >= DESCRIBE_EVERY_MS)) return last.description;
    this.#described = { description: this.subject.engine.describe(), at: performance.now() };
    return this.#described.description;
  }

  /** Does the slow work that a page needs, a little at a time, since the body may be moving. */
  async prepare(): Promise<void> {
    const { body, trace } = this.subject;
    const pace = new Pace();
    for (const _ of body ? grammarOf(body).prepare() : []) await pace.next();
    const running = trace?.actors.flatMap((actor) => machineOf(actor) ?? []) ?? [];
    const all = [...Object.values(machines), ...Object.values(body?.charts ?? {}), ...running];
    const byName = new Map(all.map((machine) => [machine.id, machine]));
    for (const [name, machine] of byName) {
      await pace.next();
      this.charts.push({ name, picture: pictureOf(await layOut(outlineOf(machine))) });
    }
  }

  notePose(state: unknown): void {
    const pose = poseIn(state);
    const { last } = this.trail;
    if (pose && (!last || distanceBetween(last, pose) >= TRAIL_STEP_CM)) this.trail.add(pose);
  }

  stop(): void {
    this.paths?.stop();
    this.#events.unsubscribe();
  }

  readonly #targets = (): readonly Target[] => {
    const { body, engine } = this.subject;
    if (!body) return this.description.targets;
    try {
      return body.targets?.(engine.status().state) ?? [];
    } catch {
      // The state is unknown, so things go by their ids.
      return [];
    }
  };
}
