import { canSee, clearance, effortToLook, enclosureOf, radiusOf } from '../../../guards/cart/clearance.js';
import { CLOSEST_CM, MARGIN_CM } from '../../../guards/cart/limits.js';
import { poseAfter } from '../../../guards/cart/predict.js';
import { waysToMove } from '../../../guards/cart/rules.js';
import type { CartState } from '../../../guards/cart/state.js';
import { MOVES, type Movement, type Translation } from '../../../guards/cart/steps.js';
import type { Zone } from '../../../guards/cart/zones.js';
import type { Effort } from '../../../guards/effort.js';
import { DiscIndex } from '../../../guards/geometry/disc-index.js';
import { distanceAt, distanceThrough, type DistanceField } from '../../../guards/geometry/distance-field.js';
import type { Margins } from '../../../guards/geometry/free-space.js';
import { advance, BEARINGS, distanceBetween, headingTo, type Point, type Pose } from '../../../guards/geometry/pose.js';
import { findRoute, routeLength } from '../../../guards/geometry/route.js';
import type { Work } from '../../../guards/interruptible.js';
import { round } from '../../../guards/round.js';
import { CLOSE_ENOUGH_CM, legsThrough } from './legs.js';

/** A little over the margin, so that a route still passes the rules once its steps are rounded. */
const TURNING_ROOM_CM = MARGIN_CM + 2;
const STAND_OFFS_CM = [5, 10, 15, 20, 30, 45];
const COMPASS = Array.from({ length: 16 }, (_, index) => index * 22.5);
const WAYS_OUT_CM = [5, 10, 15, 20, 30, 50, 80, 120, 180, 300];

type Search = Margins & { weight: number };

/** A quick, inexact search is enough: a route that is far from straight is compared with those of the next two. */
const ROOMY: Search = { leastCm: CLOSEST_CM, comfortCm: 36, weight: 1.2 };
const CLOSE: Search = { leastCm: CLOSEST_CM, comfortCm: 16, weight: 1.04 };
const SQUEEZING: Search = { leastCm: 3, comfortCm: 11, weight: 1.04 };
/** For when `ROOMY` finds nothing. It keeps room to turn everywhere, so it has no bend that the cart cannot get round. */
const WIDE: Search = { ...ROOMY, leastCm: TURNING_ROOM_CM };
const [CLOSE_FACTOR, SQUEEZING_FACTOR] = [1.05, 1.09];
const NEARLY_STRAIGHT = 1.09;
const GRAIN_CM = 4;
/** Further than any plan may go, so that a long route is refused for its length and not as missing. */
const LONGEST_CM = 200_000;
/** For one route: a few seconds of work. */
const MOST_EFFORT = 250_000_000;

interface Route {
  moves: Movement[];
  /** How far short of the place they must end. */
  shortCm: number;
  /** It takes a gap that leaves less than the usual room. */
  squeezes: boolean;
}

/** What one route is searched in. */
interface Floor {
  state: CartState;
  /** To whatever is in the way, from the cart's centre. */
  things: DistanceField;
  effort: Effort;
}

const roomAt = ({ state, things }: Floor, point: Point): number => distanceAt(things, point) - radiusOf(state);

/** Turns and forward moves that reach a place, round the map's walls, the known obstacles and the zones. */
export function* routeTo(
  state: CartState & { pose: Pose },
  place: Point,
  zones: readonly Zone[],
  effort: Effort,
): Work<Route | undefined> {
  const floor = { state, things: yield* distanceToThings(state, zones, effort), effort };
  const end = yield* stoppingPointFor(floor, place);
  if (!end) return undefined;
  const shortCm = round(distanceBetween(end, place), 0);
  if (distanceBetween(state.pose, end) <= CLOSE_ENOUGH_CM) return { moves: [], shortCm, squeezes: false };

  const first = clearance(state, 'around') < MARGIN_CM ? yield* wayToTurn(floor, state.pose, end) : undefined;
  const start = first ? poseAfter(state.pose, first) : state.pose;
  const { corners, squeezes = false } = yield* roomiestShortRoute(floor, start, end);
  return corners && { moves: [...(first ? [first] : []), ...legsThrough(start, corners)], shortCm, squeezes };
}

function* distanceToThings(state: CartState, zones: readonly Zone[], effort: Effort): Work<DistanceField> {
  const { map, obstacles = [] } = state;
  const wall = enclosureOf(state);
  const fields = zones.map(({ field }) => field);
  if (map) fields.push(map.walls());
  if (wall) fields.push((x, y) => wall.radius_cm - Math.hypot(x - wall.x_cm, y - wall.y_cm));
  if (obstacles.length > 0) fields.push((yield* DiscIndex.of(obstacles, effort)).field());
  return (x, y) => {
    let nearest = Infinity;
    for (const field of fields) nearest = Math.min(nearest, field(x, y));
    return nearest;
  };
}

/** The route with the most room, of those that are not much longer than the shortest. */
function* roomiestShortRoute(floor: Floor, from: Point, to: Point): Work<{ corners?: Point[]; squeezes?: boolean }> {
  const { state, things, effort } = floor;
  const radius = radiusOf(state);
  const room: DistanceField = (x, y) => things(x, y) - radius;
  const common = { from, to, room, grainCm: GRAIN_CM, effort, giveUpAt: effort.spent + MOST_EFFORT };
  const allowsLeg = (start: Point, end: Point): boolean => leavesMargin(floor, start, end);
  function* search(kind: Search, longestCm: number): Work<Point[] | undefined> {
    const corners = yield* findRoute({ ...common, ...kind, longestCm, allowsLeg });
    return corners && routeLength(from, corners) <= longestCm ? corners : undefined;
  }

  /** Less room is accepted only for a route that is shorter by this factor. */
  function* shorterThan(known: Point[] | undefined, factor: number, kind: Search): Work<Point[] | undefined> {
    const longestCm = known ? routeLength(from, known) / factor : LONGEST_CM;
    const isShortEnough = known && routeLength(from, known) <= NEARLY_STRAIGHT * distanceBetween(from, to);
    return isShortEnough ? undefined : yield* search(kind, longestCm);
  }

  const roomy = yield* search(ROOMY, Math.max(LONGEST_CM, distanceBetween(from, to)));
  const usual = roomy ? ((yield* shorterThan(roomy, CLOSE_FACTOR, CLOSE)) ?? roomy) : yield* search(WIDE, LONGEST_CM);
  const tight = yield* shorterThan(usual, SQUEEZING_FACTOR, SQUEEZING);
  return { corners: tight ?? usual, squeezes: tight !== undefined };
}

/** Every move must end with its margin free ahead of it. */
function leavesMargin({ state, things }: Floor, from: Point, to: Point): boolean {
  const arrived = { ...to, heading_deg: headingTo(from, to) };
  return distanceThrough(things, arrived, 0, radiusOf(state), TURNING_ROOM_CM - 0.5) >= TURNING_ROOM_CM - 0.5;
}

/** The place itself or, where the cart could not turn, the nearest spot in plain sight of it. */
function* stoppingPointFor(floor: Floor, place: Point): Work<Point | undefined> {
  const { things, effort } = floor;
  if (distanceAt(things, place) <= 0) return undefined;
  if (roomAt(floor, place) >= TURNING_ROOM_CM) return place;
  for (const cm of STAND_OFFS_CM) {
    const spot = COMPASS.map((heading_deg) => advance({ ...place, heading_deg }, cm))
      .filter((each) => roomAt(floor, each) >= TURNING_ROOM_CM)
      .find((each) => distanceThrough(things, each, 180, 0, cm - 1) >= cm - 1);
    if (spot) return { x_cm: spot.x_cm, y_cm: spot.y_cm };
    if (effort.shouldYieldAfter(0)) yield;
  }
  return undefined;
}

/** The straight move to a spot with room to turn that takes the cart least out of its way. */
function* wayToTurn(floor: Floor, pose: Pose, goal: Point): Work<Translation | undefined> {
  const { state, things, effort } = floor;
  const ways: { move: Translation; costCm: number }[] = [];
  for (const direction of waysToMove(state).filter((each) => canSee(state, each))) {
    const bearing = BEARINGS[direction];
    const free = distanceThrough(things, pose, bearing, radiusOf(state), Math.max(...WAYS_OUT_CM) + TURNING_ROOM_CM);
    const distance_cm = WAYS_OUT_CM.filter((cm) => cm + TURNING_ROOM_CM <= free).find(
      (cm) => roomAt(floor, advance(pose, cm, bearing)) >= TURNING_ROOM_CM,
    );
    if (effort.shouldYieldAfter(effortToLook(state))) yield;
    if (!distance_cm) continue;
    const costCm = distance_cm + distanceBetween(advance(pose, distance_cm, bearing), goal);
    ways.push({ move: { action: MOVES[direction], params: { distance_cm } }, costCm });
  }
  return ways.sort((a, b) => a.costCm - b.costCm)[0]?.move;
}
