import * as z from 'zod';
import { parseOrThrow } from '../../../guards/explain.js';
import type { Go2Step } from '../../../guards/go2/actions.js';
import { go2Rules } from '../../../guards/go2/rules.js';
import { go2StateSchema, limitsSchema, type Go2State, type Go2World } from '../../../guards/go2/state.js';
import { postureMachine } from '../../../machines/posture.js';
import { defineBody } from '../../body/define.js';
import type { DriverEnvironment, DriverSource } from '../../body/driver.js';
import { actions } from './actions.js';
import { go2Driver, type Go2Environment } from './driver/index.js';
import { emergencyStopSchema, TRICK_ENDS_WITHIN_MS, type EmergencyStop } from './driver/stop.js';
import { messages } from './messages.js';
import { intentFormat } from './native.js';
import { planGo2, postureFits } from './planner.js';
import { readChanges, simulatedGo2 } from './simulator/index.js';
import { words } from './words/index.js';

export type { Go2Step } from '../../../guards/go2/actions.js';
export type { Go2State } from '../../../guards/go2/state.js';
export { go2IntentSchema, type Go2Intent } from './native.js';
export type { SimulatedGo2 } from './simulator/index.js';
export type { Go2Listener, Go2Request, Go2Transport } from './sport/transport.js';
export { go2Driver, simulatedGo2 };

export interface Go2Options extends z.input<typeof limitsSchema> {
  /** With none, a simulator. */
  driver?: DriverSource<Go2State, Go2Step>;
  /** Where the simulator starts. */
  state?: Partial<Go2World>;
  emergencyStop?: EmergencyStop;
}

const optionsSchema = limitsSchema
  .extend({
    driver: z.custom<NonNullable<Go2Options['driver']>>((driver) => Object(driver) === driver).optional(),
    state: z.unknown().optional(),
    emergencyStop: emergencyStopSchema.default('stop'),
  })
  .refine(({ driver, state }) => !driver || state === undefined, {
    path: ['state'],
    message: 'is where the simulator starts, so it cannot go with a driver',
  })
  .refine(({ driver, emergencyStop }) => typeof driver !== 'object' || emergencyStop === 'stop', {
    path: ['emergencyStop'],
    message: 'cannot reach a driver that is already made: give go2Driver(transport) itself',
  });

/** The Unitree Go2 robot dog. */
export function go2(options: Go2Options = {}) {
  const { driver, state, emergencyStop, ...limits } = parseOrThrow(optionsSchema, options, 'Go2 options');
  const start = readChanges(state ?? {});

  function makeDriver(lent: DriverEnvironment) {
    const environment: Go2Environment = { ...lent, emergencyStop };
    const source = driver ?? go2Driver(simulatedGo2({ clock: lent.clock, state: start }));
    return typeof source === 'function' ? source(environment) : source;
  }

  return defineBody({
    name: 'go2',
    description: 'A Unitree Go2 robot dog. The changes of posture that a step needs are added for you.',
    actions,
    driver: makeDriver,
    state: go2StateSchema,
    limits,
    rules: { ...go2Rules, state: [...go2Rules.state, postureFits] },
    plan: planGo2,
    words,
    messages,
    native: intentFormat,
    // The driver gives up first, and says why.
    policy: { settleTimeoutMs: TRICK_ENDS_WITHIN_MS + 10_000 },
    charts: { posture: postureMachine },
  });
}
