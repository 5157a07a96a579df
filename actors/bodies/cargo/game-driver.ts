import { executionResultSchema } from '../../../guards/cargo/execution-result.js';
import type { GameContext } from '../../../guards/cargo/state.js';
import type { CargoStep } from '../../../guards/cargo/steps.js';
import { StepFailedError, type Driver } from '../../body/driver.js';

type GameDriver = Driver<GameContext, CargoStep>;

const verdictSchema = executionResultSchema.pick({ success: true, reason: true });

/** A game answers a step that went wrong with `{ success: false, reason }`. That must not pass for done. */
export const heedingFailure = (game: GameDriver): GameDriver => ({
  state: () => game.state(),
  halt: (request) => game.halt(request),
  connect: game.connect?.bind(game),
  observe: game.observe?.bind(game),
  setState: game.setState?.bind(game),
  close: game.close?.bind(game),
  async perform(step, context) {
    const result = await game.perform(step, context);
    const verdict = verdictSchema.safeParse(result).data;
    if (verdict?.success === false) throw new StepFailedError('action_failed', verdict.reason ?? '');
    return result;
  },
});
