import { distanceToContact, distanceToNearest, distanceToWall, type Disc } from '../geometry/discs.js';
import { distanceAt, distanceThrough } from '../geometry/distance-field.js';
import { BEARINGS, DIRECTIONS, distanceBetween, ORIGIN, type Point } from '../geometry/pose.js';
import { round } from '../round.js';
import { NEAR_CM, USUAL_RADIUS_CM } from './limits.js';
import type { CartState } from './state.js';
import type { Look } from './steps.js';

const EFFORT_PER_MAP_LOOK = 200;

export const radiusOf = (state: CartState): number => state.radius_cm ?? USUAL_RADIUS_CM;

export function enclosureOf(state: CartState): Disc | undefined {
  if (state.enclosure || state.clearance_cm === undefined) return state.enclosure;
  const { x_cm, y_cm } = state.pose ?? ORIGIN;
  return { x_cm, y_cm, radius_cm: state.clearance_cm + radiusOf(state) };
}

/** The effort of one clearance or prediction, each of which goes through every obstacle. */
export const effortToLook = (state: CartState): number =>
  (state.map ? EFFORT_PER_MAP_LOOK : 10) + (state.obstacles?.length ?? 0);

export const isOffTheFloor = ({ map }: CartState, point: Point): boolean =>
  map !== undefined && distanceAt(map.walls(), point) <= 0;

/** The free distance all round that the cart would have at a point. Negative where it does not fit. */
function roomAt(state: CartState, point: Point): number {
  const wall = enclosureOf(state);
  const toWall = wall ? wall.radius_cm - distanceBetween(point, wall) : Infinity;
  const onMap = state.map ? distanceAt(state.map.walls(), point) : Infinity;
  return Math.min(toWall, onMap, distanceToNearest(point, state.obstacles ?? [])) - radiusOf(state);
}

/** How far it is to the nearest thing known to be in the way. Infinite when there is none, which is not "seen clear". */
export function clearance(state: CartState, look: Look): number {
  const { pose, map, obstacles = [] } = state;
  if (!pose) return state.clearance_cm ?? Infinity;
  if (look === 'around') return round(Math.max(0, roomAt(state, pose)));
  const wall = enclosureOf(state);
  const toWall = wall ? distanceToWall(pose, BEARINGS[look], radiusOf(state), wall) : Infinity;
  const onMap = map ? distanceThrough(map.walls(), pose, BEARINGS[look], radiusOf(state)) : Infinity;
  return round(Math.min(toWall, onMap, distanceToContact(pose, BEARINGS[look], radiusOf(state), obstacles)));
}

/** Few sensors see behind the cart, so for a turn any direction will do. */
export function canSee(state: CartState, look: Look): boolean {
  const hasReadings = state.clearance_cm !== undefined || Boolean(state.pose && state.obstacles);
  const directions = look === 'around' ? DIRECTIONS : [look];
  return state.sensing === true && hasReadings && directions.some((direction) => !state.blind?.includes(direction));
}

export const callsForSlow = (state: CartState): boolean =>
  state.people_nearby === true || clearance(state, 'around') < NEAR_CM;
