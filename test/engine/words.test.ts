import { describe, expect, test } from 'vitest';
import { kitchen, step } from './kitchen.js';
import { rig } from './rig.js';

/** A hoist ten centimetres into a plan of two steps. */
function moving(options = {}) {
  const it = rig(options);
  const plan = it.engine.submit('raise 30 cm then ring');
  it.driver.now.height = 10;
  return { ...it, plan };
}

describe('words to a moving body', () => {
  test.each(['stop for a minute', 'no, no!', 'wrong way', '不对不对', '危ない'])(
    '%s halts it for good, and bars agents',
    async (text) => {
      const { engine, driver, plan, tick } = moving();
      engine.submit(text);
      expect(driver.halts).toEqual([{ reason: 'stop', emergency: false }]);
      await engine.submit('carry on');
      await tick(120_000);
      expect([(await plan).code, driver.sent, engine.status().agentsBarred]).toEqual(['stop', ['raise 30'], true]);
    },
  );

  test.each([
    ['pause', 'carry on'],
    ['暂停', '继续'],
    ['一時停止', '続けて'],
    ['flarb the wug', 'keep going'],
    ['x'.repeat(2_001), 'carry on'],
  ])('words that pause it keep the plan until %#', async (pause, carryOn) => {
    const { engine, driver, plan, tick, finish } = moving();
    const paused = engine.submit(pause);
    expect(driver.halts).toEqual([{ reason: 'pause', emergency: false }]);
    await tick(59_000);
    expect([(await paused).status, engine.status().control]).toEqual(['done', 'paused']);
    await engine.submit(carryOn);
    await finish();
    await finish();
    expect([(await plan).status, driver.sent]).toEqual(['done', ['raise 30', 'raise 20', 'ring']]);
  });

  test('what is not understood says that it has paused', async () => {
    expect((await moving().engine.submit('flarb')).reply).toMatch(/did not understand.*paused/);
  });

  test('a plan that words paused is dropped in time, or by the next command', async () => {
    const [left, replaced] = [moving(), moving()];
    for (const { engine } of [left, replaced]) engine.submit('flarb');
    await left.tick(60_000);
    await replaced.tick();
    replaced.engine.submit('shake');
    expect([(await left.plan).code, left.driver.sent, left.engine.status().control]).toEqual([
      'pause_expired',
      ['raise 30'],
      'idle',
    ]);
    expect([(await replaced.plan).code, replaced.driver.sent]).toEqual(['replaced', ['raise 30', 'shake']]);
  });

  test("neither an agent's nor a doubtful carry on ends the pause, and a sure one does not lift the bar on agents", async () => {
    const { engine, driver, tick } = rig();
    engine.stop();
    engine.submit('raise 30 cm');
    engine.submit('pause');
    await tick();
    await engine.agent('keen', { can: ['actAfterStop'] }).submit('carry on');
    await engine.submit('carry on', { confidence: 0.5 });
    expect(driver.sent).toEqual(['raise 30']);
    await engine.submit('carry on');
    expect([driver.sent.length, engine.status().agentsBarred]).toEqual([2, true]);
  });

  test.each(['good job', "don't stop", '谢谢', 'その調子', 'yes', ''])('%j changes nothing', async (text) => {
    const { engine, driver } = moving();
    await engine.submit(text);
    expect([driver.calls, engine.status().queue]).toEqual([['perform'], []]);
  });

  test("an agent's unclear text or stray no halts nothing, and its pause is a stop", () => {
    const { engine, driver } = moving();
    for (const text of ['flarb', 'no']) engine.agent('bot').submit(text);
    expect(driver.halts).toEqual([]);
    engine.agent('bot').submit('pause');
    expect(driver.halts).toEqual([{ reason: 'stop', emergency: false }]);
  });

  test.each([{ policy: { unclearWhileMoving: 'ignore' } }, { changes: { virtual: true } }])(
    'with %j, unclear words wait their turn',
    (options) => {
      const { engine, driver } = moving(options);
      engine.submit('flarb');
      expect([driver.halts, engine.status().queue.length]).toEqual([[], 1]);
    },
  );

  test('a protest also stops a plan that has not begun to move', async () => {
    const { engine, driver, tick } = rig();
    driver.report.userInput();
    const plan = engine.submit('ring');
    engine.submit('wait');
    await tick(10_000);
    expect([(await plan).code, driver.sent]).toEqual(['stop', []]);
  });
});

describe('slower and faster', () => {
  test('apply to the running step and to all that is left', async () => {
    const { engine, clock, log } = kitchen();
    const plan = engine.submit({ steps: [step('stir'), { repeat: 1, steps: [step('chime'), step('stir')] }] });
    expect((await engine.submit('slower')).status).toBe('done');
    expect((await clock.runUntil(plan)).status).toBe('done');
    expect(log).toEqual(['stir normal', 'abort stir', 'halt', 'stir slow', 'chime', 'stir slow']);
  });

  test('faster passes no limit without a yes', async () => {
    const { engine, clock, log } = kitchen();
    const asked = engine.submit('stir');
    engine.submit('faster');
    expect((await clock.runUntil(asked)).question?.prompt).toContain('fast');
    expect(log).not.toContain('stir fast');
    expect((await clock.runUntil(engine.submit('yes'))).status).toBe('done');
    expect(log.at(-1)).toBe('stir fast');
  });

  test("halt nothing where no step can change, and an agent's change only its own plan", async () => {
    const { engine, log } = kitchen();
    expect((await engine.submit('slower')).code).toBe('nothing_to_adjust');
    engine.submit({ steps: [step('stir', { speed: 'slow' })] });
    expect((await engine.submit('slower')).reply).toMatch(/cannot change the pace/);
    await engine.agent('bot').submit('faster');
    expect(log).toEqual(['stir slow']);
  });
});

test('a query is answered at once, and only the operator teaches', async () => {
  const { engine, clock, log } = kitchen();
  const heating = engine.submit('heat');
  expect((await engine.submit('what are you doing')).reply).toMatch(/heat/);
  expect((await engine.agent('bot').submit('when I say brew, pour')).code).toBe('operator_teaches');
  expect((await engine.submit('when I say brew, chime')).status).toBe('done');
  await clock.runUntil(Promise.all([heating, engine.submit('brew')]));
  expect(log).toEqual(['heat', 'chime']);
});

describe('a delay', () => {
  async function countingDown() {
    const it = kitchen();
    const { id, status } = await it.engine.submit('in five minutes, heat');
    expect(status).toBe('asked');
    it.engine.submit('yes');
    return { ...it, outcome: it.engine.outcome(id) };
  }

  test('needs a yes, is shown counting down, and holds nobody up', async () => {
    const { engine, clock, log, outcome } = await countingDown();
    expect(engine.status().scheduled).toMatchObject([{ startsAt: 300_000, steps: [], plan: [{ action: 'heat' }] }]);
    engine.submit('flarb');
    engine.submit('pour');
    await clock.advance(299_999);
    expect(log).toEqual(['pour']);
    expect((await clock.runUntil(outcome)).status).toBe('done');
    expect([log, engine.status().scheduled]).toEqual([['pour', 'heat'], []]);
  });

  test.each(['stop', 'no, no'])('is cancelled by %s', async (text) => {
    const { engine, clock, log, outcome } = await countingDown();
    engine.submit(text);
    await clock.advance(600_000);
    expect([(await outcome).status, log]).toEqual(['stopped', ['halt']]);
  });

  test('stands first among the steps, though the driver is never sent it', async () => {
    const { engine, clock, outcome } = await countingDown();
    const started = [];
    engine.on('step_started', ({ index, step }) => started.push([index, step.action]));
    const { decision, steps } = await clock.runUntil(outcome);
    expect(decision.steps).toMatchObject([{ action: 'wait', params: { duration_s: 300 } }, { action: 'heat' }]);
    expect([steps.map(({ status }) => status), started]).toEqual([['done', 'done'], [[1, 'heat']]]);
  });

  test('is not lost by saying "again"', async () => {
    const { engine, clock, log } = kitchen();
    for (const text of ['in five minutes, heat', 'no', 'again']) await engine.submit(text);
    await clock.advance(1_000);
    expect(log).toEqual([]);
  });

  test('is checked again when it is due', async () => {
    const { clock, state, log, outcome } = await countingDown();
    state.level = 0;
    expect([(await clock.runUntil(outcome)).code, log]).toEqual(['dry', []]);
  });
});

test.each(['zh', 'ja'] as const)(
  'text that could be in two languages is read in the one it was spoken in: %s',
  async (language) => {
    const { engine } = rig();
    expect((await engine.submit('停止', { language })).decision.language).toBe(language);
    expect((await engine.submit('stop', { language })).decision.language).toBe('en');
  },
);

test.each([
  ['stop', /^Stopped/],
  ['pause', /^Paused/],
  ['good job', /carrying on/i],
  ['what are you doing', /stir/],
  ['when I say ding, chime', /ding/],
  ['slower', /slow/i],
])('%j to a moving body is announced once, and answered', async (text, reply) => {
  const { engine } = kitchen();
  const received: unknown[] = [];
  engine.submit('stir');
  engine.on('received', ({ input }) => received.push(input));
  expect(await engine.submit(text)).toMatchObject({ status: 'done', reply: expect.stringMatching(reply) });
  expect(received).toEqual([text]);
});
