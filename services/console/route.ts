import { actionOf, type Body } from '../../actors/body/define.js';
import { poseSchema, type Pose } from '../../guards/geometry/pose.js';
import { isRecord } from '../../guards/plain-data.js';
import type { Step } from '../../guards/step.js';

export const poseIn = (state: unknown): Pose | undefined =>
  isRecord(state) && state.pose ? poseSchema.safeParse(state.pose).data : undefined;

/** The poses that a plan would pass through, by the same predictions that it was checked against. */
export function routeOf(body: Body | undefined, start: unknown, steps: Step[]): Pose[] {
  if (!body || !poseIn(start) || steps.length === 0) return [];
  const states = [start];
  try {
    for (const step of steps) states.push(actionOf(body, step.action)?.predict?.(states.at(-1), step) ?? states.at(-1));
  } catch {
    // A refused plan may be malformed. It is drawn as far as it makes sense.
  }
  return states.flatMap((state) => poseIn(state) ?? []);
}
