import { onTestFinished } from 'vitest';
import { cargo } from '../../actors/bodies/cargo/index.js';
import { overlay, simulatedCargo } from '../../actors/bodies/cargo/simulator.js';
import { simulatedClock } from '../../actors/testing/simulated-clock.js';
import level from '../../fixtures/cargo/level.json' with { type: 'json' };
import { cargoLimitsSchema } from '../../guards/cargo/limits.js';
import { createEngine } from '../../index.js';

/** An object within Jack's reach, named by its id. */
export const thing = (id: string, more = {}) => ({ id, name: id.replaceAll('_', ' '), position: [1, 0, 0], ...more });

/** A world with nothing in it but these objects. */
export const room = (objects: object[], more = {}) => ({
  nearby_objects: objects,
  inventory: [],
  danger_zones: [],
  current_objective: null,
  ...more,
});

/** Jack in the simulator, with a record of what it was sent. */
export function game(state = {}, limits = {}) {
  const clock = simulatedClock();
  const world = simulatedCargo(overlay(level, state), cargoLimitsSchema.parse(limits), clock);
  const sent: string[] = [];
  const perform: typeof world.perform = (step, context) => {
    const { item_id, interact_type } = step.params as Record<string, string>;
    sent.push([item_id ?? interact_type ?? step.action, step.target].join(' ').trim());
    return world.perform(step, context);
  };
  const engine = createEngine({ body: cargo({ ...limits, driver: { ...world, perform } }), clock });
  onTestFinished(() => engine.close());
  return { engine, clock, world, sent, say: (input: any) => clock.runUntil(engine.submit(input)) };
}
