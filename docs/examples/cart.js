import { createEngine } from 'reins';
import { cart, toPlan } from 'reins/cart';
import { simulatedClock } from 'reins/testing';

const state = {
  obstacles: [{ x_cm: 150, y_cm: 0, radius_cm: 40 }],
  landmarks: [{ id: 'dock', name: 'dock', aliases: ['装卸区', '搬入口'], x_cm: 300, y_cm: 0 }],
};
const clock = simulatedClock();
const engine = createEngine({ body: cart({ state, slowCmPerS: 20 }), clock });

const text = 'go to the dock';
console.log(toPlan(await engine.decide(text), text).request.normalized_goal);

const outcome = await clock.runUntil(engine.submit(text));
console.log(outcome.status, engine.status().state.pose);
await engine.close();
