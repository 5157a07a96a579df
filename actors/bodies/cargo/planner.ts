import { isInReach } from '../../../guards/cargo/areas.js';
import { applyStep } from '../../../guards/cargo/effects.js';
import type { CargoLimits } from '../../../guards/cargo/limits.js';
import { asMeant } from '../../../guards/cargo/meaning.js';
import type { GameContext } from '../../../guards/cargo/state.js';
import { goTo, handle, isDrop, isWork, type CargoStep } from '../../../guards/cargo/steps.js';
import { carriedItem, objectOf } from '../../../guards/cargo/things.js';
import type { CuedStep } from '../../../guards/step.js';
import type { Planner } from '../../body/definition.js';
import { asAsked } from '../shared/asked.js';

/** "Go and open it" asks for the walk in so many words. The option `approach` adds it unasked. */
function walkBefore(step: CuedStep<CargoStep>, state: GameContext, limits: CargoLimits): CargoStep[] {
  const object = isWork(step) && !isDrop(step) ? objectOf(state, step.target) : undefined;
  if (!object || isInReach(state, object, limits)) return [];
  if (step.cues?.includes('go_first')) return [goTo(object.id)];
  return limits.approach ? [{ ...goTo(object.id), inserted: true }] : [];
}

/** 拿 is both "take" and "with": 拿钥匙卡开门 uses a card that Jack holds, and first picks up one that he does not. */
function unfolded(step: CuedStep<CargoStep>, state: GameContext): CuedStep<CargoStep>[] {
  if (step.action !== 'use_item' || !step.cues?.includes('take_first')) return [step];
  const { item_id } = step.params;
  return carriedItem(state, item_id) ? [step] : [{ ...handle(item_id, 'pickup'), cues: step.cues }, step];
}

/** Settles what each step means where the earlier ones leave Jack, and walks him to what is out of reach. */
export const planCargo: Planner<GameContext, CargoStep, CargoLimits> = ({ steps, state, limits }) => {
  let expected = state;
  const settle = (said: CuedStep<CargoStep>): CuedStep<CargoStep>[] => {
    const step = { ...asMeant(said, said.cues ?? [], expected), cues: said.cues };
    const planned = [...walkBefore(step, expected, limits), step];
    expected = planned.reduce(applyStep, expected);
    return planned;
  };
  const given = steps.map((step) => (step.action === 'move' ? step : asAsked(step)));
  return { steps: given.flatMap((said) => unfolded(said, expected).flatMap(settle)) };
};
