import { expect, test } from 'vitest';
import { simulatedGo2 } from '../../actors/bodies/go2/simulator/index.js';
import { checkRobot, type Heard } from '../../services/drivers/go2/checks.js';

/** Two seconds of a robot's telemetry, at 10 Hz. */
function hear(options = {}): Heard {
  const heard: Heard = { version: { code: 0, data: '1.0.0.1' }, sportStates: [], until: 2000 };
  const robot = simulatedGo2(options);
  robot.open({
    sportState: (message) => heard.sportStates.push({ message, at: heard.sportStates.length * 100 }),
    lowState: (message) => (heard.lowState = message),
    response() {},
    link() {},
  });
  for (let count = 0; count < 20; count++) robot.refresh!();
  return heard;
}

const healthy = hear();
const { sportStates } = healthy;

test.each([
  ['mode', 'before 1.1.6'],
  ['error_code', '1.1.6 or later'],
])('a healthy robot whose posture is in %s passes every check', (firmware, generation) => {
  const checks = checkRobot(hear({ firmware }));
  expect(checks.filter(({ ok }) => !ok)).toEqual([]);
  expect(checks.find(({ name }) => name === 'telemetry')?.detail).toBe(`at most 100 ms old; firmware ${generation}`);
});

test.each<[string, Partial<Heard>, string, RegExp]>([
  ['a service that does not answer', { version: { code: 3104, data: '' } }, 'sport service', /3104/],
  ['no telemetry', { sportStates: [] }, 'telemetry', /nothing on rt\/lf\/sportmodestate/],
  ["another robot's telemetry", { sportStates: [{ message: { fsm_id: 1 }, at: 0 }] }, 'telemetry', /not a Go2/],
  [
    'frozen telemetry',
    { sportStates: sportStates.map(({ at }) => ({ ...sportStates[0]!, at })) },
    'telemetry',
    /frozen/,
  ],
  ['telemetry that ends', { sportStates: sportStates.slice(0, 5) }, 'telemetry', /gap of 1600 ms/],
  ['telemetry with a hole', { sportStates: sportStates.toSpliced(2, 14) }, 'telemetry', /gap of 1500 ms/],
  ['no low state', { lowState: undefined }, 'battery', /rt\/lf\/lowstate/],
  ['a flat battery', hear({ state: { battery: 10 } }), 'battery', /10%/],
  ['hot motors', hear({ state: { temperature_c: 80 } }), 'motors', /80 °C/],
  ['a fallen robot', hear({ state: { posture: 'fallen' } }), 'posture', /fallen/],
])('the doctor finds %s, and names a cause', (_fault, changes, name, detail) => {
  expect(checkRobot({ ...healthy, ...changes }).filter(({ ok }) => !ok)).toEqual([
    { name, ok: false, detail: expect.stringMatching(detail), cause: expect.stringMatching(/\w+ \w+/) },
  ]);
});
