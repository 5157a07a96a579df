import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { DAMP, MOVE, plan, rig, STOP_MOVE, walk } from './rig.js';

async function midWalk(options = {}) {
  const made = rig(options);
  const outcome = made.engine.submit(plan(walk({ distance_cm: 300 }), 'hello'));
  await made.clock.advance(2_050);
  return { ...made, outcome };
}

describe('stopping', () => {
  test.each(['止まって', '停', 'stop', { intent: 'stop' }, plan('stop_move')])(
    '%j in mid-walk sends a zero Move and StopMove before submit returns, and never Damp',
    async (stop) => {
      const { engine, clock, robot, requests, sent, outcome } = await midWalk();
      engine.submit(stop);
      expect(requests('sport').slice(-2)).toMatchObject([
        { apiId: MOVE, parameter: '{"x":0,"y":0,"z":0}' },
        { apiId: STOP_MOVE, priority: 1 },
      ]);
      await clock.advance(10_000);
      expect((await outcome).status).toBe('stopped');
      expect(sent()).toEqual([MOVE, STOP_MOVE]);
      expect(robot.world()).toMatchObject({ posture: 'balanced', pose: { x_cm: 82 } });
    },
  );

  test.each([
    ['stop', [MOVE, STOP_MOVE], 'balanced'],
    ['settle', [MOVE, STOP_MOVE, 1005, DAMP], 'damped'],
    ['damp', [MOVE, DAMP], 'damped'],
  ])('an emergency stop set to %s sends %j', async (emergencyStop, ids, posture) => {
    const { engine, clock, robot, sent } = await midWalk({ emergencyStop });
    engine.emergencyStop();
    await clock.advance(10_000);
    expect([sent(), robot.world().posture]).toEqual([ids, posture]);
  });

  test('a stop key that is held down sends every stop, and makes Node warn of no leak', async () => {
    const { engine, clock, requests } = await midWalk();
    const warn = vi.spyOn(process, 'emitWarning');
    onTestFinished(() => warn.mockRestore());
    for (let press = 0; press < 30; press++) engine.stop();
    await clock.advance(10_000);
    expect(requests('sport').filter(({ apiId }) => apiId === STOP_MOVE)).toHaveLength(30);
    expect(warn.mock.calls).toEqual([]);
  });

  test('an ordinary stop never damps, whatever an emergency stop does', async () => {
    const { engine, clock, sent } = await midWalk({ emergencyStop: 'damp' });
    engine.stop();
    await clock.advance(10_000);
    expect(sent()).toEqual([MOVE, STOP_MOVE]);
  });

  test('settling never damps a robot that was not seen to lie down', async () => {
    const { engine, clock, robot, sent } = await midWalk({ emergencyStop: 'settle' });
    robot.traps.request = (action) => ({ ignored: action === 'stand_down' });
    engine.emergencyStop();
    await clock.advance(60_000);
    expect(sent()).not.toContain(DAMP);
  });

  test('a stop that does not leave is sent again until it does', async () => {
    const { engine, clock, robot, sent } = await midWalk();
    robot.traps.request = () => ({ unsent: clock.now() < 2_400 });
    engine.stop();
    await clock.advance(10_000);
    expect(sent()).toEqual([MOVE, STOP_MOVE]);
    expect(engine.status().latched).toBe(false);
  });

  test('a robot that is seen at rest confirms a stop at once', async () => {
    const { run, sent, clock } = rig();
    await clock.advance(0);
    expect((await run('stop')).reply).not.toMatch(/not confirmed/);
    expect(sent()).toEqual([MOVE, STOP_MOVE]);
  });

  test('a dance that StopMove does not interrupt is "not confirmed" until it ends, and nothing starts before', async () => {
    const { engine, clock, robot, run, sent } = rig();
    robot.traps.finishesTricks = true;
    engine.submit(plan('dance1'));
    await clock.advance(1_000);
    expect((await run('stop')).reply).toMatch(/not confirmed/);
    const next = engine.submit(plan('sit'));
    await clock.advance(5_000);
    expect([engine.status().state.doing, sent()]).toEqual(['stopping', [1022, MOVE, STOP_MOVE]]);
    expect((await clock.runUntil(next)).status).toBe('done');
  });

  test("the operator's damp passes the latch, and does not wait for a dance to end", async () => {
    const { engine, clock, robot, sent } = rig();
    robot.traps.finishesTricks = true;
    engine.submit(plan('dance2'));
    await clock.advance(1_000);
    engine.emergencyStop();
    engine.submit('ダンプ');
    await clock.advance(500);
    expect([sent().at(-1), robot.world().posture]).toEqual([DAMP, 'damped']);
  });

  test("an agent's damp needs a yes", async () => {
    const { engine, clock, sent } = rig();
    expect((await clock.runUntil(engine.agent('model').submit(plan('damp')))).status).toBe('asked');
    expect(sent()).not.toContain(DAMP);
  });

  test.each([
    [{ distance_cm: 200 }, 'x_cm', 200],
    [{ duration_s: 5 }, 'x_cm', 200],
    [{ direction: 'turn_left', angle_deg: 450, speed: 'slow' }, 'heading_deg', 90],
  ])('after a pause, only the rest of %j is done', async (params, key, end) => {
    const { engine, clock, robot } = rig();
    const outcome = engine.submit(plan(walk(params)));
    await clock.advance(params.angle_deg ? 13_000 : 2_000);
    engine.pause();
    await clock.advance(2_000);
    engine.resume();
    expect((await clock.runUntil(outcome)).status).toBe('done');
    expect(Math.abs(robot.world().pose[key] - end)).toBeLessThan(3);
  });
});

describe('the LED', () => {
  test('shows running, asking, refused and stopped', async () => {
    const { run, engine, clock, requests } = rig({ state: { clearance_cm: null } });
    await run('wave');
    await run('jump');
    await run('dance');
    engine.emergencyStop();
    await run('wave');
    await clock.advance(1_000);
    const colours = () =>
      requests('vui')
        .filter(({ apiId }) => apiId === 1007)
        .map(({ parameter }) => JSON.parse(parameter).color);
    expect(colours()).toEqual(['cyan', 'green', 'purple', 'yellow', 'red']);
    engine.reset();
    await clock.advance(0);
    expect([colours().at(-1), engine.status().state.led]).toEqual(['green', 'idle']);
  });
});

describe('a walk', () => {
  test.each([
    ['turned', { x_cm: 40, heading_deg: 90 }],
    ['carried aside', { y_cm: 100 }],
    ['carried back', { x_cm: -100 }],
  ])('does not go on if the robot was %s during a pause', async (_, pose) => {
    const { engine, clock, robot, requests } = rig();
    const outcome = engine.submit(plan(walk({ distance_cm: 300 })));
    await clock.advance(1_000);
    engine.pause();
    await clock.advance(2_000);
    robot.setState({ pose });
    const sentBefore = requests('sport').length;
    engine.resume();
    expect((await clock.runUntil(outcome)).code).toBe('not_resumable');
    expect(
      requests('sport')
        .slice(sentBefore)
        .filter(({ parameter }) => /[1-9]/.test(parameter)),
    ).toEqual([]);
  });

  test('ends when the ranges that allowed it stop coming', async () => {
    const { engine, clock, robot } = rig();
    const outcome = engine.submit(plan(walk({ distance_cm: 500 })));
    await clock.advance(1_000);
    robot.setState({ clearance_cm: null });
    expect(await clock.runUntil(outcome)).toMatchObject({ status: 'failed', code: 'clearance_unknown' });
    expect(robot.world().pose.x_cm).toBeLessThan(100);
  });

  test('that was approved blind goes the whole way', async () => {
    const { run, approve } = rig({ state: { clearance_cm: null } });
    expect((await approve(await run(plan(walk({ distance_cm: 200 }))))).status).toBe('done');
  });
});
