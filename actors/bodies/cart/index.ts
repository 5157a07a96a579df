import { cartLimitsSchema, type CartLimits } from '../../../guards/cart/limits.js';
import { cartRules } from '../../../guards/cart/rules.js';
import { cartStateSchema } from '../../../guards/cart/state.js';
import { parseOrThrow } from '../../../guards/explain.js';
import { defineBody } from '../../body/define.js';
import { actions } from './actions.js';
import type { CartDriver, CartEnvironment } from './driver.js';
import { messages } from './messages.js';
import { planFormat } from './native.js';
import { planCart } from './planner.js';
import { readSimulatedState, simulateCart, type SimulatedState } from './simulator.js';
import { words } from './words/index.js';

export { validatePlan, type CartPlan } from '../../../guards/cart/plan-format.js';
export type { CartState } from '../../../guards/cart/state.js';
export type { CartStep } from '../../../guards/cart/steps.js';
export type { CartDriver } from './driver.js';
export { toPlan } from './native.js';

export interface CartOptions extends Partial<CartLimits> {
  /** Without one, the simulator. */
  driver?: CartDriver | ((environment: CartEnvironment) => CartDriver);
  /** Laid over the simulator's empty floor. */
  state?: SimulatedState;
}

/** A wheeled cart that plans in plan 1.0. */
export function cart({ driver, state, ...settings }: CartOptions = {}) {
  const limits = parseOrThrow(cartLimitsSchema, settings, 'cart options');
  if (driver && state)
    throw new TypeError('Invalid cart options: state is for the simulator, and a driver gives its own');
  const start = readSimulatedState(state ?? {});
  const source = driver ?? ((environment: CartEnvironment) => simulateCart(environment, start));

  return defineBody({
    name: 'cart',
    description: 'A wheeled cart that drives, strafes and turns, and senses the way before it moves',
    actions,
    driver: typeof source === 'function' ? (environment) => source({ ...environment, limits }) : source,
    state: cartStateSchema,
    limits,
    rules: cartRules,
    plan: planCart,
    targets: ({ landmarks = [] }) => landmarks,
    words,
    messages,
    native: planFormat,
  });
}
