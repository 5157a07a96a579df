import type * as z from 'zod';
import type { Go2Step } from '../../../guards/go2/actions.js';
import { go2Rules } from '../../../guards/go2/rules.js';
import { go2StateSchema, go2LimitsSchema, type Go2State } from '../../../guards/go2/state.js';
import { postureMachine } from '../../../machines/posture.js';
import { defineBuiltInBody } from '../../body/define.js';
import type { Driver, DriverSource } from '../../body/driver.js';
import { withSettings, readSettings, type BodyOptions } from '../shared/options.js';
import { actions } from './actions.js';
import { conditions } from './conditions.js';
import { answers, places, queries } from './conversation.js';
import { go2Driver } from './driver/index.js';
import { emergencyStopSchema, TRICK_ENDS_WITHIN_MS } from './driver/stop.js';
import { messages } from './messages.js';
import { intentFormat } from './native.js';
import { planGo2, postureFits } from './planner.js';
import { shapes } from './shapes.js';
import { readGo2Changes, simulatedGo2, type SimulatedState } from './simulator/index.js';
import { words } from './words/index.js';

export type { Go2Step } from '../../../guards/go2/actions.js';
export type { Go2State } from '../../../guards/go2/state.js';
export { go2IntentSchema, type Go2Intent } from './native.js';
export type { Go2Transport } from './sport/transport.js';
export { go2Driver, simulatedGo2 };

const settingsSchema = go2LimitsSchema.extend({ emergencyStop: emergencyStopSchema.default('stop') });

export type Go2Options = BodyOptions<DriverSource<Partial<Go2State>, Go2Step>, SimulatedState> &
  z.input<typeof settingsSchema>;

/** The Unitree Go2 robot dog. */
export function go2(options: Go2Options = {}) {
  const { emergencyStop, ...limits } = readSettings(settingsSchema, options, 'Go2');
  if (typeof options.driver === 'object' && emergencyStop !== 'stop') {
    throw new TypeError(
      'Invalid Go2 options: emergencyStop: cannot reach a driver that is already made: give go2Driver(transport) itself',
    );
  }
  const state = readGo2Changes(options.state ?? {});
  const simulator: DriverSource<Go2State, Go2Step> = (environment) =>
    go2Driver(simulatedGo2({ clock: environment.clock, state }))(environment);
  // The state's schema fills in what a driver leaves out.
  const source = (options.driver ?? simulator) as typeof simulator;

  return defineBuiltInBody({
    name: 'go2',
    description: 'A Unitree Go2 robot dog. The changes of posture that a step needs are added for you.',
    actions,
    conditions,
    shapes,
    driver: withSettings<Driver<Go2State, Go2Step>, object>(source, { emergencyStop }),
    state: go2StateSchema,
    limits,
    rules: { ...go2Rules, state: [...go2Rules.state, postureFits] },
    plan: planGo2,
    words,
    queries,
    places,
    messages: { ...messages, ...answers },
    native: intentFormat,
    // Longer than the driver's own time-out, whose error says more.
    policy: { settleTimeoutMs: TRICK_ENDS_WITHIN_MS + 10_000 },
    charts: { posture: postureMachine },
  });
}
