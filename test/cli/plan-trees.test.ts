import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { cargo } from '../../actors/bodies/cargo/index.js';
import { cart } from '../../actors/bodies/cart/index.js';
import { go2 } from '../../actors/bodies/go2/index.js';
import { validatePlan } from '../../guards/cart/plan-format.js';
import { createEngine, defineBody } from '../../index.js';
import { DryRun } from '../../services/cli/dry-run.js';
import { chime, heat, hot, step } from '../engine/kitchen.js';
import { reins, scratchFile } from './reins.js';

const left = step('turn_left', { angle_deg: 90 });
const blocked = { condition: 'blocked' };

/** What the body's own `write` makes of an input that may go ahead. */
async function written(body: any, input: any) {
  const engine = createEngine({ body });
  const [decision, { state }] = [await engine.decide(input), engine.status()];
  await engine.close();
  expect(decision.verdict).toMatch(/execute|confirm/);
  return body.native.write(decision, { input, state, say: ({ code }) => code });
}

test('a native format gets a repeat written out', async () => {
  const twice = (one: object) => ({ steps: [{ repeat: 2, steps: [one] }] });
  const plan = await written(cart(), twice(left));
  expect([validatePlan(plan), plan.status]).toEqual([[], 'ready']);
  expect(plan.steps.filter(({ action }) => action === 'turn_left')).toHaveLength(2);
  expect((await written(go2(), twice(step('hello')))).sequence.filter(({ action }) => action === 'hello')).toHaveLength(
    2,
  );
  expect(await written(cargo(), twice(step('wait', { duration_s: 1 })))).toHaveLength(2);
});

test.each([
  ['an if', { steps: [{ if: blocked, steps: [left], else: [left, left] }] }],
  ['an until in a repeat', { steps: [{ repeat: 2, steps: [{ until: blocked, atMost: 2, steps: [left] }] }] }],
  ['a delay that is longer than its waits', 'in five minutes turn left'],
])("the cart's format has nothing but a stop for %s", async (_, input) => {
  const plan = await written(cart(), input);
  expect(plan).toMatchObject({ steps: [{ action: 'stop' }], question: expect.stringContaining('cannot express') });
  expect(validatePlan(plan)).toEqual([]);
});

test('a short delay is a wait', async () => {
  const plan = await written(cart(), 'in five seconds turn left');
  expect([plan.steps[0], validatePlan(plan)]).toMatchObject([{ action: 'wait', duration_s: 5 }, []]);
});

test("the Go2's and CARGO's formats refuse too, in the speaker's language", async () => {
  expect(await written(go2(), 'if you are standing, sit down')).toMatchObject({ intent: 'none', verdict: 'refuse' });
  expect(await written(cargo(), '两小时后等待3秒')).toMatchObject({
    action: 'none',
    rejection_reason: expect.stringContaining('无法表达'),
  });
});

test.each([
  [undefined, 'refuse'],
  [true, 'execute'],
])("a user's format with writesTrees %s is given the verdict %s", async (writesTrees, verdict) => {
  const body = defineBody({
    name: 'kettle',
    actions: { heat: { risk: 'low', uses: ['element'] }, chime: { risk: 'none', uses: ['speaker'] } },
    conditions: { hot: { test: () => false } },
    native: { writesTrees, write: (decision) => decision.verdict },
    driver: { state: () => ({}), perform() {}, halt() {} },
  });
  const dryRun = new DryRun(body);
  for (const node of [{ together: [[heat], [chime]] }, { if: hot, steps: [chime] }]) {
    const request = { input: { steps: [node] } };
    expect(dryRun.native(await dryRun.decide(request), request)).toBe(verdict);
  }
});

test('reins plan shows a tree, knows what is in a memory file, and never writes to it', async () => {
  const routines = [{ name: 'dodge', request: 'if the way is blocked, turn left, otherwise go forward 1 m' }];
  const saved = JSON.stringify({ version: 1, routines });
  const path = scratchFile('memory.json', saved);
  const { stdout } = await reins(['plan', '--body', 'cart', '--memory', path], 'forget dodge\ndodge twice\n');
  expect(stdout).toMatch(/ {6}if blocked.*:\n {8}turn_left.*\n {6}else:\n {8}move_forward distance_cm=100/);
  expect(readFileSync(path, 'utf8')).toBe(saved);
});

test('reins plan does not take a mistyped memory file for an empty one', async () => {
  const { stderr } = await reins(['plan', '--body', 'cart', '--memory', 'no-places.json', 'go to the dock']);
  expect(stderr).toContain('Cannot read no-places.json: there is no such file');
});
