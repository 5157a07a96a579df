import * as z from 'zod';
import { cartLimitsSchema, type CartLimits } from '../../../guards/cart/limits.js';
import type { FloorMap } from '../../../guards/cart/map.js';
import { cartRules } from '../../../guards/cart/rules.js';
import { cartStateSchema, type CartState } from '../../../guards/cart/state.js';
import { fieldsOf } from '../../../guards/untrusted.js';
import { defineBuiltInBody } from '../../body/define.js';
import { withSettings, readSettings, type BodyOptions } from '../shared/options.js';
import { actions } from './actions.js';
import { conditions } from './conditions.js';
import { answers, places, queries } from './conversation.js';
import type { CartDriver, CartEnvironment } from './driver.js';
import { messages } from './messages.js';
import { planFormat } from './native.js';
import { planCart } from './planner.js';
import { withRestrictions } from './restrictions.js';
import { shapes } from './shapes.js';
import { readCartChanges, simulatedCart, type SimulatedState } from './simulator.js';
import { targets } from './targets.js';
import { words } from './words/index.js';

export { validatePlan, type CartPlan } from '../../../guards/cart/plan-format.js';
export type { CartState } from '../../../guards/cart/state.js';
export type { CartStep } from '../../../guards/cart/steps.js';
export { toPlan } from './native.js';

export type CartOptions = BodyOptions<CartDriver | ((environment: CartEnvironment) => CartDriver), SimulatedState> &
  Partial<CartLimits> & {
    /** From `loadMap` in `reins/maps`. The pose and the landmarks are then in its frame. */
    map?: FloorMap;
  };

const isMap = (value: unknown): boolean => typeof fieldsOf(value).walls === 'function';
const settingsSchema = cartLimitsSchema.safeExtend({
  map: z.custom<FloorMap>(isMap, 'expected what loadMap resolves with').optional(),
});

/** A wheeled cart that plans in plan 1.0. */
export function cart(options: CartOptions = {}) {
  const { map, ...limits } = readSettings(settingsSchema, options, 'cart');
  const start = readCartChanges(options.state ?? {});
  const simulator = (environment: CartEnvironment): CartDriver => simulatedCart(environment, start);

  return defineBuiltInBody({
    name: 'cart',
    description: 'A wheeled cart that drives, strafes and turns, and senses the way before it moves',
    actions,
    conditions,
    shapes,
    driver: withSettings<CartDriver, Partial<CartEnvironment>>(withRestrictions(options.driver ?? simulator), {
      limits,
      map,
    }),
    state: cartStateSchema.transform((state): CartState => (map ? { ...state, map } : state)),
    limits,
    rules: cartRules,
    plan: planCart,
    targets,
    words,
    queries,
    places,
    messages: { ...messages, ...answers },
    native: planFormat,
  });
}
