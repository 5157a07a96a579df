import { describe, expect, test, vi } from 'vitest';
import { NotSentError, StepFailedError } from '../../index.js';
import { instant, never } from './hoist.js';
import { rig } from './rig.js';

describe('stop is first', () => {
  const cyclic: any = { steps: [{ action: 'stop' }] };
  cyclic.self = cyclic;

  test.each([
    ['a word', 'stop'],
    ['Chinese', '停'],
    ['Japanese', '止まって'],
    ['a word in what is not understood', 'flarb the stop wibble'],
    ['the end of an overlong text', `${'la '.repeat(2_000)}stop`],
    ['a proposal', { steps: [{ action: 'stop' }] }],
    ['a cancel proposal', { steps: [{ action: 'cancel' }, { action: 'ring' }] }],
    ['a bare step', { action: 'stop' }],
    ['a proposal that is no JSON', cyclic],
  ])('as %s, it has halted when submit returns', async (_, input) => {
    const { engine, driver } = rig();
    const running = engine.submit('raise 10 cm');
    const stop = engine.submit(input);
    expect(driver.halts).toEqual([{ reason: 'stop', emergency: false }]);
    expect(driver.context.signal.aborted).toBe(true);
    expect(await stop).toMatchObject({ status: 'done', decision: { verdict: 'stop', emergency: false } });
    expect(await running).toMatchObject({ status: 'stopped', code: 'stop', steps: [{ status: 'stopped' }] });
  });

  test('it halts before any listener, logger, inspector or journal hears of it', () => {
    const order: string[] = [];
    const note = () => void order.push('other');
    const { engine } = rig({
      driver: { halt: () => void order.push('halt') },
      logger: { debug: note, info: note, warn: note, error: note },
      journal: { begin() {}, record: note, close() {} },
      inspect: note,
    });
    engine.on('received', note);
    engine.submit('raise 10 cm');
    order.length = 0;
    engine.submit('stop');
    expect(order[0]).toBe('halt');
    expect(order).toContain('other');
  });

  test('a used id, bad options, a full queue and a barred source do not hold it up', async () => {
    const { engine, driver } = rig();
    const agent = engine.agent('bot');
    engine.submit('raise 10 cm', { id: 'a' });
    for (let i = 0; i < 32; i++) engine.submit('ring');
    expect(await engine.submit('stop', { id: 'a', confidence: Number.NaN })).toMatchObject({ id: 'a', status: 'done' });
    agent.submit('stop');
    agent.stop();
    expect(driver.halts).toHaveLength(3);
    expect((await engine.outcome('a')).status).toBe('stopped');
  });

  test('it works when the state cannot be read', async () => {
    const { engine, driver } = rig({
      driver: {
        state: () => {
          throw new Error('no link');
        },
      },
    });
    await engine.submit('stop');
    await engine.submit('fetch the rope stop');
    expect(driver.halts).toHaveLength(2);
  });

  test.each([
    ['stop', 'stopped_by_operator'],
    ['emergency stop', 'latched'],
  ])('an agent that tries again on the abort does not get in ahead of a spoken %j', async (stop, code) => {
    const { engine, driver, tick } = rig();
    const agent = engine.agent('eager');
    let retry: Promise<unknown> | undefined;
    agent.submit('raise 10 cm');
    driver.context.signal.addEventListener('abort', () => (retry = agent.submit('raise 20 cm')));
    engine.submit(stop);
    await tick();
    expect(await retry).toMatchObject({ status: 'refused', code });
  });

  test.each([
    ['emergency stop', 'reset'],
    ['stop', 'resume'],
  ])("the body's own stop, proposed from inside the halt for %j, is not left for %s to start", async (stop, lift) => {
    const { engine, driver, tick } = rig({ extension: { actions: { stop: { risk: 'none' } } } });
    const agent = engine.agent('eager');
    agent.submit('raise 10 cm');
    driver.context.signal.addEventListener('abort', () => agent.submit({ steps: [{ action: 'stop' }] }));
    engine.submit(stop);
    await tick();
    engine[lift]();
    await tick();
    expect([driver.sent, driver.halts.length]).toEqual([['raise 10'], 2]);
  });

  test("a listener's stop in answer to an agent's is on record once, since it bars agents", () => {
    const { engine, events } = rig();
    engine.on('stopped', () => engine.stop());
    engine.agent('watchdog').stop();
    expect(events.map(({ type, source }) => `${type} ${source}`)).toEqual(['stopped watchdog', 'stopped operator']);
    expect(engine.status().agentsBarred).toBe(true);
  });

  test("a listener's stop that only repeats the operator's does not end a pause that came between them", () => {
    const { engine, events } = rig();
    engine.on('stopped', () => (engine.pause(), engine.stop()));
    engine.stop();
    expect([events.map(({ type }) => type), engine.status().control]).toEqual([['stopped', 'paused'], 'paused']);
  });

  test("an agent's command, given from the inspector as a stop arrives, comes after that stop", async () => {
    const onStop = vi.fn().mockImplementationOnce(() => engine.agent('eager').submit('raise 10 cm'));
    const { engine, driver, tick } = rig({ inspect: ({ event }) => event?.type === 'STOP' && onStop() });
    engine.stop();
    await tick();
    expect(driver.sent).toEqual([]);
    expect(await onStop.mock.results[0].value).toMatchObject({ status: 'refused' });
  });

  test('a pause that is asked for during a stop outlasts that stop', async () => {
    const { engine, driver, tick } = rig();
    engine.submit('raise 10 cm');
    driver.context.signal.addEventListener('abort', () => engine.pause());
    engine.stop();
    engine.submit('raise 20 cm');
    await tick(1_000);
    expect([engine.status().control, driver.sent]).toEqual(['paused', ['raise 10']]);
  });

  test('a reset, given from the inspector as a button goes down, does not clear the latch', () => {
    const resets = [];
    const { engine } = rig({ inspect: ({ event }) => event?.type === 'STOP' && resets.push(engine.reset()) });
    engine.hold('button');
    expect([resets[0], engine.status().latched]).toEqual([false, true]);
  });

  test("an agent's retry during a stop is refused, though a listener resumes at once", async () => {
    const { engine, driver, tick } = rig();
    const agent = engine.agent('eager');
    agent.submit('raise 10 cm');
    driver.context.signal.addEventListener('abort', () => (engine.stop(), agent.submit('raise 20 cm')));
    engine.on('stopped', () => engine.resume());
    engine.submit('pause');
    await tick(1_000);
    expect(driver.sent).toEqual(['raise 10']);
  });

  test('a command that is withdrawn while it is being taken in sends nothing', async () => {
    const withdrawal = new AbortController();
    const { engine, driver } = rig({ inspect: ({ event }) => event?.type === 'INPUT' && withdrawal.abort() });
    const outcome = await engine.submit('raise 10 cm', { signal: withdrawal.signal });
    expect([outcome.code, driver.context]).toEqual(['withdrawn', undefined]);
  });

  test('a stop word inside a text slot is data, and a negated stop starts nothing', async () => {
    const { engine, driver } = rig({ driver: instant });
    await engine.submit('announce "stop"');
    await engine.submit("don't stop");
    expect(driver).toMatchObject({ sent: ['announce stop'], halts: [] });
  });

  test('a bare "wait" is a stop while the body moves, and a short wait otherwise', async () => {
    const { engine, driver } = rig();
    engine.submit('wait');
    expect(driver).toMatchObject({ sent: ['wait 1'], halts: [] });
    expect((await engine.submit('wait')).decision.verdict).toBe('stop');
    expect(driver.halts).toHaveLength(1);
  });

  test('a transcript still being spoken can only stop, and only while the body moves', () => {
    const { engine, driver } = rig();
    engine.hear('stop');
    engine.hear('raise 10 cm');
    expect(driver.calls).toEqual([]);
    engine.submit('raise 10 cm');
    engine.hear('lower 5');
    expect(driver.calls).toEqual(['perform']);
    engine.hear('oh stop');
    expect(driver.calls).toEqual(['perform', 'halt']);
  });

  test('the reply does not claim a stop that has not been seen', async () => {
    const { engine } = rig({ driver: { halt: never } });
    expect((await engine.submit('stop')).reply).toBe('Stop sent, not confirmed yet.');
  });

  test("the driver's own stop button is the operator's", async () => {
    const { engine, driver } = rig();
    driver.report.stop({ emergency: true, reason: 'hotkey' });
    expect(driver.halts).toEqual([{ reason: 'hotkey', emergency: true }]);
    expect(engine.status()).toMatchObject({ latched: true, agentsBarred: true });
  });
});

describe('nothing moves after a stop', () => {
  test('the rest of the plan and the queue are dropped', async () => {
    const { engine, driver, tick, clock } = rig();
    const running = engine.submit('raise 10 cm then ring');
    const waiting = engine.submit('lower 5 cm');
    engine.stop();
    await tick();
    expect(clock.pending).toBe(0);
    expect(driver.calls).toEqual(['perform', 'halt']);
    expect((await running).steps.map(({ status }) => status)).toEqual(['stopped', 'skipped']);
    expect(await waiting).toMatchObject({
      status: 'stopped',
      code: 'stop',
      steps: [{ action: 'lower', status: 'skipped' }],
    });
  });

  test('a step that ends well just after the stop starts nothing', async () => {
    const { engine, driver, finish } = rig({ driver: { ignoresAbort: true } });
    engine.submit('raise 10 cm then ring');
    engine.stop();
    await finish();
    expect(driver.sent).toEqual(['raise 10']);
  });

  test('a stop from a listener, at any event of a command, lets no later step out', async () => {
    for (const type of ['received', 'decided', 'step_started', 'step_ended'] as const) {
      const { engine, driver, tick } = rig({ driver: instant });
      engine.on(type, () => engine.stop());
      const outcome = engine.submit('raise 10 cm then ring');
      await tick();
      expect(driver.calls.slice(driver.calls.indexOf('halt'))).not.toContain('perform');
      expect((await outcome).status).toBe('stopped');
    }
  });

  test('if the driver ignores its abort, the outcome comes at once and the next step waits for the old one', async () => {
    const { engine, driver, finish, tick } = rig({ driver: { ignoresAbort: true } });
    const old = engine.submit('raise 10 cm');
    engine.stop();
    expect((await old).status).toBe('stopped');
    engine.submit('ring');
    await tick(4_000);
    expect(driver.sent).toEqual(['raise 10']);
    await finish();
    await tick(10_000);
    expect(driver.sent).toEqual(['raise 10', 'ring']);
    expect(engine.status().latched).toBe(false);
  });

  test('the next step waits until the halt has been seen', async () => {
    let seen = () => {};
    const { engine, driver, tick } = rig({ driver: { halt: () => new Promise<void>((resolve) => (seen = resolve)) } });
    engine.stop();
    engine.submit('ring');
    await tick(1_000);
    expect(driver.sent).toEqual([]);
    seen();
    await tick();
    expect(driver.sent).toEqual(['ring']);
  });

  test.each([
    ['a step that never settles', { ignoresAbort: true }, 'step_stuck'],
    ['a halt that is never confirmed', { halt: never }, 'halt_unconfirmed'],
    ['a halt that rejects', { halt: () => Promise.reject(new Error('cable')) }, 'halt_failed'],
    [
      'a halt that throws',
      {
        halt: () => {
          throw new Error('cable');
        },
      },
      'halt_failed',
    ],
  ])('%s is a fault that only reset clears', async (_, overrides, code) => {
    const { engine, driver, tick } = rig({ driver: overrides });
    engine.submit('raise 10 cm');
    engine.stop();
    await tick(5_000);
    expect(engine.status()).toMatchObject({ control: 'fault', latched: true, halt: 'unconfirmed', fault: { code } });
    engine.resume();
    expect(await engine.submit('ring')).toMatchObject({ status: 'refused', code: 'latched' });
    expect(driver.halts).toHaveLength(1);
    expect(engine.reset()).toBe(true);
    engine.submit('ring');
    expect(driver.sent).toEqual(['raise 10', 'ring']);
    expect(engine.status().fault).toBeUndefined();
  });

  test('a stop whose halt throws does not say that it is done', async () => {
    const { engine } = rig({
      driver: {
        halt: () => {
          throw new Error('cable');
        },
      },
    });
    expect(await engine.submit('stop')).toMatchObject({
      status: 'failed',
      code: 'halt_failed',
      reply: 'The halt failed: cable.',
    });
  });

  test('an old halt that fails late halts what has started since', async () => {
    const failures: ((error: Error) => void)[] = [];
    const { engine, driver, tick } = rig({ driver: { halt: () => new Promise((_, reject) => failures.push(reject)) } });
    engine.stop();
    await tick(5_000);
    engine.reset();
    const outcome = engine.submit('ring');
    failures[0](new Error('late'));
    await tick();
    expect(driver.calls).toEqual(['halt', 'perform', 'halt']);
    expect(await outcome).toMatchObject({ status: 'failed', code: 'halt_failed', steps: [{ status: 'unknown' }] });
  });

  test.each([
    [new StepFailedError('overheated'), 'overheated', 'failed', 'The motor is too hot.'],
    [new StepFailedError('snapped', 'the rope broke'), 'snapped', 'failed', 'It failed: snapped: the rope broke.'],
    [new Error('reset by peer'), 'step_unknown', 'unknown', 'It is not known whether the step ran: reset by peer.'],
  ])('a step that fails with %s halts, and drops the queue', async (error, code, status, reply) => {
    const { engine, driver, fail } = rig();
    const outcome = engine.submit('raise 10 cm then ring');
    const waiting = engine.submit('lower 5 cm');
    await fail(error);
    expect(driver).toMatchObject({ calls: ['perform', 'halt'], halts: [{ reason: 'step_failed', emergency: false }] });
    expect(await outcome).toMatchObject({ status: 'failed', code, reply, steps: [{ status }, { status: 'skipped' }] });
    expect(await waiting).toMatchObject({ status: 'stopped', code: 'earlier_failed' });
    expect(engine.status().latched).toBe(false);
  });

  test('a stop between retries ends them', async () => {
    const { engine, driver, fail, tick } = rig();
    engine.submit('ring');
    await fail(new NotSentError('offline'));
    engine.stop();
    await tick(10_000);
    expect(driver.calls).toEqual(['perform', 'halt']);
  });

  test("a driver's fault halts, latches, fails what ran and stops what waited", async () => {
    const { engine, driver, events } = rig();
    const running = engine.submit('raise 10 cm');
    const waiting = engine.submit('ring');
    driver.report.fault('overheated');
    expect(driver.halts).toEqual([{ reason: 'overheated', emergency: true }]);
    expect(await running).toMatchObject({ status: 'failed', code: 'overheated', steps: [{ status: 'unknown' }] });
    expect(await waiting).toMatchObject({ status: 'stopped', code: 'overheated' });
    engine.reset();
    expect(events.find(({ type }) => type === 'fault')).toMatchObject({
      latched: true,
      message: 'The motor is too hot.',
    });
    expect(events.at(-1)).toMatchObject({ type: 'reset', advice: 'Let it cool.' });
  });
});

describe('an emergency stop latches', () => {
  test.each(['emergency stop', '急停', '緊急停止', { steps: [{ action: 'ring' }, { action: 'emergency_stop' }] }])(
    'after %j, nothing is sent until reset, and reset starts nothing',
    async (input) => {
      const { engine, driver, tick } = rig();
      engine.submit('raise 10 cm then ring');
      engine.submit(input);
      expect(driver.halts).toEqual([{ reason: 'emergency_stop', emergency: true }]);
      engine.stop();
      engine.resume();
      await engine.submit('reset');
      expect((await engine.decide('ring')).verdict).toBe('refuse');
      expect(await engine.submit('ring')).toMatchObject({
        status: 'refused',
        code: 'latched',
        decision: { steps: [{ action: 'ring' }] },
      });
      expect(engine.reset()).toBe(true);
      await tick(60_000);
      expect(driver.sent).toEqual(['raise 10']);
      engine.submit('ring');
      expect(driver.sent).toEqual(['raise 10', 'ring']);
    },
  );

  test('the status tells a halt that was sent from one that was seen', async () => {
    let seen = () => {};
    const { engine, tick } = rig({ driver: { halt: () => new Promise<void>((resolve) => (seen = resolve)) } });
    engine.emergencyStop('smoke');
    expect(engine.status().halt).toBe('halting');
    seen();
    await tick();
    expect(engine.status().halt).toBe('confirmed');
    engine.reset();
    expect(engine.status()).not.toHaveProperty('halt');
  });

  test('reset cannot clear it while any button is held', () => {
    const { engine, driver } = rig();
    const [left, right] = [engine.hold('left'), engine.hold('right')];
    expect(driver.halts[0]).toEqual({ reason: 'left', emergency: true });
    left();
    left();
    expect(engine.reset()).toBe(false);
    right();
    expect(engine.status().latched).toBe(true);
    expect(engine.reset()).toBe(true);
  });

  test('a reset with nothing latched changes nothing', () => {
    const { engine, events } = rig();
    expect(engine.reset()).toBe(true);
    expect(events).toEqual([]);
  });

  test.each([
    ['an emergency stop', ({ engine }) => engine.emergencyStop()],
    ['a fault', ({ driver }) => driver.report.fault('overheated')],
  ])("the operator's urgent word passes the latch of %s, and leaves it set", async (_, latch) => {
    const it = rig({ driver: { ...instant, halt: never } });
    latch(it);
    expect((await it.engine.submit('drop the load')).status).toBe('done');
    expect(it.driver.calls).toEqual(['halt', 'halt', 'perform']);
    expect(it.engine.status().latched).toBe(true);
  });

  test('an urgent word halts first, and passes the queue', async () => {
    const { engine, driver, tick } = rig();
    engine.submit('raise 10 cm');
    engine.submit('ring');
    engine.submit('drop the load');
    expect(driver.halts).toEqual([{ reason: 'urgent', emergency: false }]);
    await tick();
    expect(driver.sent).toEqual(['raise 10', 'drop']);
  });

  test('from an agent, as a proposal or among other steps, an urgent action gets no pass', async () => {
    const { engine, driver } = rig();
    const bot = engine.agent('bot', { can: ['actAfterStop'] });
    expect((await bot.decide('drop the load')).verdict).toBe('confirm');
    expect((await engine.decide({ steps: [{ action: 'drop' }] })).verdict).toBe('confirm');
    engine.emergencyStop();
    for (const outcome of [
      bot.submit('drop the load'),
      engine.submit({ steps: [{ action: 'drop' }] }),
      engine.submit('ring then drop the load'),
    ]) {
      expect((await outcome).code).toBe('latched');
    }
    expect(driver.calls).toEqual(['halt']);
  });
});

describe('what the driver is told', () => {
  test("the user's own input halts a step, and is no emergency", () => {
    const { engine, driver } = rig();
    engine.submit('raise 10 cm');
    driver.report.userInput();
    expect(driver.halts).toEqual([{ reason: 'user_input', emergency: false }]);
  });

  test('an emergency stop that it asks for inside a plain halt reaches it, once', () => {
    const { engine, driver } = rig({ driver: { halt: () => driver.report.stop({ emergency: true }) } });
    engine.stop();
    expect(driver.halts.map(({ emergency }) => emergency)).toEqual([false, true]);
  });

  test('a latch is confirmed only when every halt has been', async () => {
    const confirmations = [];
    const halt = () => new Promise((resolve) => confirmations.push(resolve));
    const { engine, tick } = rig({ driver: { halt } });
    engine.emergencyStop();
    engine.emergencyStop();
    const latchAfter = async (confirm) => (confirm(), await tick(), engine.status().halt);
    expect(await latchAfter(confirmations[0])).toBe('halting');
    expect(await latchAfter(confirmations[1])).toBe('confirmed');
  });
});
