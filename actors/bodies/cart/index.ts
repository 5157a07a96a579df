import { cartLimitsSchema, type CartLimits } from '../../../guards/cart/limits.js';
import { cartRules } from '../../../guards/cart/rules.js';
import { cartStateSchema } from '../../../guards/cart/state.js';
import { defineBody } from '../../body/define.js';
import { lending, readSettings, type BodyOptions } from '../shared/options.js';
import { actions } from './actions.js';
import type { CartDriver, CartEnvironment } from './driver.js';
import { messages } from './messages.js';
import { planFormat } from './native.js';
import { planCart } from './planner.js';
import { readCartChanges, simulatedCart, type SimulatedState } from './simulator.js';
import { words } from './words/index.js';

export { validatePlan, type CartPlan } from '../../../guards/cart/plan-format.js';
export type { CartState } from '../../../guards/cart/state.js';
export type { CartStep } from '../../../guards/cart/steps.js';
export { toPlan } from './native.js';

export type CartOptions = BodyOptions<CartDriver | ((environment: CartEnvironment) => CartDriver), SimulatedState> &
  Partial<CartLimits>;

/** A wheeled cart that plans in plan 1.0. */
export function cart(options: CartOptions = {}) {
  const limits = readSettings(cartLimitsSchema, options, 'cart');
  const start = readCartChanges(options.state ?? {});
  const simulator = (environment: CartEnvironment): CartDriver => simulatedCart(environment, start);

  return defineBody({
    name: 'cart',
    description: 'A wheeled cart that drives, strafes and turns, and senses the way before it moves',
    actions,
    driver: lending<CartDriver, { limits: CartLimits }>(options.driver ?? simulator, { limits }),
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
