import { setup } from 'xstate';

/** How long a body goes on without hearing its own heartbeat come back from the broker. */
export const LEASE_MS = 2_500;

type LinkEvent =
  /** The body's own heartbeat has come back, and is fresh. */
  | { type: 'ECHOED' }
  /** The socket was replaced, so a stop may have been missed. */
  | { type: 'RECONNECTED' }
  /** The stored emergency stop has been read and obeyed, or cannot be read. */
  | { type: 'CAUGHT_UP' }
  /** Another body has the better claim to the name. */
  | { type: 'NAME_TAKEN' }
  | { type: 'CLOSE' };

/**
 * A body's link to its fleet. Remote commands are taken only while it is `online`, and stops in every state from
 * `catchingUp` on. The actions are provided by `joinFleet`.
 */
export const linkMachine = setup({
  types: { events: {} as LinkEvent },
  delays: { lease: LEASE_MS, echoTimeout: 5_000, objectionTimeout: 300, storeTimeout: 1_000 },
  actions: {
    listenForRequests: () => {},
    readStoredStop: () => {},
    endLeases: () => {},
    reportNoEcho: () => {},
    reportNameTaken: () => {},
  },
}).createMachine({
  id: 'link',
  initial: 'connecting',
  on: { NAME_TAKEN: { target: '.closed', actions: 'reportNameTaken' }, CLOSE: '.closed' },
  states: {
    connecting: {
      initial: 'announcing',
      states: {
        announcing: {
          after: { echoTimeout: { target: '#link.closed', actions: 'reportNoEcho' } },
          on: { ECHOED: 'awaitingObjection' },
        },
        awaitingObjection: {
          after: { objectionTimeout: { target: 'catchingUp', actions: 'listenForRequests' } },
        },
        // A slow store never holds up a body. It is read again later, and a stop that is found then still latches.
        catchingUp: {
          entry: 'readStoredStop',
          after: { storeTimeout: '#link.online' },
          on: { CAUGHT_UP: '#link.online' },
        },
      },
    },
    online: {
      after: { lease: 'leaseLost' },
      on: { ECHOED: { target: 'online', reenter: true }, RECONNECTED: 'connecting.catchingUp' },
    },
    leaseLost: { entry: 'endLeases', on: { ECHOED: 'connecting.catchingUp' } },
    closed: { type: 'final', entry: 'endLeases' },
  },
});
