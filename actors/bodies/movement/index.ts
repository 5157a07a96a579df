import { en } from './en.js';
import { ja } from './ja.js';
import { zh } from './zh.js';

/**
 * Parts of templates for a body that moves over a floor. Each language has the same whole clauses, which set only
 * amounts: `moveForward`, `moveBackward`, `moveLeft` and `moveRight` set `distance_cm` or `duration_s` or neither,
 * `turnLeft` and `turnRight` set `angle_deg` or `duration_s`, and `pause` sets `duration_s`. The smaller parts are
 * there to be used, or replaced.
 */
export const movement = { en, zh, ja } as const;
