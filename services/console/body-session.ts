import type { Status } from '../../actors/engine/status.js';
import { Inbox } from '../inbox.js';
import { applies, controlNamedBy, type Control } from './controls.js';
import { BY_THE_CONSOLE } from './conversation.js';
import { isLate } from './limits.js';
import { proposeTrip } from './map.js';
import type { EngineOrder, Notice } from './protocol.js';
import { Recorder } from './recorder.js';
import type { Subject } from './subject.js';

const STOPS: readonly Control[] = ['stop', 'emergencyStop', 'takeOver'];
/** With this, the engine runs no command, and still obeys a stop in the words. */
const WITHDRAWN = AbortSignal.abort();

/** Whether the body moves, or would without another word from anyone. */
const isUnderWay = ({ control, running, question, queue, scheduled }: Status): boolean =>
  control !== 'paused' &&
  (queue.length > 0 || scheduled.length > 0 || running !== undefined || (!question && control === 'active'));

/** An order that can only make the body do less. */
const isSafe = (order: EngineOrder): boolean =>
  order.type === 'control'
    ? order.control === 'pause' || STOPS.includes(order.control)
    : order.type === 'answer' && order.answer === false;

/** One body in the console: its record, and the orders that pages give it. */
export class BodySession {
  readonly recorder: Recorder;
  readonly #inbox = new Inbox(() => this.subject.engine);

  constructor(
    readonly subject: Subject,
    /** Whether it must be stopped if it moves now: it is real, and no page shows it. */
    private readonly isUnattended: () => boolean,
  ) {
    this.recorder = new Recorder(subject);
  }

  get name(): string {
    return this.subject.name ?? this.subject.body?.name ?? this.recorder.description.name;
  }

  stopIfUnattended(): void {
    const { engine } = this.subject;
    if (this.isUnattended() && isUnderWay(engine.status())) engine.stop();
  }

  /** `seen` is the stamp of the last update that the page had when it gave the order. */
  take(given: EngineOrder, seen: number): Promise<Notice | undefined> {
    const named = given.type === 'submit' ? controlNamedBy(given.text) : undefined;
    const order: EngineOrder = named && this.subject.engine[named] ? { type: 'control', control: named } : given;
    const control = order.type === 'control' ? order.control : undefined;
    return this.#inbox.take({
      input: given.type === 'submit' ? given.text : undefined,
      stop: control && STOPS.includes(control) ? { emergency: control === 'emergencyStop' } : undefined,
      lifts: control === 'reset' || control === 'resume',
      handle: (signal) => {
        const objection = isSafe(order) ? undefined : this.#objectionTo(seen);
        const notice = objection ? this.#turnAway(order, objection) : this.#obey(order, signal);
        // Its page may have gone while it waited.
        this.stopIfUnattended();
        return notice;
      },
    });
  }

  #objectionTo(seen: number): Notice | undefined {
    if (isLate(seen)) return { code: 'late' };
    return seen < this.recorder.stoppedAt ? { code: 'overtaken' } : undefined;
  }

  async #turnAway(order: EngineOrder, objection: Notice): Promise<Notice | undefined> {
    if (order.type !== 'submit') return objection;
    const { decision } = await this.subject.engine.submit(order.text, { signal: WITHDRAWN });
    return decision.verdict === 'stop' ? undefined : objection;
  }

  async #obey(order: EngineOrder, signal?: AbortSignal): Promise<Notice | undefined> {
    const { engine } = this.subject;
    switch (order.type) {
      case 'submit':
        await engine.submit(order.text, { signal, language: order.language });
        return undefined;
      case 'propose':
        return proposeTrip(engine, order.point, { signal, language: order.language });
      case 'control':
        return this.#press(order.control);
      case 'answer': {
        if (!engine.answer) return { code: 'notOffered' };
        const { code } = await engine.answer(order.questionId, order.answer, { by: BY_THE_CONSOLE });
        return code === 'no_question' ? { code: 'questionGone' } : undefined;
      }
    }
  }

  #press(control: Control): Notice | undefined {
    const { engine } = this.subject;
    if (!engine[control]) return { code: 'notOffered' };
    if (control === 'resume' || control === 'reset') {
      const status = engine.status();
      if (control === 'resume' && status.latched) return { code: 'resetFirst' };
      if (!applies(control, status)) return { code: control === 'resume' ? 'nothingPaused' : 'nothingLatched' };
    }
    const result = control === 'emergencyStop' ? engine.emergencyStop(BY_THE_CONSOLE) : engine[control]();
    return result === false ? { code: 'stillHeld' } : undefined;
  }
}
