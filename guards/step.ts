import * as z from 'zod';

export type Params = Record<string, unknown>;

/** One thing for a body to do. `target` is an id, never a name; `inserted` marks a step that the planner added. */
export interface Step<Action extends string = string, P = Params> {
  action: Action;
  target?: string;
  params: P;
  inserted?: boolean;
}

/** A step inside the engine, where it still carries the cues of the words that asked for it. */
export type CuedStep<S = Step> = S & {
  cues?: readonly string[];
  /** The index of the requested step that it was made from. The engine sets it, and a planner passes it on. */
  origin?: number;
  /** In a plan tree, the number of the run of steps that it belongs to. The engine sets it. */
  part?: number;
  /** What it needs to itself, if not the whole body. The engine sets it. */
  uses?: readonly string[];
};

/** Stands where a secret was. */
export const REDACTED = '[redacted]';

/** Starts the cue of a step whose secret arguments have been set aside. No template can give such a cue. */
export const SECRET_CUE = 'secret ';

/** Marks the turns and moves of a route, whose `distance_cm` add up to its length. No template can give such a cue. */
export const LEG_CUE = 'route leg';

export const secretCueOf = ({ cues }: CuedStep): string | undefined => cues?.find((cue) => cue.startsWith(SECRET_CUE));

export const stepSchema = z.object({
  action: z.string(),
  target: z.string().optional(),
  params: z.record(z.string(), z.unknown()),
  inserted: z.boolean().optional(),
});

export function withoutCues({ cues: _cues, origin: _origin, uses: _uses, part: _part, ...step }: CuedStep): Step {
  return step;
}

/** A body at rest still drifts a little by its own odometry, and with it the figures of a route. */
const DRIFT: Readonly<Record<string, number>> = { cm: 2, deg: 1 };

function sameValue(name: string, one: unknown, other: unknown): boolean {
  if (typeof one !== 'number' || typeof other !== 'number') return JSON.stringify(one) === JSON.stringify(other);
  return Math.abs(one - other) <= (DRIFT[name.slice(name.lastIndexOf('_') + 1)] ?? 0);
}

const sameStep = (one: Step, other: Step | undefined): boolean =>
  one.action === other?.action &&
  one.target === other.target &&
  Object.keys({ ...one.params, ...other.params }).every((name) =>
    sameValue(name, one.params[name], other.params[name]),
  );

/** Whether two plans do the same, but for the drift of a body at rest. */
export const sameSteps = (one: readonly Step[], other: readonly Step[]): boolean =>
  one.length === other.length && one.every((step, index) => sameStep(step, other[index]));
