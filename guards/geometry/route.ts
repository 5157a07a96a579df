import { distanceToSegment, type Disc } from './discs.js';
import { advance, distanceBetween, type Point } from './pose.js';

const CORNERS = [0, 45, 90, 135, 180, 225, 270, 315];
/** A little under cos 22.5°: how near an octagon's side comes to its centre. */
const SIDE_TO_CORNER = 0.92;
/** Comparisons with a disc, after which the search gives up rather than keep a stop waiting. */
const MOST_WORK = 5_000_000;

export interface RouteRequest {
  from: Point;
  to: Point;
  discs: readonly Disc[];
  /** How far the route keeps from every disc's edge. */
  passCm: number;
  /** How far its corners keep from the disc that they go round. */
  cornerCm: number;
  /** Whether a corner may lie here. */
  allows: (corner: Point) => boolean;
}

/**
 * The corners of a short route round the discs, ending with `to`, or undefined. Only discs that got in the way of an
 * earlier attempt are given corners, so a cluttered floor costs little where the clutter is elsewhere.
 */
export function findRoute({ from, to, discs, passCm, cornerCm, allows }: RouteRequest): Point[] | undefined {
  const relevant: Disc[] = [];
  const corners: Point[] = [to];
  let work = 0;

  // A start that is already too close to a disc may be left by any line that comes no closer.
  const crosses = (disc: Disc, a: Point, b: Point): boolean =>
    distanceToSegment(disc, a, b) < Math.min(disc.radius_cm + passCm, distanceBetween(disc, a) - 0.01);
  const isOpen = (a: Point, b: Point): boolean =>
    work < MOST_WORK && !relevant.some((disc) => ++work && crosses(disc, a, b));

  while (work < MOST_WORK) {
    const route = shortestPath(from, to, corners, isOpen);
    if (!route) return undefined;
    const hit = discs.filter((disc) => route.some((end, index) => crosses(disc, route[index - 1] ?? from, end)));
    if (hit.length === 0) return route;
    for (const disc of hit) {
      if ((work += CORNERS.length * discs.length) >= MOST_WORK) return undefined;
      relevant.push(disc);
      const reach = Math.max(disc.radius_cm + cornerCm, (disc.radius_cm + passCm) / SIDE_TO_CORNER);
      corners.push(...CORNERS.map((heading_deg) => advance({ ...disc, heading_deg }, reach)).filter(allows));
    }
  }
  return undefined;
}

/** A* over the straight lines between corners. */
function shortestPath(
  from: Point,
  to: Point,
  corners: readonly Point[],
  isOpen: (a: Point, b: Point) => boolean,
): Point[] | undefined {
  const nodeAt = (point: Point, cost: number) => ({
    point,
    cost,
    toGo: distanceBetween(point, to),
    path: [] as Point[],
  });
  const unsettled = new Set([nodeAt(from, 0), ...corners.map((corner) => nodeAt(corner, Infinity))]);

  while (unsettled.size > 0) {
    const best = [...unsettled].reduce((a, b) => (b.cost + b.toGo < a.cost + a.toGo ? b : a));
    if (best.cost === Infinity) break;
    if (best.point === to) return best.path;
    unsettled.delete(best);
    for (const next of unsettled) {
      const cost = best.cost + distanceBetween(best.point, next.point);
      if (cost >= next.cost - 0.01 || !isOpen(best.point, next.point)) continue;
      Object.assign(next, { cost, path: [...best.path, next.point] });
    }
  }
  return undefined;
}
