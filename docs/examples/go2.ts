import { createEngine } from 'reins';
import { go2, go2Driver, simulatedGo2 } from 'reins/go2';
import { simulatedClock } from 'reins/testing';

const clock = simulatedClock();

const engine = createEngine({ body: go2({ state: { posture: 'lying' } }), clock });
const outcome = await clock.runUntil(engine.submit('座ってから手を振って'));
console.log(outcome.steps.map(({ action }) => action).join(' '));

const sequence = [{ action: 'sit', wait: 3 }, { action: 'greet' }];
const composite = await engine.decide({ intent: 'composite', sequence, safety_check: true });
console.log(composite.verdict);

const robot = simulatedGo2({ clock });
robot.traps.request = (action) => (action === 'hello' ? { ignored: true } : undefined);
const trapped = createEngine({ body: go2({ driver: go2Driver(robot) }), clock });
const { code } = await clock.runUntil(trapped.submit('wave'));
console.log(code);

await Promise.all([engine.close(), trapped.close()]);
