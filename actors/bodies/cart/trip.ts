import { isOffTheFloor } from '../../../guards/cart/clearance.js';
import { CLOSEST_CM } from '../../../guards/cart/limits.js';
import { arriveAt, poseAfter } from '../../../guards/cart/predict.js';
import type { CartState } from '../../../guards/cart/state.js';
import {
  isMovement,
  pointOf,
  totalDistance,
  type CartRequest,
  type GoTo,
  type PlannedStep,
} from '../../../guards/cart/steps.js';
import { pointNote, zoneAt, zonesOf, type Zone } from '../../../guards/cart/zones.js';
import type { Effort } from '../../../guards/effort.js';
import { distanceBetween, type Point, type Pose } from '../../../guards/geometry/pose.js';
import type { Work } from '../../../guards/interruptible.js';
import type { Note, NoteValue } from '../../../guards/note.js';
import { round } from '../../../guards/round.js';
import { block, warn, type Concern } from '../../../guards/rule.js';
import { LEG_CUE, type CuedStep } from '../../../guards/step.js';
import { routeTo } from './route.js';

export interface Resolved {
  steps: PlannedStep[];
  concerns?: Concern[];
  assumptions?: Note[];
  /** How far the steps go, where they do not say so themselves. */
  estimatedCm?: number;
}

interface Stop {
  point: Point;
  target?: string;
}

type Placed = CartState & { pose: Pose };

/** The cue of the steps that lead to a trip's `via`. */
const BEFORE_VIA = 'before_via';

/** A trip that is planned again does not go back to a place that it has passed. */
export function withoutPassedVia(
  request: CuedStep<CartRequest>,
  left: readonly CuedStep<CartRequest>[],
): CuedStep<CartRequest> {
  if (request.action !== 'go_to') return request;
  const own = left.filter(({ origin }) => origin === request.origin);
  if (own.some(({ cues }) => cues?.includes(BEFORE_VIA))) return request;
  const { via: _passed, ...params } = request.params;
  return own.some(isMovement) ? { ...request, params } : request;
}

export const placeOf = (step: GoTo): NoteValue => {
  const point = step.target === undefined && pointOf(step);
  return point ? pointNote(point) : { target: step.target ?? '' };
};

const nameOf = ({ point, target }: Stop): NoteValue => (target === undefined ? pointNote(point) : { target });
const refusal = (concern: Concern): Resolved => ({ steps: [], concerns: [concern] });

/** The steps of a `go_to`: a route to each of its stops or, for a driver that navigates, a goal. */
export function* planTrip(request: GoTo, start: Placed, effort: Effort): Work<Resolved> {
  const { via, avoid } = request.params;
  const stopAt = (target: string | undefined): Stop | undefined => {
    const landmark = start.landmarks?.find(({ id }) => id === target);
    return landmark && { point: { x_cm: landmark.x_cm, y_cm: landmark.y_cm }, target };
  };
  const unknown = [request.target, via, avoid].find((id) => id !== undefined && !stopAt(id));
  if (unknown !== undefined) return refusal(block('no_such_target', { id: unknown }));

  const point = pointOf(request);
  const stops = [stopAt(via), stopAt(request.target) ?? (point && { point })].filter((stop) => stop !== undefined);
  const zones = zonesOf(start, avoid === undefined ? [] : [avoid]);
  const trip: Required<Resolved> = { steps: [], concerns: [], assumptions: [], estimatedCm: 0 };
  let state = start;
  for (const stop of stops) {
    const zone = zoneAt(zones, stop.point);
    if (zone) return refusal(block('place_in_zone', { place: nameOf(stop), zone: zone.nameAt(stop.point) }));
    const leg = yield* (state.navigates ? goalAt : driveTo)(stop, request, state, zones, effort);
    if (!leg)
      return refusal(block(isOffTheFloor(state, stop.point) ? 'not_free' : 'no_route', { place: nameOf(stop) }));
    const cues = stop === stops.at(-1) ? [LEG_CUE] : [LEG_CUE, BEFORE_VIA];
    trip.steps.push(...leg.steps.map((step) => ({ ...step, cues })));
    trip.concerns.push(...(leg.concerns ?? []));
    trip.assumptions.push(...(leg.assumptions ?? []));
    trip.estimatedCm += leg.estimatedCm ?? 0;
    state = { ...state, pose: leg.end };
  }
  return trip;
}

/** Leaves out a closed place that the cart is already in, so that it can drive out. */
const zonesAhead = (zones: readonly Zone[], { pose }: Placed): Zone[] =>
  zones.filter((zone) => !zoneAt([zone], pose) || zone.place === undefined);

type Leg = Work<(Resolved & { end: Pose }) | undefined>;

function* driveTo(stop: Stop, { params: { speed } }: GoTo, state: Placed, zones: readonly Zone[], effort: Effort): Leg {
  const route = yield* routeTo(state, stop.point, zonesAhead(zones, state), effort);
  if (!route) return undefined;
  const { moves, shortCm, squeezes } = route;
  const place = nameOf(stop);
  const code = moves.length === 0 ? 'already_there' : shortCm > 0 ? 'route_ends_short' : 'route_taken';
  return {
    steps: moves.map((move) => ({ ...move, params: { ...move.params, ...(speed && { speed }) } }) as PlannedStep),
    concerns: squeezes ? [warn('narrow_way', 'high', { place, room_cm: CLOSEST_CM })] : [],
    assumptions: [{ code, values: { place, distance_cm: round(totalDistance(moves), 0), short_cm: shortCm } }],
    end: moves.reduce((pose, move) => poseAfter(pose, move), state.pose),
  };
}

/** With a map, a route shows that there is one, and how long it is. What the scan shows is left to the navigator. */
function* goalAt(stop: Stop, { params }: GoTo, state: Placed, zones: readonly Zone[], effort: Effort): Leg {
  const route = yield* routeTo({ ...state, obstacles: [] }, stop.point, zonesAhead(zones, state), effort);
  if (!route) return undefined;
  const { point, target } = stop;
  const { avoid, speed } = params;
  const estimatedCm = Math.max(totalDistance(route.moves), distanceBetween(state.pose, point));
  const goal: GoTo = { action: 'go_to', params: { ...point, ...(avoid && { avoid }), ...(speed && { speed }) } };
  return {
    steps: [target === undefined ? goal : { ...goal, target }],
    assumptions: [{ code: 'route_by_nav2', values: { place: nameOf(stop), distance_cm: round(estimatedCm, 0) } }],
    estimatedCm,
    end: arriveAt(state.pose, point),
  };
}
