import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { sleep } from '../../actors/clock.js';
import { checkBody, checkDriver, sampleUtterances, simulatedClock } from '../../actors/testing/index.js';
import { block, defineBody } from '../../index.js';

const raise = {
  params: z.object({ distance_cm: z.number().min(1).max(80) }),
  risk: 'low',
  say: { en: ['(raise|lift) [the table] {distance_cm:length}'], zh: ['升高{distance_cm:length}'] },
};
const release = { risk: 'high', say: { en: ['release [the] brake'] } };
const untouchable = () => expect.unreachable('checkBody must not move the body');
const lift = (more: any = {}) =>
  defineBody<any, any>({
    name: 'lift',
    actions: { raise, release },
    driver: { state: () => ({ height: 0 }), perform: untouchable, halt: untouchable },
    ...more,
  });

describe('checkBody', () => {
  test('passes a sound body without touching its driver', async () => {
    expect(await checkBody(lift())).toMatchObject({ unplayed: [], stories: expect.toSatisfy((count) => count > 40) });
  });

  test('names the actions that it could not play', async () => {
    const rules = { state: [({ step }) => step.action === 'release' && { ...block('locked'), message: 'Locked.' }] };
    expect((await checkBody(lift({ rules }))).unplayed).toEqual(['release']);
  });

  test.each([
    ['a rule that throws', { rules: { state: [({ state }) => state.sensors.front] } }, /breaks a rule/],
    ['a code with no message', { rules: { state: [() => block('wobbly')] } }, /"wobbly", which has no message/],
    [
      'a prediction that changes the state',
      { actions: { raise: { ...raise, predict: (state) => ((state.height = 1), state) } } },
      /read only/,
    ],
    [
      'a template that swallows a negation',
      { actions: { hop: { risk: 'low', say: { en: ['hop', 'do not hop'] } } } },
      /would move the body/,
    ],
    ['an example that is not understood', { words: { en: { examples: ['levitate'] } } }, /"levitate" is offered/],
    [
      'a rule that passes a plan and fails its recheck',
      { rules: { state: [({ phase }) => phase === 'recheck' && { ...block('no'), message: 'No.' }] } },
      /no step was sent/,
    ],
  ])('finds %s', async (_, flaw, message) => {
    await expect(checkBody(lift(flaw))).rejects.toThrow(message);
  });
});

describe('checkDriver', () => {
  const motor =
    (flaw = '') =>
    ({ clock }) => {
      let position = 0;
      let timer;
      const turn = () => (timer = clock.setTimeout(() => (position++, turn()), 10));
      return {
        state: () => (flaw === 'async state' ? Promise.resolve({}) : { position }),
        async perform(_step, { signal, progress }) {
          turn();
          progress(flaw === 'percent' ? 50 : 0.5);
          await sleep(clock, flaw === 'deaf' ? 10_000 : 1_000, flaw === 'deaf' ? undefined : signal);
          clock.clearTimeout(timer);
        },
        halt: () =>
          flaw === 'hanging halt' ? new Promise(() => {}) : flaw !== 'coasting' && clock.clearTimeout(timer),
        close: () => flaw === 'leak' && turn(),
      };
    };
  const check = (flaw?: string) =>
    checkDriver<any, any>(motor(flaw), {
      step: { action: 'go', params: {} },
      clock: simulatedClock(),
      position: (state) => state,
    });

  test('passes a sound driver', async () => {
    expect(await check()).toHaveLength(8);
  });

  test.each([
    ['async state', /gave a promise/],
    ['percent', /progress of 50/],
    ['deaf', /settles a step that is halted/],
    ['hanging halt', /halts at rest/],
    ['coasting', /went on from/],
    ['leak', /left 1 timer/],
  ])('finds the flaw: %s', async (flaw, message) => {
    await expect(check(flaw)).rejects.toThrow(message);
  });
});

test('sampleUtterances walks the templates of each language, the same way for the same seed', () => {
  const samples = sampleUtterances(lift(), { seed: 7 });
  expect(samples).toEqual(sampleUtterances(lift(), { seed: 7 }));
  expect(new Set(samples.map(({ language, step }) => `${language} ${step.action}`))).toEqual(
    new Set(['zh raise', 'en raise', 'en release']),
  );
});

test('the simulated clock runs chained timers in order, and says when it has waited too long', async () => {
  const clock = simulatedClock();
  const times: number[] = [];
  const ticking = (async () => {
    for (;;) times.push(await sleep(clock, 10).then(clock.now));
  })();
  await clock.advance(35);
  expect([times, clock.now()]).toEqual([[10, 20, 30], 35]);
  await expect(clock.runUntil(ticking, 100)).rejects.toThrow(/Still waiting/);
});
