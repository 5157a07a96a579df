import { distanceToSegment, type Disc } from './discs.js';
import { advance, distanceBetween, type Point } from './pose.js';

const CORNERS = [0, 45, 90, 135, 180, 225, 270, 315];
/** A little under cos 22.5°: how near an octagon's side comes to its centre. */
const SIDE_TO_CORNER = 0.92;
const SAME_WITHIN_CM = 15;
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
  /** The discs that left no room for another's corner. */
  const neighbours = new Set<Disc>();
  let work = 0;

  function crosses(disc: Disc, a: Point, b: Point): boolean {
    const distance = distanceToSegment(disc, a, b);
    // A start that is already too close to a disc may be left by any line that comes no closer.
    return distance < disc.radius_cm + passCm && distance < distanceBetween(disc, a) - 0.01;
  }

  /** For each line, how many of the relevant discs it is known to miss. No later attempt compares those again. */
  const missed = new Map<Point, Map<Point, number>>();
  function isOpen(a: Point, b: Point): boolean {
    const fromA = missed.get(a) ?? new Map<Point, number>();
    let count = fromA.get(b) ?? 0;
    while (++work < MOST_WORK && count < relevant.length && !crosses(relevant[count] as Disc, a, b)) count++;
    missed.set(a, fromA.set(b, count));
    return count === relevant.length;
  }

  // One disc for each leg is enough to bend it, and a wall of scan points would otherwise bring hundreds.
  function deepestAcross(a: Point, b: Point): Disc[] {
    work += discs.length;
    const across = discs.filter((disc) => crosses(disc, a, b));
    return across.length > 0 ? [nearestOf(across, a, b)] : [];
  }

  function goRound(disc: Disc): void {
    if (relevant.includes(disc) || (work += 2 * CORNERS.length * discs.length) >= MOST_WORK) return;
    relevant.push(disc);
    const reach = Math.max(disc.radius_cm + cornerCm, (disc.radius_cm + passCm) / SIDE_TO_CORNER);
    for (const corner of CORNERS.map((heading_deg) => advance({ ...disc, heading_deg }, reach))) {
      if (allows(corner)) corners.push(corner);
      else neighbours.add(nearestOf(discs, corner, corner));
    }
  }

  while (work < MOST_WORK) {
    const known = relevant.length;
    const route = shortestPath(from, to, corners, isOpen);
    if (route) {
      const inTheWay = route.flatMap((end, index) => deepestAcross(route[index - 1] ?? from, end));
      if (inTheWay.length === 0) return route;
      inTheWay.forEach(goRound);
    } else {
      // The way may lead round a neighbour. Those that stand well apart are tried first, to get along a wall quickly.
      const candidates = [...neighbours];
      for (const disc of candidates) if (!relevant.some((other) => isMuchTheSame(disc, other))) goRound(disc);
      if (relevant.length === known) candidates.forEach(goRound);
    }
    if (relevant.length === known) break;
  }
  return undefined;
}

const isMuchTheSame = (disc: Disc, other: Disc): boolean =>
  distanceBetween(disc, other) + disc.radius_cm - other.radius_cm < SAME_WITHIN_CM;

function nearestOf(discs: readonly Disc[], from: Point, to: Point): Disc {
  const gap = (disc: Disc): number => distanceToSegment(disc, from, to) - disc.radius_cm;
  return discs.reduce((a, b) => (gap(b) < gap(a) ? b : a));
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
