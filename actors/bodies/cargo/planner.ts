import { isInReach } from '../../../guards/cargo/areas.js';
import { applyStep } from '../../../guards/cargo/effects.js';
import type { CargoLimits } from '../../../guards/cargo/limits.js';
import { asMeant } from '../../../guards/cargo/meaning.js';
import type { GameContext } from '../../../guards/cargo/state.js';
import { goTo, isWork, type CargoStep } from '../../../guards/cargo/steps.js';
import { objectOf } from '../../../guards/cargo/things.js';
import type { CuedStep } from '../../../guards/step.js';
import type { Planner } from '../../body/definition.js';

/** "Go and open it" asks for the walk in so many words. The option `approach` adds it unasked. */
function walkBefore(step: CuedStep<CargoStep>, state: GameContext, limits: CargoLimits): CargoStep[] {
  const object = isWork(step) && step.params.interact_type !== 'drop' ? objectOf(state, step.target) : undefined;
  if (!object || isInReach(state, object, limits)) return [];
  if (step.cues?.includes('go_first')) return [goTo(object.id)];
  return limits.approach ? [{ ...goTo(object.id), inserted: true }] : [];
}

/** Settles what each step means where the earlier ones leave Jack, and walks him to what is out of reach. */
export const plan: Planner<GameContext, CargoStep, CargoLimits> = ({ steps, state, limits }) => {
  let expected = state;
  return {
    steps: steps.flatMap((said) => {
      const step = { ...asMeant(said, said.cues ?? [], expected), cues: said.cues };
      const planned = [...walkBefore(step, expected, limits), step];
      expected = planned.reduce(applyStep, expected);
      return planned;
    }),
  };
};
