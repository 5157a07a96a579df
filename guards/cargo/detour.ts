import { distanceToSegment } from '../geometry/discs.js';
import type { Point } from '../geometry/pose.js';
import { round } from '../round.js';
import type { Position, Zone } from './state.js';

/** A zone with a place: an upright cylinder, as high and as deep as it is wide. */
export type Circle = Zone & { center: Position; radius: number };

const CORNERS = 12;
const MARGIN_M = 0.3;
/** Past this many zones in the way, the search gives up, and the walk counts as crossing them. */
const MOST_ZONES = 16;

export const distance = (a: Position, b: Position): number => Math.hypot(b[0] - a[0], b[1] - a[1], b[2] - a[2]);

const onFloor = ([x, , z]: Position): Point => ({ x_cm: x * 100, y_cm: z * 100 });

const clearance = ({ center }: Circle, from: Position, to: Position): number =>
  distanceToSegment(onFloor(center), onFloor(from), onFloor(to)) / 100;

/** Leaving a zone is not crossing it: from inside, only a line that goes deeper or ends there counts. */
export function crosses(zone: Circle, from: Position, to: Position): boolean {
  const { center, radius } = zone;
  if (Math.min(from[1], to[1]) > center[1] + radius || Math.max(from[1], to[1]) < center[1] - radius) return false;
  if (clearance(zone, to, to) < radius) return true;
  return clearance(zone, from, to) < Math.min(radius, clearance(zone, from, from)) - 1e-9;
}

/** The point that many metres away on the floor, at an angle in radians from the x axis. */
export const pointAt = ([x, y, z]: Position, metres: number, angle: number): Position => [
  round(x + metres * Math.cos(angle)),
  y,
  round(z + metres * Math.sin(angle)),
];

function cornersOf({ center, radius }: Circle, height: number): Position[] {
  const reach = radius / Math.cos(Math.PI / CORNERS) + MARGIN_M;
  return Array.from({ length: CORNERS }, (_, corner) =>
    pointAt([center[0], height, center[2]], reach, (2 * Math.PI * corner) / CORNERS),
  );
}

/** A* over the corners of a polygon drawn round each zone. */
function shortestWay(from: Position, to: Position, zones: readonly Circle[]): Position[] | undefined {
  const corners = [to, ...zones.flatMap((zone) => cornersOf(zone, from[1]))];
  const open = new Set(corners.map((at) => ({ at, length: Infinity, way: [] as Position[] })));
  let here = { at: from, length: 0, way: [] as Position[] };
  while (here.at !== to) {
    let next: typeof here | undefined;
    let bestEstimate = Infinity;
    for (const corner of open) {
      const length = here.length + distance(here.at, corner.at);
      if (length < corner.length && !zones.some((zone) => crosses(zone, here.at, corner.at))) {
        Object.assign(corner, { length, way: [...here.way, corner.at] });
      }
      const estimate = corner.length + distance(corner.at, to);
      if (estimate < bestEstimate) [next, bestEstimate] = [corner, estimate];
    }
    if (!next) return undefined;
    open.delete(next);
    here = next;
  }
  return here.way;
}

export const zonesOn = (from: Position, way: readonly Position[], zones: readonly Circle[]): Circle[] =>
  zones.filter((zone) => way.some((to, index) => crosses(zone, way[index - 1] ?? from, to)));

/** The points of a short way that crosses no zone, ending with `to`. Only zones that get in the way are searched. */
export function wayAround(from: Position, to: Position, zones: readonly Circle[]): Position[] | undefined {
  const inTheWay: Circle[] = [];
  let way: Position[] | undefined = [to];
  while (way) {
    const crossed = zonesOn(from, way, zones);
    if (crossed.length === 0) return way;
    inTheWay.push(...crossed);
    way = inTheWay.length > MOST_ZONES ? undefined : shortestWay(from, to, inTheWay);
  }
  return undefined;
}
