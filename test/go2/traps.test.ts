import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { SPORT_ACTIONS } from '../../guards/go2/actions.js';
import { codes, DAMP, MOVE, plan, rig, STOP_MOVE, walk } from './rig.js';

const count = (ids, id) => ids.filter((each) => each === id).length;
const only = (name, mishap) => (action) => (action === name ? mishap : undefined);

describe.each([
  ['mode', true],
  ['error_code', false],
])("the real robot's traps (firmware %s, streaming %s)", (firmware, streaming) => {
  const start = (state = {}) => rig({ state, firmware, streaming });

  test('a locked robot is balanced before it is told to walk', async () => {
    const { run, robot, sent } = start({ posture: 'locked' });
    await run(plan(walk({ distance_cm: 100 })));
    expect(sent()).toEqual([1002, MOVE, STOP_MOVE]);
    expect(robot.world().pose.x_cm).toBeCloseTo(100, -0.5);
  });

  test('the slow start of a change of posture is not taken for its end', async () => {
    const { run, robot } = start();
    await run(plan('stand_down', 'stand_up', 'stand_down', walk({ distance_cm: 10 })));
    expect(robot.world().pose.x_cm).toBeCloseTo(10, -0.5);
  });

  test('Move is streamed at 10 Hz, since one holds for only a second', async () => {
    const { run, robot, requests } = start();
    await run(plan(walk({ duration_s: 5 })));
    expect(requests('sport').filter(({ parameter }) => parameter.includes('0.4'))).toHaveLength(50);
    expect(robot.world().pose.x_cm).toBe(200);
  });

  test.each(['sit', 'hello', 'move', 'euler'])('code 0 with no motion fails %s, and ends the plan', async (action) => {
    const { run, robot, sent } = start();
    robot.traps.request = only(action, { ignored: true });
    const step = { move: walk({ distance_cm: 50 }), euler: { action, params: { roll_deg: 20 } } }[action] ?? action;
    expect(await run(plan(step, 'heart'))).toMatchObject({ status: 'failed', code: 'no_motion' });
    expect(count(sent(), SPORT_ACTIONS[action].id)).toBe(1);
    expect(sent()).not.toContain(1036);
  });

  test('code -1 is judged by what the robot does', async () => {
    const { run, robot } = start();
    robot.traps.request = only('hello', { code: -1 });
    expect((await run(plan('hello'))).status).toBe('done');
    robot.traps.request = only('hello', { code: -1, ignored: true });
    expect((await run(plan('hello'))).code).toBe('no_motion');
  });

  test('a late reply is not taken for the reply to the next step', async () => {
    const { run, robot, sent } = start();
    robot.traps.request = only('hello', { code: 4206, replyAfterMs: 3_400 });
    expect((await run(plan('hello', 'sit'))).status).toBe('done');
    expect(sent()).toEqual([1016, 1009]);
  });

  test('3102 is tried again up to three times', async () => {
    const { run, robot, sent } = start();
    let failures = 3;
    robot.traps.request = (action) => ({ unsent: action === 'hello' && failures-- > 0 });
    expect((await run(plan('hello'))).status).toBe('done');
    failures = 10;
    expect((await run(plan('hello'))).status).toBe('failed');
    expect([count(sent(), 1016), failures]).toEqual([1, 6]);
  });

  test('3104 with no motion is unknown, and is never sent again', async () => {
    const { run, robot, sent } = start();
    robot.traps.request = only('hello', { ignored: true, replyAfterMs: Infinity });
    expect((await run(plan('hello', 'sit'))).steps.map(({ status }) => status)).toEqual(['unknown', 'skipped']);
    expect(sent()).toEqual([1016, MOVE, STOP_MOVE]);
  });

  test('3104 on a dance that is seen through is done', async () => {
    const { run, robot, sent } = start();
    robot.traps.request = only('dance1', { replyAfterMs: Infinity });
    expect([(await run(plan('dance1'))).status, sent()]).toEqual(['done', [1022]]);
  });

  test.each([
    [3203, 'not_implemented'],
    [3204, 'bad_parameter'],
    [4206, 'wrong_posture'],
    [7004, 'robot_refused'],
  ])('%i fails as %s, with no other trick in its place', async (code, name) => {
    const { run, robot, sent } = start();
    robot.traps.request = only('heart', { ignored: true, code });
    expect(await run(plan('heart'))).toMatchObject({ status: 'failed', code: name });
    expect(sent()).toEqual([1036, MOVE, STOP_MOVE]);
  });

  test('frozen telemetry in mid-walk is an emergency stop just after a second', async () => {
    const { engine, clock, robot, sent } = start();
    engine.submit(plan(walk({ distance_cm: 500 })));
    await clock.advance(1_000);
    robot.traps.frozen = true;
    await clock.advance(1_100);
    expect([engine.status().latched, sent()]).toEqual([true, [MOVE, STOP_MOVE]]);
    expect(engine.status().state).toMatchObject({ live: false, posture: 'unknown', battery: null });
  });

  test('with frozen telemetry nothing starts, until it thaws', async () => {
    const { run, clock, robot, sent } = start();
    robot.traps.frozen = true;
    await clock.advance(1_500);
    expect([codes((await run(plan('hello'))).decision), sent()]).toEqual([['no_telemetry'], []]);
    robot.traps.frozen = false;
    expect((await run(plan('hello'))).status).toBe('done');
  });

  test('a fall is an emergency stop, and after the reset recovery is offered and confirmed', async () => {
    const { engine, clock, robot, run, approve, sent } = start();
    const faults = [];
    engine.on('fault', ({ code }) => faults.push(code));
    const advice = [];
    engine.on('reset', (event) => advice.push(event.advice));
    engine.submit(plan(walk({ distance_cm: 500 })));
    await clock.advance(1_000);
    robot.fall();
    expect([faults, sent()]).toEqual([['fell'], [MOVE, STOP_MOVE]]);
    await clock.advance(2_000);
    expect((await run('recover')).status).toBe('refused');
    expect(engine.reset()).toBe(true);
    const asked = await run('recover');
    expect(advice).toEqual([expect.stringContaining('"recover"')]);
    expect([asked.status, sent()]).toEqual(['asked', [MOVE, STOP_MOVE]]);
    expect([(await approve(asked)).status, robot.world().posture]).toEqual(['done', 'balanced']);
  });

  test('a robot that is found fallen is no fault, but one that falls again after recovering is', async () => {
    const { engine, robot, run, approve } = start({ posture: 'fallen' });
    expect((await approve(await run('get up'))).status).toBe('done');
    expect(engine.status().latched).toBe(false);
    robot.fall();
    expect(engine.status().latched).toBe(true);
  });

  test('a lost link is an emergency stop, and nothing is sent again when it is back', async () => {
    const { engine, clock, robot, sent } = start();
    engine.submit(plan(walk({ distance_cm: 500 })));
    await clock.advance(1_000);
    robot.setLink(false);
    expect(engine.status().latched).toBe(true);
    await clock.advance(2_000);
    robot.setLink(true);
    await clock.advance(5_000);
    expect(sent()).toEqual([MOVE, STOP_MOVE]);
    expect(robot.world().pose.x_cm).toBeLessThanOrEqual(80);
  });

  test('something that comes close stops a walk, since Move avoids nothing', async () => {
    const { engine, clock, robot } = start();
    const outcome = engine.submit(plan(walk({ distance_cm: 500 })));
    await clock.advance(1_000);
    robot.setState({ clearance_cm: 25 });
    expect((await clock.runUntil(outcome)).code).toBe('way_blocked');
    expect(robot.world().pose.x_cm).toBeLessThan(50);
  });

  test('after a collapse on Damp, it is stood up and balanced before it waves', async () => {
    const { run, sent } = start();
    await run('damp');
    await run('wave');
    expect(sent().slice(-4)).toEqual([DAMP, 1004, 1002, 1016]);
  });
});

test('with a tenth of calls unsent, over 99% of 1,000 random sequences finish, and no step runs twice', async (context) => {
  const item = fc.record({
    action: fc.constantFrom('sit', 'stand', 'stand_down', 'greet', 'scrape', 'move'),
    wait: fc.constantFrom(0, 0.5),
  });
  const sequences = fc.sample(fc.array(item, { minLength: 2, maxLength: 4 }), { seed: 2, numRuns: 1_000 });
  const dice = fc.sample(fc.noBias(fc.nat(9)), { seed: 3, numRuns: 10_007 });
  const { engine, clock, robot } = rig();
  let rolls = 0;
  let arrived = [];
  robot.traps.request = (action) => {
    const unsent = dice[rolls++ % dice.length] === 0;
    if (!unsent && action !== 'move' && action !== 'stop_move') arrived.push(action);
    return { unsent };
  };

  let finished = 0;
  for (const items of sequences) {
    arrived = [];
    let { posture } = robot.world();
    const from = robot.world().pose.x_cm;
    const parameters = { direction: 'forward', distance_cm: 10 };
    const sequence = items.map((each) => (each.action === 'move' ? { ...each, parameters } : each));
    const { status, steps } = await clock.runUntil(engine.submit({ intent: 'composite', sequence }));
    if (status === 'done') finished++;

    const done = steps.filter((step) => step.status === 'done').map(({ action }) => action);
    const needed = done.filter((action) => {
      const before = posture;
      posture = { sit: 'sitting', stand_down: 'lying', wait: posture }[action] ?? 'balanced';
      return ['sit', 'stand_down', 'stand_up'].includes(action)
        ? posture !== before
        : !['move', 'wait'].includes(action);
    });
    expect(arrived).toEqual(needed);
    expect(Math.round((robot.world().pose.x_cm - from) / 10)).toBe(count(done, 'move'));
  }
  await context.annotate(`${finished} of ${sequences.length} finished`);
  expect(finished).toBeGreaterThan(990);
});
