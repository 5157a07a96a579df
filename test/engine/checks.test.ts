import { describe, expect, test } from 'vitest';
import { block, decisionSchema, NotSentError, outcomeSchema, warn } from '../../index.js';
import { instant } from './hoist.js';
import { rig } from './rig.js';

describe('every step is checked twice', () => {
  test('a later step is planned against the state that the earlier ones would leave', async () => {
    const { engine, driver } = rig();
    const outcome = await engine.submit('raise 60 cm then raise 60 cm');
    expect(outcome).toMatchObject({
      status: 'refused',
      code: 'too_high',
      reply: 'That is too high. You could say: "lower 10 cm".',
      decision: { findings: [{ tier: 'state', blocks: true }], suggestions: ['lower 10 cm'] },
    });
    expect(driver.calls).toEqual([]);
  });

  test('a step that the real state now blocks is not sent, and the body is halted', async () => {
    const { engine, driver, finish } = rig();
    const outcome = engine.submit('raise 10 cm then raise 20 cm');
    driver.now.height = 90;
    await finish();
    expect(driver.calls).toEqual(['perform', 'halt']);
    expect(await outcome).toMatchObject({
      status: 'failed',
      code: 'too_high',
      reply: 'Done: raise 10 cm. That is too high.',
    });
  });

  test('a yes does not outlive the state that it was given in', async () => {
    const { engine, driver } = rig();
    await engine.submit('release the brake');
    driver.now.jammed = true;
    expect(await engine.submit('yes')).toMatchObject({
      status: 'refused',
      code: 'jammed',
      decision: { verdict: 'refuse' },
    });
    expect(driver.calls).toEqual([]);
  });

  test('a target that has gone is not sent for', async () => {
    const { engine, driver, finish } = rig();
    const outcome = engine.submit('ring then fetch the rope');
    driver.now.things = [];
    await finish();
    expect((await outcome).code).toBe('no_such_target');
    expect(driver.sent).toEqual(['ring']);
  });

  test.each([{ people: true }, { wind: 9 }])(
    'when the risk rises with %j, it asks, once, about what is left',
    async (change) => {
      const { engine, driver, finish } = rig();
      const asked = engine.submit('ring then lower 5 cm then lower 6 cm');
      Object.assign(driver.now, change);
      await finish();
      const { question, steps } = await asked;
      expect(question).toMatchObject({
        kind: 'confirm',
        decision: { verdict: 'confirm', steps: [{ action: 'lower' }, { action: 'lower' }] },
      });
      expect(steps.map(({ status }) => status)).toEqual(['done', 'skipped', 'skipped']);
      expect(driver.sent).toEqual(['ring']);
      const outcome = engine.answer(question!.id, true);
      await finish();
      await finish();
      expect((await outcome).status).toBe('done');
    },
  );

  test('a yes to one high risk is no yes to another', async () => {
    const { engine, driver } = rig();
    await engine.submit('release the brake');
    driver.now.people = true;
    expect((await engine.submit('yes')).status).toBe('asked');
    expect((await engine.submit('no')).status).toBe('declined');
    expect(driver.sent).toEqual([]);
  });

  test('a known concern whose figures have moved, or a new low one, asks nothing', async () => {
    const rules = {
      state: [
        ({ state }) => (state.dusty ? warn('dusty', 'low') : undefined),
        ({ state }) => warn('near', state.level, { cm: state.cm }),
      ],
    };
    for (const level of ['none', 'high']) {
      const { engine, driver } = rig({
        driver: { perform: () => void Object.assign(driver.now, { cm: 5, dusty: true }) },
        state: { cm: 9, level },
        extension: { rules },
      });
      await engine.submit('ring then ring');
      await engine.submit('yes');
      expect(driver.sent).toEqual(['ring', 'ring']);
    }
  });

  test('a command that has waited is checked when its turn comes', async () => {
    const { engine, driver, finish } = rig();
    engine.submit('raise 60 cm');
    const second = engine.submit('raise 60 cm');
    driver.now.height = 60;
    await finish();
    expect(await second).toMatchObject({ status: 'refused', code: 'too_high' });
  });
});

describe('the three tiers', () => {
  const spying = () => {
    const seen: string[] = [];
    const spy = (tier) => [({ phase }) => void seen.push(`${tier} ${phase}`)];
    return { seen, extension: { rules: { syntax: spy('syntax'), semantic: spy('semantic'), state: spy('state') } } };
  };

  test.each([
    ['ring', {}, ['syntax plan', 'semantic plan', 'state plan', 'semantic recheck', 'state recheck']],
    ['raise 13 cm', {}, ['syntax plan']],
    ['ring', { burning: true }, ['syntax plan', 'semantic plan']],
  ])('%s in %j meets %j', async (text, state, tiers) => {
    const { seen, extension } = spying();
    await rig({ driver: instant, state, extension }).engine.submit(text);
    expect(seen).toEqual(tiers);
  });

  test.each([
    ['ring', {}, 'execute', 'none'],
    ['shake', {}, 'execute', 'medium'],
    ['ring then release the brake', {}, 'confirm', 'high'],
    ['ring', { people: true }, 'confirm', 'high'],
    ['ring then explode', {}, 'refuse', 'critical'],
    ['ring', { burning: true }, 'refuse', 'critical'],
    ['ring', { jammed: true }, 'refuse', 'low'],
    ['swing', {}, 'clarify', 'low'],
    ['swing', { jammed: true }, 'refuse', 'low'],
    ['stop', {}, 'stop', 'none'],
  ])('deciding %s in %j gives %s at %s risk, and changes nothing', async (text, state, verdict, risk) => {
    const { engine, driver, events, clock } = rig({ state });
    expect(decisionSchema.parse(await engine.decide(text))).toMatchObject({ verdict, risk });
    expect([driver.calls, events, clock.pending, engine.status().question]).toEqual([[], [], 0, undefined]);
  });

  test('a refusal goes by its gravest cause', async () => {
    const rules = { syntax: [() => [warn('minor', 'low'), block('first'), warn('grave', 'critical')]] };
    expect((await rig({ extension: { rules } }).engine.submit('ring')).code).toBe('grave');
  });

  test('a rule that blocks several steps is quoted for the first', async () => {
    const rules = { state: [({ index }) => block('wind', { speed: index })] };
    expect((await rig({ extension: { rules } }).engine.submit('ring then ring')).reply).toBe('The wind is at 0.');
  });

  test('a medium risk runs with a notice', async () => {
    const { engine, driver } = rig({ driver: instant });
    expect((await engine.submit('shake')).reply).toBe('Done: shake. This carries some risk.');
    driver.now.wind = 9;
    expect((await engine.submit('ring')).reply).toBe('Done: ring. The wind is at 9.');
  });
});

describe('a step is sent at most once', () => {
  test('only what never left is tried again, three times at most', async () => {
    const { engine, driver, clock } = rig({ driver: { perform: () => Promise.reject(new NotSentError('offline')) } });
    expect(await clock.runUntil(engine.submit('ring'))).toMatchObject({ status: 'failed', code: 'not_sent' });
    expect(driver.calls).toEqual(['perform', 'perform', 'perform', 'perform', 'halt']);
    expect(clock.now()).toBe(100 + 200 + 300);
  });

  test('each step has retries of its own, and each retry is rechecked', async () => {
    let calls = 0;
    const perform = () => {
      if (++calls === 9) driver.now.jammed = true;
      if (calls % 4 !== 0) throw new NotSentError('offline');
    };
    const { engine, driver, clock, events } = rig({ driver: { perform } });
    expect((await clock.runUntil(engine.submit('ring then ring then ring'))).code).toBe('jammed');
    expect(events.filter(({ type }) => type === 'step_started').map(({ attempt }) => attempt)).toEqual([
      1, 2, 3, 4, 1, 2, 3, 4, 1,
    ]);
  });

  test.each([
    ['lower 5 cm', 2_000],
    ['ring', 60_000],
  ])('%s is halted at its deadline, unknown, and never retried', async (text, deadline) => {
    const { engine, driver, clock } = rig();
    expect(await clock.runUntil(engine.submit(text))).toMatchObject({
      status: 'failed',
      code: 'step_timeout',
      steps: [{ status: 'unknown' }],
    });
    expect(clock.now()).toBe(deadline);
    expect(driver).toMatchObject({ calls: ['perform', 'halt'], halts: [{ reason: 'step_timeout' }] });
  });

  test.each([Number.NaN, Infinity, 2 ** 31, -1])('a deadline of %d does not fire at once', async (ms) => {
    const actions = { hum: { risk: 'low', deadline: () => ms, say: { en: ['hum'] } } };
    const { engine, clock } = rig({ extension: { actions } });
    await clock.runUntil(engine.submit('hum'));
    expect(clock.now()).toBe(60_000);
  });

  test('a repeated id runs nothing, and gives the latest outcome', async () => {
    const { engine, driver, finish } = rig();
    const [first, repeat] = [engine.submit('ring', { id: 'a' }), engine.submit('shake', { id: 'a' })];
    await finish();
    expect(await repeat).toBe(await first);
    expect(await engine.submit('ring', { id: 'a' })).toBe(await first);
    engine.agent('bot').submit('lower 5 cm', { id: 'a' });
    expect(driver.sent).toEqual(['ring', 'lower 5']);
  });

  test('the last 1,000 ids are kept, and that of a command still running', async () => {
    const { engine } = rig();
    engine.submit('ring', { id: 'running' });
    for (let i = 0; i < 1_001; i++) await engine.submit('', { id: `old ${i}` });
    expect((await engine.outcome('old 0')).code).toBe('unknown_command');
    expect((await engine.outcome('old 2')).code).toBe('empty_input');
    engine.submit('ring', { id: 'running' });
    expect(engine.status().queue).toEqual([]);
  });
});

describe('all of it is understood, or none of it runs', () => {
  test.each([
    ['raise 10 cm then flarb', 'clarify'],
    ["don't raise 10 cm", 'refuse'],
    ['what if you raise 10 cm', 'clarify'],
    ['he said "raise 10 cm"', 'clarify'],
    ['fetch the roap', 'clarify'],
    ['raise 10', 'clarify'],
    ['ring then raise 90 cm', 'refuse'],
  ])('%s moves nothing', async (text, verdict) => {
    const { engine, driver } = rig({ driver: instant });
    expect(outcomeSchema.parse(await engine.submit(text)).decision.verdict).toBe(verdict);
    expect(driver.calls).toEqual([]);
  });
});

describe('a proposal is never trusted', () => {
  const deep = Array.from({ length: 40 }).reduce((inner) => ({ inner }), {});
  const step = (more) => ({ steps: [{ action: 'raise', params: { distance_cm: 10 }, ...more }] });

  test.each([
    ['an unknown action', { steps: [{ action: 'constructor' }] }, 'unknown_action', /There are: raise, lower/],
    ['NaN', step({ params: { distance_cm: Number.NaN } }), 'invalid_params', /distance_cm.*NaN/],
    ['too much', step({ params: { distance_cm: 81 } }), 'invalid_params', /distance_cm can be at most 80/],
    ['too little', step({ params: { distance_cm: 0.5 } }), 'invalid_params', /distance_cm must be at least 1/],
    ['a stray parameter', step({ params: { distance_cm: 10, distance_m: 3 } }), 'invalid_params', /distance_m/],
    ['a misspelt key', step({ parmas: {} }), 'invalid_proposal', /parmas/],
    ['a target where none belongs', step({ target: 'rope' }), 'invalid_params', /takes none/],
    ['a missing target', { steps: [{ action: 'fetch' }] }, 'invalid_params', /target: required/],
    ['an invented target', { steps: [{ action: 'fetch', target: 'moon' }] }, 'no_such_target', /moon/],
    ['201 steps', { steps: Array(201).fill({ action: 'ring' }) }, 'too_many_steps', /200/],
    ['10,000 repetitions', 'ring 10000 times', 'too_many_steps', /200/],
    ['no steps', { steps: [] }, 'invalid_proposal', /steps/],
    ['40 levels', step({ params: deep }), 'invalid_proposal', /32 levels/],
    ['6 MB', step({ params: { text: 'x'.repeat(6e6) } }), 'invalid_proposal', /5 MB/],
    ['a function', step({ params: { distance_cm: () => 1 } }), 'invalid_proposal', /function/],
    ['2,001 characters', 'x'.repeat(2_001), 'too_long', /2000/],
    ['blank text', ' \n', 'empty_input', /empty/],
    ['a number', 7, 'invalid_input', /text or a proposal/],
  ])('%s is refused with its cause, and the next command works', async (_, input, code, reply) => {
    const { engine, driver } = rig({ driver: instant });
    expect(await engine.submit(input as any)).toMatchObject({
      status: 'refused',
      code,
      reply: expect.stringMatching(reply),
    });
    await engine.submit('ring');
    expect(driver.sent).toEqual(['ring']);
  });

  test('200 steps are within the limit', async () => {
    const { engine, driver } = rig({ driver: instant });
    await engine.submit({ steps: Array(200).fill({ action: 'ring' }) });
    expect(driver.sent).toHaveLength(200);
  });

  test('its own claims can lower trust, and never raise it', async () => {
    const { engine } = rig();
    expect((await engine.decide({ steps: [{ action: 'release' }], safety_check: true, confidence: 1 })).verdict).toBe(
      'confirm',
    );
    expect((await engine.decide({ steps: [{ action: 'ring' }], confidence: 0.6 })).verdict).toBe('clarify');
  });
});

describe('done means observed', () => {
  test('nothing is called done until the driver has seen it, and its result is kept', async () => {
    const { engine, driver, events, finish, tick } = rig();
    const outcome = engine.submit('ring');
    driver.context.progress(1);
    await tick(1_000);
    expect(events.map(({ type }) => type)).toEqual(['received', 'decided', 'step_started', 'progress']);
    await finish({ rang: 3 });
    expect(await outcome).toMatchObject({ status: 'done', steps: [{ status: 'done', result: { rang: 3 } }] });
    expect(await outcome).not.toHaveProperty('code');
  });

  test.each([
    [
      'throws',
      () => {
        throw new Error('no link');
      },
    ],
    ['is a promise', async () => ({})],
  ])('a state that %s is unknown, and nothing moves', async (_, state) => {
    const { engine, driver } = rig({ driver: { state } });
    expect((await engine.submit('ring')).code).toBe('state_unknown');
    expect((await engine.submit('fetch the rope')).code).toBe('state_unknown');
    expect([driver.sent, engine.status().state]).toEqual([[], undefined]);
  });
});
