import * as z from 'zod';
import { fieldsOf } from '../untrusted.js';
import { PLAN_RANGES } from './limits.js';
import { isMovement, isTranslation, isTurn, speedSchema } from './steps.js';

const text = z.string('must be a string');
const filled = text.regex(/\S/, 'must not be blank');
const texts = z.array(text, 'must be a list of strings');
const object = <Shape extends z.ZodRawShape>(shape: Shape) => z.looseObject(shape, 'must be an object');

const ACTIONS = [...(Object.keys(PLAN_RANGES) as (keyof typeof PLAN_RANGES)[]), 'stop'] as const;

const stepSchema = object({
  seq: z.number('must be a number'),
  action: z.enum(ACTIONS, `must be one of ${ACTIONS.join(', ')}`),
  reason: filled,
});

const planSchema = object({
  plan_version: z.literal('1.0', 'must be "1.0"'),
  status: z.enum(
    ['ready', 'needs_confirmation', 'emergency_stop'],
    'must be ready, needs_confirmation or emergency_stop',
  ),
  request: object({ original: text.min(1, 'must not be empty'), normalized_goal: filled }),
  assumptions: texts,
  steps: z.array(stepSchema, 'must be a list').min(1, 'must not be empty'),
  safety: object({
    obstacle_check: z.boolean('must be true or false'),
    final_stop: z.literal(true, 'must be true'),
    notes: texts,
  }),
});

/** The format that cart controllers read. Fields beyond these are allowed. */
export type CartPlan = z.infer<typeof planSchema>;

type LooseStep = Record<string, unknown> & { action: string };

const spelled = (path: readonly PropertyKey[]): string => path.join('.').replaceAll(/\.(\d+)/g, '[$1]');

/** Everything that keeps a value from being a plan 1.0, one line each. None for a valid plan. */
export function validatePlan(plan: unknown): string[] {
  const shapeErrors = (planSchema.safeParse(plan).error?.issues ?? []).map(
    ({ path, message }) => `${spelled(path) || 'the plan'} ${message}`,
  );
  const { status, steps: given, safety } = fieldsOf(plan);
  const steps = (Array.isArray(given) ? given : []).map(fieldsOf).map((step) => ({
    ...step,
    action: typeof step.action === 'string' ? step.action : '',
  }));
  const errors = [...shapeErrors, ...steps.flatMap(fieldErrors), ...orderErrors(steps)];

  if (status === 'emergency_stop') {
    if (steps.length > 1) errors.push('an emergency plan must be exactly one stop');
  } else if (fieldsOf(safety).obstacle_check === false) {
    errors.push('safety.obstacle_check must be true, except in an emergency plan');
  }
  return errors;
}

function fieldErrors(step: LooseStep, index: number): string[] {
  const errors = [];
  if (typeof step.seq === 'number' && step.seq !== index + 1) errors.push(`seq must be ${index + 1}`);
  if (Object.hasOwn(PLAN_RANGES, step.action)) {
    const { field, min, max } = PLAN_RANGES[step.action as keyof typeof PLAN_RANGES];
    if (!z.number().min(min).max(max).safeParse(step[field]).success) {
      errors.push(`${field} must be a number from ${min} to ${max}`);
    }
  }
  if (isMovement(step) && !speedSchema.safeParse(step.speed).success) errors.push('speed must be slow or medium');
  return errors.map((error) => `steps[${index}].${error}`);
}

function orderErrors(steps: readonly LooseStep[]): string[] {
  const errors = [];
  let previous: LooseStep | undefined;
  let hasSensed = false;
  for (const [index, step] of steps.entries()) {
    const isLast = index === steps.length - 1;
    if (isLast && step.action !== 'stop') errors.push('the last step must be stop');
    if (!isLast && step.action === 'stop') errors.push(`steps[${index}] is a stop, which may only come last`);
    if (step.action === 'sense') hasSensed = true;
    if (!isMovement(step)) continue;
    const why = hasSensed ? undefined : whySense(previous, step);
    if (why) errors.push(`steps[${index}] needs a sense before it: ${why}`);
    [previous, hasSensed] = [step, false];
  }
  return errors;
}

function whySense(previous: LooseStep | undefined, step: LooseStep): string | undefined {
  if (!previous) return 'it is the first movement';
  if (isTurn(previous) && isTranslation(step)) return 'it follows a turn';
  const angles = [previous.angle_deg, step.angle_deg].map((angle) => (typeof angle === 'number' ? angle : 0));
  const wouldFitOneTurn = isTurn(step) && angles.reduce((a, b) => a + b) <= PLAN_RANGES.turn_left.max;
  return previous.action === step.action && !wouldFitOneTurn ? 'it is a further segment of one movement' : undefined;
}
