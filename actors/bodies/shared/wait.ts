import { round } from '../../../guards/round.js';
import type { Step } from '../../../guards/step.js';

const SHORTEST_S = 0.1;

/** The `remainder` of a wait. Time spent paused does not count towards it. */
export function restOfWait(
  step: Step<'wait', { duration_s: number }>,
  _before: unknown,
  _now: unknown,
  ranMs: number,
): Step | 'done' {
  const duration_s = round(step.params.duration_s - ranMs / 1_000, 1);
  return duration_s < SHORTEST_S ? 'done' : { ...step, params: { duration_s } };
}
