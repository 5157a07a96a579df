import * as z from 'zod';
import { DIRECTIONS, type Direction } from '../geometry/pose.js';
import type { Step } from '../step.js';
import { CLOSEST_CM, MARGIN_CM, PLAN_RANGES } from './limits.js';

export const speedSchema = z.enum(['slow', 'medium']);
export const lookSchema = z.enum([...DIRECTIONS, 'around']);
/** Where a sense looks. */
export type Look = z.infer<typeof lookSchema>;

// These admit what people ask for. The planner then cuts it down to the ranges of plan 1.0.
const speed = speedSchema.optional();
const duration_s = z.number().min(PLAN_RANGES.wait.min).max(600);
const until_clearance_cm = z
  .number()
  .min(CLOSEST_CM)
  .max(500)
  .optional()
  .describe('End early, and without failing, when the free distance ahead falls to this');

export const translationParams = z.strictObject({ distance_cm: z.number().min(1), speed, until_clearance_cm });
export const turnParams = z.strictObject({ angle_deg: z.number().min(1).max(3_600), speed });
export const timedParams = z.strictObject({ direction: z.enum(DIRECTIONS), duration_s, speed });
export const landmarkParams = z.strictObject({ speed });
export const waitParams = z.strictObject({ duration_s });
export const senseParams = z.strictObject({
  clearance_required_cm: z.number().min(PLAN_RANGES.sense.min).max(PLAN_RANGES.sense.max).optional(),
  direction: lookSchema.optional(),
  until_clearance_cm,
});

export const MOVES = {
  forward: 'move_forward',
  backward: 'move_backward',
  left: 'strafe_left',
  right: 'strafe_right',
} as const;

export type Translation = Step<(typeof MOVES)[Direction], z.infer<typeof translationParams>>;
export type Turn = Step<'turn_left' | 'turn_right', z.infer<typeof turnParams>>;
export type Movement = Translation | Turn;
export type Sense = Step<'sense', z.infer<typeof senseParams>>;
export type Wait = Step<'wait', z.infer<typeof waitParams>>;

/** A step of plan 1.0, and all that a driver is ever sent. */
export type CartStep = Movement | Sense | Wait | Step<'stop'>;

/** What may be asked for. The planner turns the last three into plain movements. */
export type CartRequest =
  | CartStep
  | Step<'move_for', z.infer<typeof timedParams>>
  | Step<'go_to', z.infer<typeof landmarkParams>>
  | Step<'face', z.infer<typeof landmarkParams>>;

const TRAVEL = {
  move_forward: 'forward',
  move_backward: 'backward',
  strafe_left: 'left',
  strafe_right: 'right',
} as const;

export const isTranslation = (step: { action: string }): step is Translation => Object.hasOwn(TRAVEL, step.action);
export const isTurn = (step: { action: string }): step is Turn => ['turn_left', 'turn_right'].includes(step.action);
export const isMovement = (step: { action: string }): step is Movement => isTranslation(step) || isTurn(step);

export const directionOf = (step: Translation): Direction => TRAVEL[step.action];
export const turnSign = (step: Turn): number => (step.action === 'turn_left' ? 1 : -1);

export const totalDistance = (steps: readonly CartRequest[]): number =>
  steps.filter(isTranslation).reduce((total, step) => total + step.params.distance_cm, 0);

/** Whether a step is a further segment of the same "until" as the one before. */
export const continuesUntil = (step: Translation, previous: Movement | undefined): boolean =>
  step.params.until_clearance_cm !== undefined &&
  previous?.action === step.action &&
  previous.params.until_clearance_cm === step.params.until_clearance_cm;

/** Where a step needs free room, and how much. */
export function roomNeeded(step: Movement | Sense): { direction: Look; clearance_required_cm: number } {
  if (isTurn(step)) return { direction: 'around', clearance_required_cm: MARGIN_CM };
  if (isTranslation(step)) {
    return { direction: directionOf(step), clearance_required_cm: Math.ceil(step.params.distance_cm) + MARGIN_CM };
  }
  const { direction = 'forward', clearance_required_cm = MARGIN_CM } = step.params;
  return { direction, clearance_required_cm };
}
