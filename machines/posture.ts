import { setup } from 'xstate';
import type { Posture, PostureCommand } from '../guards/posture.js';

export type PostureEvent = { type: Uppercase<PostureCommand> } | { type: `SEEN_${Uppercase<Posture>}` };

/**
 * How a legged body sits, stands and lies. A command only begins a move: it ends when telemetry shows the body at rest,
 * and what is seen always wins over what was asked for.
 */
export const postureMachine = setup({ types: { events: {} as PostureEvent, tags: {} as 'moving' } }).createMachine({
  id: 'posture',
  initial: 'unknown',
  on: {
    DAMP: '.damping',
    SEEN_UNKNOWN: '.unknown',
    SEEN_DAMPED: '.damped',
    SEEN_LYING: '.lying',
    SEEN_SITTING: '.sitting',
    SEEN_LOCKED: '.standing.locked',
    SEEN_BALANCED: '.standing.balanced',
    SEEN_FALLEN: '.fallen',
  },
  states: {
    unknown: { on: { RECOVERY_STAND: 'recovering' } },
    fallen: { on: { RECOVERY_STAND: 'recovering' } },
    damped: { description: 'Limp, on its belly', on: { STAND_UP: 'standingUp' } },
    lying: { on: { STAND_UP: 'standingUp', RECOVERY_STAND: 'recovering' } },
    sitting: { on: { RISE_SIT: 'rising' } },
    standing: {
      initial: 'balanced',
      on: { STAND_DOWN: 'lyingDown' },
      states: {
        locked: { description: 'Stiff-legged: it cannot walk', on: { BALANCE_STAND: '#posture.balancing' } },
        balanced: { description: 'Ready to walk or do a trick', on: { SIT: '#posture.sittingDown' } },
      },
    },

    standingUp: { tags: 'moving', on: { SEEN_LOCKED: 'standing.locked' } },
    balancing: { tags: 'moving', on: { SEEN_BALANCED: 'standing.balanced' } },
    sittingDown: { tags: 'moving', on: { SEEN_SITTING: 'sitting' } },
    rising: { tags: 'moving', on: { SEEN_BALANCED: 'standing.balanced' } },
    lyingDown: { tags: 'moving', on: { SEEN_LYING: 'lying' } },
    recovering: { tags: 'moving', on: { SEEN_BALANCED: 'standing.balanced' } },
    damping: { tags: 'moving', on: { SEEN_DAMPED: 'damped' } },
  },
});
