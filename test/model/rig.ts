import { onTestFinished } from 'vitest';
import { createEngine, defineBody, type Model } from '../../index.js';

export const LANDMARKS = [
  { id: 'dock', name: 'loading dock', aliases: ['装卸区'], x_cm: 300, y_cm: 0 },
  { id: 'charger', name: 'charger', x_cm: -200, y_cm: 100 },
];

export const step = (action: string, params = {}, target?: string) => ({ action, params, ...(target && { target }) });
export const forward = (distance_cm: number) => step('move_forward', { distance_cm });

/** An engine on a body's own rules and simulated state, whose driver does each step at once and keeps a list. */
export function rig(body: any, model: Model, policy = {}) {
  const sent: any[] = [];
  const driver = (environment) => {
    const simulator = body.driver(environment);
    return { state: () => simulator.state(), perform: async (one) => void sent.push(one), halt() {} };
  };
  const engine = createEngine({
    body: defineBody({ ...body, driver }),
    model,
    policy: { modelTimeoutMs: 30_000, ...policy },
  });
  onTestFinished(() => engine.close());
  return { engine, sent };
}
