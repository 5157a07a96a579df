import { createEngine } from 'reins';
import { cart } from 'reins/cart';
import { loadMap } from 'reins/maps';
import { simulatedClock } from 'reins/testing';

// The paths below start from Reins's own folder, wherever it is installed.
process.chdir(`${import.meta.dirname}/../..`);

const map = await loadMap('fixtures/cart/workshop.yaml', { keepOut: 'fixtures/cart/workshop-keep-out.yaml' });
const state = {
  pose: { x_cm: 200, y_cm: 20 },
  landmarks: [{ id: 'office', name: 'office', x_cm: 100, y_cm: 670, radius_cm: 200 }],
};
const clock = simulatedClock();
const engine = createEngine({ body: cart({ map, state }), clock });

for (const text of ['go forward 3 m', 'go to x 8 y 2.5', 'stay out of the office', 'go to the office']) {
  console.log((await clock.runUntil(engine.submit(text))).reply);
}
await engine.close();
