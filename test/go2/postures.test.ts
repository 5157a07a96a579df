import { describe, expect, test } from 'vitest';
import { createActor } from 'xstate';
import { SPORT_ACTIONS } from '../../guards/go2/actions.js';
import { postureSchema } from '../../guards/posture.js';
import { postureMachine } from '../../machines/posture.js';
import { codes, DAMP, decide, outline, plan, rig, walk } from './rig.js';

describe('the posture chart', () => {
  const after = (...types) => {
    const chart = createActor(postureMachine).start();
    for (const type of types) chart.send({ type });
    return chart.getSnapshot().value;
  };

  test('a command only begins a move, and telemetry ends it', () => {
    expect(after('SEEN_BALANCED', 'SIT')).toBe('sittingDown');
    expect(after('SEEN_BALANCED', 'SIT', 'SEEN_SITTING')).toBe('sitting');
  });

  test('what is seen wins over what was asked for', () => {
    expect(after('SEEN_BALANCED', 'SIT', 'SEEN_FALLEN')).toBe('fallen');
    expect(after('SEEN_LYING', 'SEEN_LOCKED')).toEqual({ standing: 'locked' });
  });

  test('it runs in the driver, where the inspector sees it', async () => {
    const seen = new Set();
    const inspect = (event) => {
      if (event.type === '@xstate.snapshot' && event.actorRef.id === 'posture')
        seen.add(JSON.stringify(event.snapshot.value));
    };
    await rig({ inspect }).run(plan('sit'));
    expect([...seen].slice(-3)).toEqual(['{"standing":"balanced"}', '"sittingDown"', '"sitting"']);
  });
});

describe('bridges', () => {
  test.each([
    ['sitting', 'hello', '(rise_sit) hello'],
    ['sitting', 'stand_up', 'rise_sit'],
    ['sitting', 'stand_down', '(rise_sit) stand_down'],
    ['lying', 'stand_up', 'stand_up (balance_stand)'],
    ['lying', 'sit', '(recovery_stand) sit'],
    ['damped', 'hello', '(stand_up) (balance_stand) hello'],
    ['locked', 'dance1', '(balance_stand) dance1'],
    ['locked', 'recovery_stand', '(balance_stand) recovery_stand'],
    ['fallen', 'stand_up', 'recovery_stand'],
  ])('from %s, %s is planned as %s, and planning that again changes nothing', async (posture, action, steps) => {
    const decision = await decide(plan(action), { state: { posture } });
    expect(outline(decision)).toBe(steps);
    expect(outline(await decide({ steps: decision.steps }, { state: { posture } }))).toBe(steps);
  });

  test.each([
    ['locked', 'stand_up'],
    ['balanced', 'stand_up'],
    ['balanced', 'recovery_stand'],
    ['sitting', 'sit'],
    ['lying', 'stand_down'],
  ])('when %s, %s is listed, done at once, and not sent', async (posture, action) => {
    const { run, sent, clock } = rig({ state: { posture } });
    expect(await run(plan(action))).toMatchObject({ status: 'done', steps: [{ action, status: 'done' }] });
    expect([sent(), clock.now()]).toEqual([[], 0]);
  });

  test('a posture that changed under the plan ends it', async () => {
    const { engine, clock, robot, sent } = rig();
    const outcome = engine.submit(plan({ action: 'wait', params: { duration_s: 2 } }, 'hello'));
    await clock.advance(1_000);
    robot.setState({ posture: 'sitting' });
    expect((await clock.runUntil(outcome)).status).not.toBe('done');
    expect(sent()).not.toContain(1016);
  });
});

const STEPS = { move: walk({ distance_cm: 30 }), euler: { action: 'euler', params: { pitch_deg: 15 } } };
const ENDS = { damp: 'damped', stand_down: 'lying', sit: 'sitting' };
const ACTIONS = Object.keys(SPORT_ACTIONS).filter((action) => action !== 'stop_move');

describe.each(['mode', 'error_code'])('from every posture to every action, on firmware that reports %s', (firmware) => {
  const from = (posture) => rig({ state: { posture }, firmware, permissions: { acrobatics: true } });

  describe.each(postureSchema.options.filter((posture) => posture !== 'unknown'))('from %s', (posture) => {
    test.each(ACTIONS)('%s is bridged, and the robot does it', async (action) => {
      const { run, approve, robot, sent } = from(posture);
      let outcome = await run(action === 'damp' ? 'damp' : plan(STEPS[action] ?? action));
      const needsYes = action.startsWith('front_') || (posture === 'fallen' && action !== 'damp');
      expect(outcome.status).toBe(needsYes ? 'asked' : 'done');
      if (needsYes) {
        expect(sent()).toEqual([]);
        outcome = await approve(outcome);
      }
      expect(outcome.status).toBe('done');
      const stays = (action === 'stand_up' && posture === 'locked') || (action === 'damp' && posture === 'fallen');
      expect(robot.world().posture).toBe(stays ? posture : (ENDS[action] ?? 'balanced'));
      if (action !== 'damp') expect(sent()).not.toContain(DAMP);
    });
  });

  test.each(ACTIONS.filter((action) => action !== 'damp'))('from unknown, %s is a question', async (action) => {
    const { run, sent } = from('unknown');
    const { status, decision } = await run(plan(STEPS[action] ?? action));
    expect([status, sent()]).toEqual(['asked', []]);
    expect(codes(decision)).toContain(action === 'recovery_stand' ? 'recovering_blind' : 'posture_unknown');
  });
});
