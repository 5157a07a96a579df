import { and, not, or, stateIn } from 'xstate';
import { NO_CALLS } from '../guards/gate.js';
import { gateSetup } from './gate-setup.js';

export type { GateInput } from './gate-setup.js';

const isClear = stateIn({ latch: 'clear' });
const isConnected = stateIn({ driver: 'connected' });
const inFault = stateIn({ mode: 'fault' });

/** Every call to the driver, and every command's way in and out. */
const driver = gateSetup.createStateConfig({
  initial: 'connecting',
  on: {
    STOP: { actions: ['haltForStop', 'announceStop', 'endStopped'] },
    FAULT: { actions: ['haltForFault', 'announceFault', 'endAllInFault'] },
    PAUSE: { guard: not(inFault), actions: ['interrupt', 'haltForPause', 'announcePause'] },
    // The user's own input comes in floods, so it halts only a step that is running.
    USER_INPUT: { guard: and([not(inFault), 'aStepIsRunning']), actions: ['interrupt', 'haltForUser'] },
    ADMIT: [
      { guard: 'cameBeforeAStop', actions: { type: 'turnAway', params: { status: 'stopped', code: 'stop' } } },
      { guard: or([isClear, 'isUrgent']), actions: 'admit' },
      { actions: { type: 'turnAway', params: { status: 'refused', code: 'latched' } } },
    ],
    END: { actions: ['haltIfUnfinished', 'end'] },
    ABANDON: { actions: 'haltRound' },
    INTERRUPT: { actions: 'haltToAdjust' },
    REQUEST_PERMIT: { guard: 'isAlive', actions: 'noteRequest' },
    SEND_STEP: [{ guard: 'hasPermit', actions: 'perform' }, { actions: 'deny' }],
    STEP_SETTLED: [
      { guard: not('isRunningStep'), actions: 'forgetCall' },
      { guard: 'hasFailed', actions: 'haltAndReportStep' },
      { actions: 'reportStep' },
    ],
    STEP_WITHHELD: [{ guard: 'isRunningStep', actions: ['denyWithheld', 'forgetCall'] }, { actions: 'forgetCall' }],
    HALTED: { actions: 'forgetCall' },
    HALT_FAILED: { actions: ['forgetCall', 'raiseHaltFailure'] },
    OVERDUE: { actions: ['raiseOverdue', 'stopWaiting'] },
    // With nothing sent since, there is no second halt, as one that failed would only lead back here.
    NOT_SEEN_STOPPED: [
      { guard: 'hasMovedSinceHalt', actions: ['haltForSilence', 'announceFault', 'endAllInFault'] },
      { actions: ['announceFault', 'endAllInFault'] },
    ],
    RESUME: { actions: 'announceResume' },
  },
  states: {
    connecting: {
      on: {
        // A halt from before the link was up has not reached the body.
        CONNECTED: [
          { guard: or(['connectionFailed', not('wasHaltedBefore')]), target: 'connected' },
          { guard: isClear, target: 'connected', actions: { type: 'haltAgain', params: false } },
          { target: 'connected', actions: { type: 'haltAgain', params: true } },
        ],
      },
    },
    connected: { entry: 'announceConnection' },
  },
});

const trips = {
  STOP: { guard: 'isEmergency', target: '.latched.halting' },
  FAULT: '.latched.halting',
  NOT_SEEN_STOPPED: [{ guard: 'hasMovedSinceHalt', target: '.latched.halting' }, { target: '.latched.unconfirmed' }],
} as const;

const seenStopped = { HALTED: { guard: and(['isLastAwaitedHalt', isConnected]), target: 'confirmed' } } as const;

/** The emergency stop. While it is latched, only the operator's urgent word is admitted. */
const latch = gateSetup.createStateConfig({
  initial: 'clear',
  on: { ...trips, BUTTON_DOWN: { actions: 'countButton' }, BUTTON_UP: { actions: 'countButton' } },
  states: {
    clear: {},
    latched: {
      initial: 'halting',
      on: { RESET: { guard: 'noButtonIsDown', target: 'clear', actions: ['barEarlierCommands', 'announceReset'] } },
      states: {
        halting: { on: { ...seenStopped, CONNECTED: { guard: 'connectionFailed', target: 'unconfirmed' } } },
        confirmed: {},
        unconfirmed: { on: seenStopped },
      },
    },
  },
});

const permitting = { guard: and(['aStepMayStart', or([isClear, 'thatStepIsUrgent'])]), actions: 'permit' } as const;

/** Whether steps may start now. */
const mode = gateSetup.createStateConfig({
  initial: 'open',
  on: { FAULT: '.fault', NOT_SEEN_STOPPED: '.fault' },
  states: {
    open: {
      always: permitting,
      on: {
        PAUSE: [{ guard: 'isByWords', target: 'held.pausedByWords' }, { target: 'held.paused' }],
        USER_INPUT: { target: 'held.yielding', actions: 'announceYield' },
      },
    },
    held: {
      entry: ['revokePermits', 'holdQueue'],
      exit: 'releaseQueue',
      initial: 'paused',
      always: { guard: 'aRequestIsUnanswered', actions: 'suspend' },
      on: {
        RESUME: 'open',
        // An echo is not announced, so it must not end a pause unseen.
        STOP: { guard: and(['isByOperator', not('isEcho')]), target: 'open' },
        PAUSE: { guard: not('isByWords'), target: '.paused' },
        CARRY_ON: { target: 'open', actions: 'announceCarryOn' },
      },
      states: {
        yielding: {
          after: { quiet: { target: '#gate.mode.open', actions: 'announceQuiet' } },
          on: {
            USER_INPUT: { target: 'yielding', reenter: true },
            PAUSE: { guard: 'isByWords', target: 'pausedByWords' },
          },
        },
        paused: {},
        pausedByWords: {
          after: { pauseTimeout: { target: '#gate.mode.open', actions: 'endAbandoned' } },
          on: { ADMIT: { guard: 'isOperatorsCommand', target: '#gate.mode.open', actions: 'endReplaced' } },
        },
      },
    },
    fault: {
      always: permitting,
      on: {
        PAUSE: { actions: 'raiseStop' },
        RESET: { guard: 'noButtonIsDown', target: 'open' },
      },
    },
  },
});

/**
 * The only caller of the driver, and the one home of the latch. A step needs a permit, which any halt takes back.
 * For a stop, the driver has been halted before this chart hears of it, so that nothing here can delay or prevent that.
 */
export const gateMachine = gateSetup.createMachine({
  id: 'gate',
  context: ({ input: { env, inherited } }) => ({ env, ...NO_CALLS, ...inherited }),
  type: 'parallel',
  states: { driver, latch, mode },
});

/** The gate's `latch` region, to be drawn and explored on its own. */
export const emergencyStopMachine = gateSetup.createMachine({
  id: 'emergencyStop',
  context: ({ input }) => ({ env: input?.env, ...NO_CALLS }),
  ...latch,
});
