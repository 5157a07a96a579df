import { createEngine } from 'reins';
import { checkBody, checkDriver } from 'reins/testing';
import arm from './arm.js';

const engine = createEngine({ body: arm });
console.log((await engine.submit('raise the arm by 10 cm, then grip')).reply);
await engine.close();

await checkBody(arm);
await checkDriver(arm.driver, {
  step: { action: 'raise', params: { distance_cm: 20 } },
  position: (state) => state.height_cm,
});
console.log('Nothing is broken.');
