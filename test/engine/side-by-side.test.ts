import { expect, test } from 'vitest';
import { chime, heat, hot, kitchen, step } from './kitchen.js';

/** The kitchen, in which stirring needs only the spoon. */
function withSpoon() {
  const { body } = kitchen();
  return kitchen({ changes: { actions: { ...body.actions, stir: { ...body.actions.stir, uses: ['spoon'] } } } });
}

test('"slower" halts and sends again only the step that it changes', async () => {
  const { engine, clock, log } = withSpoon();
  const outcomes = Promise.all([engine.submit('heat'), engine.submit('stir')]);
  await clock.advance(300);
  await engine.submit('slower');
  expect((await clock.runUntil(outcomes)).map(({ status }) => status)).toEqual(['done', 'done']);
  expect([log, engine.status().latched]).toEqual([
    ['heat', 'stir normal', 'abort stir', 'halt spoon', 'stir slow'],
    false,
  ]);
});

test.each([false, true])('the later of two steps can end first, and only it ends (it fails: %s)', async (fails) => {
  const settle = {};
  const halts: unknown[] = [];
  const driver = {
    state: () => ({ level: 50 }),
    perform: ({ action }) => new Promise((resolve, reject) => (settle[action] = fails ? reject : resolve)),
    halt: ({ resources }) => void halts.push(resources),
  };
  const { engine } = kitchen({ changes: { driver } });
  engine.submit('heat');
  const later = engine.submit('chime');
  settle['chime']();
  expect((await later).status).toBe(fails ? 'failed' : 'done');
  expect([engine.status().running?.step.action, halts]).toEqual(['heat', fails ? [['speaker']] : []]);
  settle['heat']();
});

test('a loop that ends early leaves alone the command beside it', async () => {
  const { engine, clock, state } = kitchen();
  const loop = engine.submit({ steps: [{ until: hot, atMost: 5, steps: [heat] }] });
  await clock.advance(100);
  const other = engine.submit({ steps: [chime, chime] });
  await clock.advance(950);
  state.temperature = 90;
  expect((await clock.runUntil(Promise.all([loop, other]))).map(({ status }) => status)).toEqual(['done', 'done']);
});

test.each([
  ['scald', 'heat', true],
  ['scald', 'chime', true],
  ['scald', 'pour', false],
])('with the question about %s open, a command to %s leaves it open: %s', async (asked, next, staysOpen) => {
  const { engine, clock } = kitchen();
  const { question } = await engine.submit(asked);
  engine.submit(next);
  await clock.advance(0);
  expect(engine.status().questions).toEqual(staysOpen ? [question] : []);
});

test('a question about the whole body gives way to a command for any part of it', async () => {
  const { engine, clock, log } = kitchen();
  const { id } = await engine.submit({ steps: [step('stir', { speed: 'fast' })] });
  engine.submit('chime');
  await clock.advance(0);
  expect([(await engine.outcome(id)).code, log]).toEqual(['displaced', ['chime']]);
});

test('a second approver is needed only at high risk', async () => {
  const { engine, clock, log } = kitchen({ policy: { approvers: 2 } });
  const { question } = await engine.submit('in 5 seconds, chime');
  await clock.runUntil(engine.answer(question!.id, true, { by: 'ann' }));
  expect(log).toEqual(['chime']);
});

test('praise does not end a pause', async () => {
  const { engine, clock } = kitchen();
  engine.submit('heat');
  await engine.submit('pause');
  await engine.submit('well done');
  await clock.advance(100);
  expect(engine.status().control).toBe('paused');
});

test('a lesson that was not surely heard teaches nothing', async () => {
  const { engine } = kitchen();
  const { code } = await engine.submit('when I say tea, heat', { confidence: 0.6 });
  expect([code, engine.describe().routines]).toEqual(['lesson_doubtful', []]);
});

test('a stop from inside the halt of one part halts the others too', () => {
  const signals = {};
  const halts: unknown[] = [];
  const driver = {
    state: () => ({ level: 50 }),
    perform: ({ action }, { signal }) => ((signals[action] = signal), new Promise(() => {})),
    halt({ resources }) {
      halts.push(resources);
      engine.stop();
    },
  };
  const { engine } = kitchen({ changes: { driver } });
  const withdrawal = new AbortController();
  engine.submit('heat');
  engine.submit('chime', { signal: withdrawal.signal });
  withdrawal.abort();
  expect([halts, signals['heat'].aborted]).toEqual([[['speaker'], undefined], true]);
});
