// What happens after a plan has set off: its branches end, the world changes, and it has to ask again.
import { describe, expect, test } from 'vitest';
import { block, warn } from '../../index.js';
import { chime, empty, heat, hot, kitchen, pour } from './kitchen.js';

const rules = (...state) => ({ changes: { rules: { state } } });

test('what follows two branches waits for the longest', async () => {
  const { engine, clock, log } = kitchen();
  engine.submit({ steps: [{ together: [[chime], [heat, heat, heat]] }, chime] });
  await clock.advance(2_500);
  expect(log).toEqual(['chime', 'heat', 'heat', 'heat']);
  await clock.advance(500);
  expect(log.slice(4)).toEqual(['chime']);
});

describe.each([
  ['a list', [chime, heat]],
  ['a round', [{ until: hot, atMost: 3, steps: [chime, heat] }]],
  ['a branch', [{ together: [[chime], [heat, heat]] }]],
])('a question in the middle of %s', (_, steps) => {
  test("gives way to the operator's next command, and what it asked about never runs", async () => {
    const { engine, clock, state, log } = kitchen();
    const ended: unknown[] = [];
    engine.on('ended', ({ outcome }) => ended.push(outcome));
    engine.submit({ steps });
    state.child = true;
    await clock.advance(1_000);
    const sent = log.length;
    state.child = false;
    await clock.runUntil(engine.submit('pour'));
    expect(ended).toMatchObject([{ status: 'declined', code: 'displaced' }, { status: 'done' }]);
    expect(log.slice(sent).filter((call) => !call.startsWith('halt'))).toEqual(['pour']);
  });
});

test.each([
  ['first', [chime, chime, chime]],
  ['last', [chime]],
])('a yes in the branch that ends %s holds for what follows the branches', async (_, other) => {
  const isHot = ({ step, state }) => (step.action === 'heat' && state.child ? warn('child', 'high') : undefined);
  const { engine, clock, state, log } = kitchen(rules(isHot));
  engine.submit({ steps: [{ together: [[heat, heat], other] }, heat] });
  state.child = true;
  await clock.advance(1_000);
  const outcome = await clock.runUntil(engine.answer(engine.status().question!.id, true));
  expect([outcome.status, log.filter((call) => call === 'heat').length]).toEqual(['done', 3]);
});

test.each([
  ['asks for another way', [block('wet', {}, { replan: true })], 'done'],
  ['asks for another way, beside a warning', [block('wet', {}, { replan: true }), warn('damp', 'low')], 'done'],
  ['does not ask for one', [block('wet')], 'refused'],
  ['asks for one, beside a block that does not', [block('wet', {}, { replan: true }), block('cold')], 'refused'],
  ['asks for one, but is critical', [block('wet', {}, { replan: true, severity: 'critical' })], 'refused'],
])('a block at a recheck that %s', async (_, concerns, status) => {
  const once = (concern) => {
    let left = 1;
    return ({ phase }) => (phase === 'recheck' && left-- > 0 ? concern : undefined);
  };
  const { run, log } = kitchen(rules(...concerns.map(once)));
  expect([(await run(heat)).status, log.includes('heat')]).toEqual([status, status === 'done']);
});

test('a plan that a condition ends names the condition, and a loop its rounds', async () => {
  const unknown = await kitchen({ state: { level: undefined } }).run({ if: empty, steps: [chime] });
  expect(unknown.reply).toMatch(/cannot tell whether .*empty/);
  const unmet = await kitchen().run({ until: hot, atMost: 2, steps: [chime] });
  expect(unmet.reply).toMatch(/2.*hot|hot.*2/);
});

test("a command's wait starts anew when its own source's running command ends", async () => {
  const { engine, clock, log } = kitchen();
  const bot = engine.agent('bot');
  bot.submit({ steps: [{ repeat: 40, steps: [chime] }] });
  const waiting = bot.submit({ steps: [pour] });
  await clock.advance(39_500);
  engine.submit({ steps: [{ repeat: 60, steps: [chime] }] });
  await clock.advance(30_000);
  expect(engine.status().queue).toHaveLength(1);
  await clock.advance(500);
  expect([engine.status().queue, log.includes('pour')]).toEqual([[], false]);
  expect(await waiting).toMatchObject({ status: 'expired', code: 'queue_timeout' });
});

test('a failure in one of two running commands ends what waits for that one only', async () => {
  const { engine, clock, log, failing } = kitchen();
  failing.add('heat');
  const outcomes = Promise.all(['heat', 'chime', 'heat', 'chime'].map((text) => engine.submit(text)));
  const codes = (await clock.runUntil(outcomes)).map(({ status, code }) => (status === 'stopped' ? code : status));
  expect([codes, log.filter((call) => call === 'heat').length]).toEqual([
    ['failed', 'done', 'earlier_failed', 'done'],
    1,
  ]);
});

test('two branches take turns when the planner gives them steps on one resource', async () => {
  const plan = ({ steps, state }) => ({
    steps: steps.flatMap((each) => (state.quiet && each.action === 'heat' ? [{ ...chime, params: {} }, each] : each)),
  });
  const { engine, clock, state, log } = kitchen({ changes: { plan } });
  const outcome = engine.submit({ steps: [pour, { together: [[heat], [chime]] }] });
  state.quiet = true;
  await clock.advance(1_500);
  expect(log).toEqual(['pour', 'chime']);
  expect((await clock.runUntil(outcome)).status).toBe('done');
  expect(log.toSorted()).toEqual(['chime', 'chime', 'heat', 'pour']);
});
