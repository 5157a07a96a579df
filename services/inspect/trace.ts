import type { AnyActorRef, AnyStateMachine, InspectionEvent } from 'xstate';

/** Give it to `createEngine` as `inspect`. It remembers which charts run, so that whoever looks later misses none. */
export class ChartTrace {
  /** By name. A chart that is started again, as after a crash, takes the place of the old one. */
  readonly #actors = new Map<string, AnyActorRef>();
  readonly #listeners = new Set<(event: InspectionEvent) => void>();

  readonly next = (event: InspectionEvent): void => {
    const actor = event.actorRef as AnyActorRef;
    const machine = machineOf(actor);
    if (!machine) return;
    if (event.type === '@xstate.actor') this.#actors.set(machine.id, actor);
    for (const listener of this.#listeners) listener(event);
  };

  get actors(): AnyActorRef[] {
    return [...this.#actors.values()];
  }

  listen(listener: (event: InspectionEvent) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }
}

/** Undefined for an actor that is a promise, a callback or the like. */
export function machineOf(actor: unknown): AnyStateMachine | undefined {
  const logic = (actor as { logic?: object } | undefined)?.logic;
  return logic && 'root' in logic ? (logic as AnyStateMachine) : undefined;
}
