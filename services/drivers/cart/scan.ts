import * as z from 'zod';
import type { Disc } from '../../../guards/geometry/discs.js';
import {
  advance,
  BEARINGS,
  DIRECTIONS,
  distanceBetween,
  normaliseAngle,
  toDegrees,
  type Direction,
  type Pose,
} from '../../../guards/geometry/pose.js';
import { round } from '../../../guards/round.js';
import type { Settings } from './settings.js';

/** A direction is watched this far to either side, and is unknown if this wide a sector of that has no reading. */
const HALF_VIEW_DEG = 30;
const WIDEST_GAP_DEG = 20;
/** Returns closer together than this are kept as one. */
const GRAIN_CM = 2;

export const scanSchema = z.object({
  angle_min: z.number(),
  angle_increment: z.number().refine((step) => step !== 0),
  range_min: z.number().default(0),
  range_max: z.number().nullish(),
  /** Infinity and NaN both arrive as null. */
  ranges: z.array(z.number().nullable()).max(20_000),
});

export interface Surroundings {
  obstacles: Disc[];
  blind: Direction[];
}

/** What a scan shows, placed on the floor by the pose that the cart had when it came. */
export function surroundingsOf(scan: z.infer<typeof scanSchema>, pose: Pose, settings: Settings): Surroundings {
  const scanner = advance(pose, settings.scanAheadCm);
  const stepDeg = toDegrees(scan.angle_increment);
  // Some scanners give zero for "no return".
  const isReading = (range: number | null | undefined): range is number =>
    typeof range === 'number' && range > 0 && range >= scan.range_min;
  const obstacles: Disc[] = [];
  const seen: number[] = [];

  for (const [index, range] of scan.ranges.entries()) {
    const bearing = settings.scanYawDeg + toDegrees(scan.angle_min) + index * stepDeg;
    const isLoneDropout = isReading(scan.ranges[index - 1]) && isReading(scan.ranges[index + 1]);
    if (isReading(range) || isLoneDropout) seen.push(bearing);
    if (!isReading(range) || range > (scan.range_max || Infinity)) continue;
    const { x_cm, y_cm } = advance(scanner, range * 100, bearing);
    const point = { x_cm: round(x_cm, 1), y_cm: round(y_cm, 1), radius_cm: 0 };
    const last = obstacles.at(-1);
    if (!last || distanceBetween(last, point) >= GRAIN_CM) obstacles.push(point);
  }
  const halfBeam = Math.abs(stepDeg) / 2;
  return { obstacles, blind: DIRECTIONS.filter((way) => widestGap(seen, BEARINGS[way], halfBeam) >= WIDEST_GAP_DEG) };
}

function widestGap(beams: readonly number[], centreDeg: number, halfBeam: number): number {
  const offsets = beams
    .map((bearing) => normaliseAngle(bearing - centreDeg))
    .filter((offset) => Math.abs(offset) < HALF_VIEW_DEG + halfBeam)
    .sort((a, b) => a - b);
  let [widest, coveredTo] = [0, -HALF_VIEW_DEG];
  for (const offset of offsets) {
    widest = Math.max(widest, offset - halfBeam - coveredTo);
    coveredTo = offset + halfBeam;
  }
  return Math.max(widest, HALF_VIEW_DEG - coveredTo);
}
