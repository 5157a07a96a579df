import { setup } from 'xstate';
import { post, type Inboxes, type Mailer } from '../guards/mail.js';

/**
 * The latch, seen and reset. The gate holds the latch itself, so that no chart stands between a stop and the body.
 * This is an actor of its own because a transition elsewhere in a parallel chart could reset it.
 */
export const emergencyStopMachine = setup({
  types: { context: {} as { ports: Mailer }, events: {} as Inboxes['emergencyStop'], input: {} as Mailer },
  actions: { announceReset: post(() => ({ to: 'host', type: 'RESET' })) },
}).createMachine({
  id: 'emergencyStop',
  context: ({ input }) => ({ ports: input }),
  initial: 'clear',
  states: {
    clear: { on: { TRIPPED: 'halting' } },
    halting: {
      on: {
        SEEN_STOPPED: 'latched.confirmed',
        NOT_SEEN_STOPPED: 'latched.unconfirmed',
        RESET: { target: 'clear', actions: 'announceReset' },
      },
    },
    latched: {
      initial: 'unconfirmed',
      on: { TRIPPED: 'halting', RESET: { target: 'clear', actions: 'announceReset' } },
      states: {
        confirmed: {},
        unconfirmed: { on: { SEEN_STOPPED: 'confirmed' } },
      },
    },
  },
});
