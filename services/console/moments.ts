import type { AnyMachineSnapshot, InspectionEvent } from 'xstate';
import { transitionId } from '../charts/outline.js';
import { machineOf, type ChartTrace } from '../inspect/trace.js';
import { Backlog } from './backlog.js';
import { KEPT } from './limits.js';
import type { Moment } from './protocol.js';

const activeIn = (snapshot: unknown): string[] =>
  (snapshot as Partial<AnyMachineSnapshot> | undefined)?._nodes
    ?.toSorted((one, other) => one.order - other.order)
    .map(({ id }) => id) ?? [];

/** Records the charts' microsteps, since most states are left before any snapshot shows them. */
export class Moments extends Backlog<Moment> {
  readonly active: Record<string, string[]> = {};
  readonly #letters = new Map<string, Moment['letter']>();
  #burst = 0;
  #isInBurst = false;

  constructor(trace: ChartTrace | undefined) {
    super(KEPT.moments);
    for (const actor of trace?.actors ?? []) this.active[machineOf(actor)!.id] = activeIn(actor.getSnapshot());
  }

  /** The number of the burst that is going on, which ends when the stack is next empty. */
  burst(): number {
    if (this.#isInBurst) return this.#burst;
    this.#isInBurst = true;
    queueMicrotask(() => (this.#isInBurst = false));
    return ++this.#burst;
  }

  readonly record = (event: InspectionEvent): void => {
    const chart = machineOf(event.actorRef)!.id;
    if (event.type === '@xstate.snapshot') this.active[chart] = activeIn(event.snapshot);
    if (event.type === '@xstate.event')
      this.#letters.set(chart, { type: event.event.type, from: machineOf(event.sourceRef)?.id });
    if (event.type !== '@xstate.microstep') return;

    const letter = this.#letters.get(chart);
    const transitions = event._transitions.map(transitionId);
    if (!letter && transitions.length === 0) return;
    const [before = [], after] = [this.active[chart], activeIn(event.snapshot)];
    this.#letters.delete(chart);
    this.active[chart] = after;
    this.add({ number: this.count, burst: this.burst(), chart, letter, transitions, before, after });
  };
}
