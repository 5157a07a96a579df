import { clearance, radiusOf, roomAt } from '../../../guards/cart/clearance.js';
import { CLOSEST_CM, MARGIN_CM } from '../../../guards/cart/limits.js';
import { poseAfter, predict } from '../../../guards/cart/predict.js';
import { wayOut } from '../../../guards/cart/rules.js';
import type { CartState } from '../../../guards/cart/state.js';
import type { Movement, Translation, Turn } from '../../../guards/cart/steps.js';
import { distanceToSegment } from '../../../guards/geometry/discs.js';
import {
  advance,
  distanceBetween,
  headingTo,
  normaliseAngle,
  offsetFrom,
  type Point,
  type Pose,
} from '../../../guards/geometry/pose.js';
import { findRoute } from '../../../guards/geometry/route.js';
import { round } from '../../../guards/round.js';

/** A little over the margin, so that a route still passes the rules once its steps are rounded. */
const CORNER_ROOM_CM = MARGIN_CM + 4;
const CLOSE_ENOUGH_CM = 2;
const STAND_OFFS_CM = [15, 30, 45];
const COMPASS = Array.from({ length: 16 }, (_, index) => index * 22.5);

/** The turn that faces a point: none if it is less than the smallest that a plan can hold. */
export function turnTowards(pose: Pose, point: Point): Turn[] {
  const angle = round(normaliseAngle(headingTo(pose, point) - pose.heading_deg));
  if (Math.abs(angle) < 1 || distanceBetween(pose, point) <= CLOSE_ENOUGH_CM) return [];
  return [{ action: angle > 0 ? 'turn_left' : 'turn_right', params: { angle_deg: Math.abs(angle) } }];
}

/** Turns and forward moves that reach a place round the known obstacles, and how far short of it they must end. */
export function routeTo(state: CartState, place: Point): { moves: Movement[]; shortCm: number } | undefined {
  const berth = berthAt(state, place);
  if (!berth || !state.pose) return undefined;
  const shortCm = round(distanceBetween(berth, place), 0);
  if (distanceBetween(state.pose, berth) <= CLOSE_ENOUGH_CM) return { moves: [], shortCm };

  const moves: Movement[] = clearance(state, 'around') < MARGIN_CM ? wayOut(state) : [];
  let pose = moves.reduce(predict, state).pose ?? state.pose;
  const corners = findRoute({
    from: pose,
    to: berth,
    discs: state.obstacles ?? [],
    passCm: radiusOf(state) + CLOSEST_CM,
    cornerCm: radiusOf(state) + CORNER_ROOM_CM + 1,
    allows: (corner) => roomAt(state, corner) >= CORNER_ROOM_CM,
  });
  for (const corner of corners ?? []) {
    for (const move of legTo(pose, corner)) {
      moves.push(move);
      pose = poseAfter(pose, move);
    }
  }
  return corners && { moves, shortCm };
}

/** The place itself or, where the cart would not fit, the nearest spot in plain sight of it. */
function berthAt(state: CartState, place: Point): Point | undefined {
  const spots = STAND_OFFS_CM.flatMap((cm) => COMPASS.map((heading_deg) => advance({ ...place, heading_deg }, cm)));
  const seesPlace = (spot: Point): boolean =>
    (state.obstacles ?? []).every((disc) => distanceToSegment(disc, spot, place) >= disc.radius_cm);
  if (roomAt(state, place) + radiusOf(state) < 0) return undefined;
  return [place, ...spots].find((spot) => roomAt(state, spot) >= CORNER_ROOM_CM && seesPlace(spot));
}

/** An aim that is out by less than a degree cannot be put right at once. Halfway there, it is out by twice as much. */
function legTo(start: Pose, point: Point, halvings = 8): Movement[] {
  if (distanceBetween(start, point) <= CLOSE_ENOUGH_CM) return [];
  const turns = turnTowards(start, point);
  const aimed = turns.reduce((pose, turn) => poseAfter(pose, turn), start);
  const { along, left } = offsetFrom(aimed, point);
  const hits = Math.abs(left) <= CLOSE_ENOUGH_CM || halvings === 0;
  const move: Translation = { action: 'move_forward', params: { distance_cm: round(hits ? along : along / 2, 1) } };
  return [...turns, move, ...(hits ? [] : legTo(poseAfter(aimed, move), point, halvings - 1))];
}
