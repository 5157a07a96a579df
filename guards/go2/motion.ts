import { advance, BEARINGS, normaliseAngle, offsetFrom, rotate, type Pose } from '../geometry/pose.js';
import { round } from '../round.js';
import { isSportAction, SPORT_ACTIONS, type Go2Step, type Move } from './actions.js';
import type { Go2State } from './state.js';

/** More than the trunk can twist. */
const MOST_DRIFT_DEG = 40;
const MOST_DRIFT_CM = 25;

const SIDEWAYS = { slow: 15, normal: 25, fast: 40 };
const TURNING = { slow: 30, normal: 45, fast: 90 };

/** Centimetres or degrees a second, all far below what the robot can do. */
const PACES = {
  forward: { slow: 20, normal: 40, fast: 80 },
  backward: { slow: 20, normal: 30, fast: 50 },
  left: SIDEWAYS,
  right: SIDEWAYS,
  turn_left: TURNING,
  turn_right: TURNING,
};

export const isTurn = (direction: Move['direction']): direction is 'turn_left' | 'turn_right' =>
  direction === 'turn_left' || direction === 'turn_right';

export const paceOf = ({ direction, speed = 'normal' }: Move): number => PACES[direction][speed];

/** How far a move goes: in centimetres, or in degrees for a turn. */
export const extentOf = (move: Move): number =>
  move.distance_cm ?? move.angle_deg ?? (move.duration_s ?? 0) * paceOf(move);

export const distanceOf = (step: Go2Step): number =>
  step.action === 'move' && !isTurn(step.params.direction) ? extentOf(step.params) : 0;

export function secondsOf(step: Go2Step): number {
  if (step.action === 'wait') return step.params.duration_s;
  if (step.action === 'move') return extentOf(step.params) / paceOf(step.params);
  return isSportAction(step.action) ? SPORT_ACTIONS[step.action].seconds : 0;
}

export function poseAfter(pose: Pose, step: Go2Step): Pose {
  if (step.action !== 'move') return pose;
  const { direction } = step.params;
  const extent = extentOf(step.params);
  if (isTurn(direction)) return rotate(pose, direction === 'turn_left' ? extent : -extent);
  return advance(pose, extent, BEARINGS[direction]);
}

type Whereabouts = Pick<Go2State, 'pose' | 'turned_deg'>;

/** How much of a move lies between two states. Negative if the robot went the other way. */
export function covered({ direction }: Move, before: Whereabouts, now: Whereabouts): number | undefined {
  if (!before.pose || !now.pose) return undefined;
  if (isTurn(direction)) {
    if (before.turned_deg === null || now.turned_deg === null) return undefined;
    return (now.turned_deg - before.turned_deg) * (direction === 'turn_left' ? 1 : -1);
  }
  // The heading is the trunk's, which may be twisted away from the feet, so it gives only the sign.
  const { along, left } = offsetFrom(before.pose, now.pose, BEARINGS[direction]);
  return Math.sign(along) * Math.hypot(along, left);
}

/** Whether the robot was steered or carried off a walk's line, so that the rest of it would lead somewhere else. */
function hasStrayed({ direction }: Move, { pose: start }: Whereabouts, { pose }: Whereabouts): boolean {
  if (isTurn(direction) || !start || !pose) return false;
  const { along, left } = offsetFrom(start, pose, BEARINGS[direction]);
  const turned = Math.abs(normaliseAngle(pose.heading_deg - start.heading_deg));
  return turned > MOST_DRIFT_DEG || Math.abs(left) - along > MOST_DRIFT_CM;
}

/** What is left of a move that was cut short, in the unit that it was given in. */
export function restOf(move: Move, before: Whereabouts, now: Whereabouts): Go2Step | 'done' | undefined {
  const done = covered(move, before, now);
  if (done === undefined || hasStrayed(move, before, now)) return undefined;
  const left = extentOf(move) - Math.max(0, done);
  if (left < 2) return 'done';
  const rest =
    move.duration_s === undefined
      ? { [isTurn(move.direction) ? 'angle_deg' : 'distance_cm']: round(left, 0) }
      : { duration_s: Math.max(0.1, round(left / paceOf(move), 1)) };
  return { action: 'move', params: { ...move, ...rest } };
}
