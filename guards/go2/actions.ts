import * as z from 'zod';
import { DIRECTIONS } from '../geometry/pose.js';
import type { Step } from '../step.js';

export type Level = 'emergency' | 'safe' | 'medium' | 'dangerous';

interface Facts {
  /** In the Sport API. */
  id: number;
  level: Level;
  priority: number;
  /** About how long the robot takes, where that does not depend on the parameters. */
  seconds: number;
}

/** Every action that the robot performs. `wait` is not among them, as nothing is sent for it. */
export const SPORT_ACTIONS = {
  damp: { id: 1001, level: 'emergency', priority: 4, seconds: 1 },
  balance_stand: { id: 1002, level: 'safe', priority: 1, seconds: 1 },
  stop_move: { id: 1003, level: 'emergency', priority: 4, seconds: 0 },
  stand_up: { id: 1004, level: 'safe', priority: 3, seconds: 2 },
  stand_down: { id: 1005, level: 'safe', priority: 1, seconds: 2 },
  recovery_stand: { id: 1006, level: 'safe', priority: 1, seconds: 4 },
  euler: { id: 1007, level: 'medium', priority: 1, seconds: 1 },
  move: { id: 1008, level: 'medium', priority: 1, seconds: 0 },
  sit: { id: 1009, level: 'safe', priority: 3, seconds: 2 },
  rise_sit: { id: 1010, level: 'safe', priority: 1, seconds: 2 },
  hello: { id: 1016, level: 'safe', priority: 3, seconds: 3 },
  stretch: { id: 1017, level: 'safe', priority: 3, seconds: 4 },
  dance1: { id: 1022, level: 'medium', priority: 2, seconds: 10 },
  dance2: { id: 1023, level: 'medium', priority: 2, seconds: 20 },
  scrape: { id: 1029, level: 'safe', priority: 1, seconds: 3 },
  front_flip: { id: 1030, level: 'dangerous', priority: 0, seconds: 3 },
  front_jump: { id: 1031, level: 'dangerous', priority: 0, seconds: 2 },
  front_pounce: { id: 1032, level: 'dangerous', priority: 0, seconds: 2 },
  heart: { id: 1036, level: 'safe', priority: 1, seconds: 4 },
} as const satisfies Record<string, Facts>;

export type SportAction = keyof typeof SPORT_ACTIONS;
export type Go2Action = SportAction | 'wait';

export const isSportAction = (name: string): name is SportAction => Object.hasOwn(SPORT_ACTIONS, name);

export const actionWithId = (id: unknown): SportAction | undefined =>
  Object.keys(SPORT_ACTIONS)
    .filter(isSportAction)
    .find((action) => SPORT_ACTIONS[action].id === id);

/** An action that a host has added sets its own risk. */
export const levelOf = (action: string): Level => (isSportAction(action) ? SPORT_ACTIONS[action].level : 'safe');

const duration = z.number().min(0.1).max(600);

export const moveSchema = z.strictObject({
  direction: z.enum([...DIRECTIONS, 'turn_left', 'turn_right']),
  speed: z.enum(['slow', 'normal', 'fast']).optional(),
  distance_cm: z.number().min(1).optional(),
  angle_deg: z.number().min(1).max(3600).optional(),
  duration_s: duration.optional(),
});
export type Move = z.infer<typeof moveSchema>;

/** Within the robot's 0.75 rad of roll and pitch, and 0.6 rad of yaw. */
export const tiltSchema = z.strictObject({
  roll_deg: z.number().min(-42).max(42).optional().describe('Positive leans to the right'),
  pitch_deg: z.number().min(-42).max(42).optional().describe('Positive lowers the nose'),
  yaw_deg: z.number().min(-34).max(34).optional().describe('Positive twists to the left'),
});
export type Tilt = z.infer<typeof tiltSchema>;

export const waitSchema = z.strictObject({ duration_s: duration });

export type PlainAction = Exclude<SportAction, 'move' | 'euler'>;

export type Go2Step =
  | Step<'move', Move>
  | Step<'euler', Tilt>
  | Step<'wait', z.infer<typeof waitSchema>>
  | { [Action in PlainAction]: Step<Action, Record<string, never>> }[PlainAction];

export const plainStep = (action: PlainAction): Go2Step => ({ action, params: {} });
