import * as z from 'zod';

/** The ways in which a legged body can be at rest. */
export const postureSchema = z.enum(['unknown', 'damped', 'lying', 'sitting', 'locked', 'balanced', 'fallen']);
export type Posture = z.infer<typeof postureSchema>;

const POSTURE_COMMANDS = [
  'damp',
  'balance_stand',
  'stand_up',
  'stand_down',
  'recovery_stand',
  'sit',
  'rise_sit',
] as const;
export type PostureCommand = (typeof POSTURE_COMMANDS)[number];

export const isPostureCommand = (action: string): action is PostureCommand =>
  POSTURE_COMMANDS.some((command) => command === action);

export const isStanding = (posture: Posture): boolean => posture === 'locked' || posture === 'balanced';
