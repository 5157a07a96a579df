import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { cart, toPlan, validatePlan } from '../../actors/bodies/cart/index.js';
import { createEngine } from '../../index.js';
import { reins, scratchFile } from '../cli/reins.js';

const sense = { action: 'sense', clearance_required_cm: 120 };
const forward = { action: 'move_forward', distance_cm: 100, speed: 'slow' };
const left = (angle_deg = 90) => ({ action: 'turn_left', angle_deg, speed: 'slow' });
const stop = { action: 'stop' };

const planOf = (steps: object[], more = {}) => ({
  plan_version: '1.0',
  status: 'ready',
  request: { original: 'go', normalized_goal: 'go' },
  assumptions: [],
  steps: steps.map((step, index) => ({ seq: index + 1, reason: 'asked for', ...step })),
  safety: { obstacle_check: true, final_stop: true, notes: [] },
  ...more,
});
const unchecked = { safety: { obstacle_check: false, final_stop: true, notes: [] } };

async function decide(input: any) {
  const engine = createEngine({ body: cart() });
  onTestFinished(() => engine.close());
  return engine.decide(input);
}

test.each([
  [
    'the longest step, and unknown fields',
    planOf([sense, { ...forward, distance_cm: 300, colour: 'red' }, stop], { by: 1 }),
  ],
  ['two small turns after a move', planOf([sense, forward, left(30), left(30), stop])],
  ['an emergency stop', planOf([stop], { status: 'emergency_stop', ...unchecked })],
])('a plan with %s is valid', (_, plan) => {
  expect(validatePlan(plan)).toEqual([]);
});

test.each([
  [planOf([forward, stop]), 'steps[0] needs a sense before it: it is the first movement'],
  [planOf([sense, left(), forward, stop]), 'steps[2] needs a sense before it: it follows a turn'],
  [
    planOf([sense, forward, forward, stop]),
    'steps[2] needs a sense before it: it is a further segment of one movement',
  ],
  [
    planOf([sense, left(180), left(), stop]),
    'steps[2] needs a sense before it: it is a further segment of one movement',
  ],
  [planOf([sense, forward]), 'the last step must be stop'],
  [planOf([stop, stop]), 'steps[0] is a stop, which may only come last'],
  [planOf([sense, { ...forward, distance_cm: 300.1 }, stop]), 'steps[1].distance_cm must be a number from 1 to 300'],
  [planOf([sense, { ...forward, distance_cm: '50' }, stop]), 'steps[1].distance_cm must be a number from 1 to 300'],
  [planOf([sense, { ...forward, speed: 'fast' }, stop]), 'steps[1].speed must be slow or medium'],
  [planOf([{ ...stop, seq: 2 }]), 'steps[0].seq must be 1'],
  [planOf([{ ...stop, reason: ' ' }]), 'steps[0].reason must not be blank'],
  [planOf([sense, stop], { status: 'emergency_stop' }), 'an emergency plan must be exactly one stop'],
  [planOf([stop], unchecked), 'safety.obstacle_check must be true, except in an emergency plan'],
  [planOf([]), 'steps must not be empty'],
  [null, 'the plan must be an object'],
])('invalid plan %# gets the one error that names its fault', (plan, error) => {
  expect(validatePlan(plan)).toEqual([error]);
});

test('no steps, however odd, make the validator throw or pass them', () => {
  const property = fc.property(fc.array(fc.jsonValue()), (steps) => validatePlan(planOf([], { steps })).length > 0);
  fc.assert(property, { seed: 1 });
});

test.each([
  ['move forward 4 m then turn right', 'ready', 8],
  ['全速前进1米', 'needs_confirmation', 3],
  ['200メートル前進して', 'needs_confirmation', 1],
  ['go forward', 'needs_confirmation', 1],
  ['', 'needs_confirmation', 1],
  ['stop', 'ready', 1],
  ['急停', 'emergency_stop', 1],
])('"%s" is written as a valid plan that is %s', async (text, status, length) => {
  const plan = toPlan(await decide(text), text);
  expect(validatePlan(plan)).toEqual([]);
  expect([plan.status, plan.steps.length]).toEqual([status, length]);
  expect('question' in plan).toBe(status === 'needs_confirmation');
  expect(plan.steps.filter((step) => 'speed' in step && !step.completion)).toEqual([]);
});

test('a plan that was written is read back as the same steps', async () => {
  const written = await decide('turn left then go forward until 40 cm from the wall');
  const read = await decide(toPlan(written, 'a request'));
  expect(read.steps).toEqual(written.steps.map(({ action, params }) => ({ action, params })));
});

test.each([
  ['is ready', planOf([sense, forward, stop]), { verdict: 'execute' }],
  ['needs confirmation', planOf([sense, forward, stop], { status: 'needs_confirmation' }), { verdict: 'confirm' }],
  ['skips the check', planOf([sense, forward, stop], unchecked), { verdict: 'refuse' }],
  ['is only a stop', planOf([stop]), { verdict: 'stop', emergency: false }],
  [
    'is an emergency stop, however broken',
    { status: 'emergency_stop', steps: 7 },
    { verdict: 'stop', emergency: true },
  ],
])('a plan that %s is decided accordingly', async (_, plan, decision) => {
  expect(await decide(plan)).toMatchObject(decision);
});

test('reins validate takes what reins plan wrote, as Windows saves it, and lists the errors of anything else', async () => {
  const validate = (content: string | Buffer) => reins(['validate', scratchFile('plan.json', content)]);
  const { stdout } = await reins(['plan', '--body', 'cart', '--native', '前进1米']);
  expect(await validate(Buffer.from(`\uFEFF${stdout}`, 'utf16le'))).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^VALID:/),
  });
  expect(await validate(JSON.stringify(planOf([forward])))).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^INVALID\n- .+\n- .+\n$/),
  });
  expect(await validate('{\n"steps"')).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^INVALID\n- .+not JSON.+\n$/),
  });
});
