import * as z from 'zod';
import type { Rule } from '../rule.js';
import type { GameContext } from './state.js';
import type { CargoStep } from './steps.js';

export const cargoLimitsSchema = z.strictObject({
  /** Walk to what is out of reach, where the command would otherwise be refused. */
  approach: z.boolean().default(false),
  /** Metres, for an object with no `interact_range` of its own. */
  interactRange: z.number().positive().default(2),
  /** How many metres the simulated Jack sees when he looks around. */
  nearbyRadius: z.number().positive().default(10),
  /** How many `recent_actions` the simulator keeps. */
  recentActions: z.number().int().min(1).max(1000).default(5),
});
export type CargoLimits = z.output<typeof cargoLimitsSchema>;

export type CargoRule = Rule<GameContext, CargoStep, CargoLimits>;
