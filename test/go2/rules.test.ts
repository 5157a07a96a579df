import { describe, expect, test } from 'vitest';
import { go2, go2Driver, simulatedGo2 } from '../../actors/bodies/go2/index.js';
import { simulatedClock } from '../../actors/testing/simulated-clock.js';
import { codes, decide, plan, rig, walk } from './rig.js';

const permissions = { acrobatics: true };
const metre = walk({ distance_cm: 100 });

describe('rules', () => {
  test.each([
    [[metre], { clearance_cm: 150 }, 'execute', 'keep_clear'],
    [[metre], { clearance_cm: 149 }, 'refuse', 'not_enough_room'],
    [[metre], { clearance_cm: null }, 'confirm', 'clearance_unknown'],
    [[metre, metre], { clearance_cm: 200 }, 'refuse', 'not_enough_room'],
    [[metre, walk({ direction: 'backward', distance_cm: 100 })], { clearance_cm: 150 }, 'execute', 'keep_clear'],
    [[walk({ duration_s: 10 })], { clearance_cm: 300 }, 'refuse', 'not_enough_room'],
    [['dance1'], { clearance_cm: 100 }, 'execute', 'keep_clear'],
    [['dance2'], { clearance_cm: 99 }, 'refuse', 'not_enough_room'],
    [[walk({ distance_cm: 1_000 })], {}, 'execute', 'keep_clear'],
    [[walk({ distance_cm: 600 }), 'hello', walk({ distance_cm: 600 })], {}, 'confirm', 'long_way'],
    [[walk({ distance_cm: 10_001 })], {}, 'refuse', 'too_far'],
    [[walk({ duration_s: 300 })], {}, 'refuse', 'too_far'],
    [[walk({ speed: 'fast' })], {}, 'confirm', 'fast'],
    [[walk({ angle_deg: 30 })], {}, 'clarify', 'amount_unclear'],
    [[walk({ distance_cm: 30, duration_s: 3 })], {}, 'clarify', 'amount_unclear'],
    [['euler'], {}, 'clarify', 'tilt_unclear'],
    [['hello'], { battery: 10 }, 'refuse', 'battery_low'],
    [['hello'], { battery: null }, 'confirm', 'vitals_unknown'],
    [['sit'], { temperature_c: 80 }, 'refuse', 'motors_hot'],
    [['stand_up'], { temperature_c: 80, posture: 'sitting' }, 'refuse', 'motors_hot'],
    [['hello', 'front_flip'], {}, 'refuse', 'acrobatics_not_permitted'],
    [['damp'], {}, 'confirm', 'will_drop'],
  ])('%j in %j: %s (%s)', async (steps, state, verdict, code) => {
    const decision = await decide(plan(...steps), { state });
    expect(decision.verdict).toBe(verdict);
    expect(codes(decision)).toContain(code);
  });

  test.each([
    [['hello'], { battery: 11, temperature_c: 79, clearance_cm: null }],
    [['sit', 'stand_up', 'stand_down'], { battery: 1 }],
    [['stand_down'], { temperature_c: 95, posture: 'sitting' }],
  ])('%j runs in %j with nothing to say', async (steps, state) => {
    expect(await decide(plan(...steps), { state })).toMatchObject({ verdict: 'execute', findings: [] });
  });

  test.each([
    [{ clearance_cm: 200, battery: 31 }, 'confirm', 'acrobatics'],
    [{ clearance_cm: 199 }, 'refuse', 'not_enough_room'],
    [{ clearance_cm: null }, 'refuse', 'clearance_unknown'],
    [{ battery: 30 }, 'refuse', 'battery_low_for_acrobatics'],
    [{ battery: null }, 'refuse', 'vitals_unknown'],
  ])('permitted acrobatics in %j: %s (%s)', async (state, verdict, code) => {
    const decision = await decide(plan('front_jump'), { state, permissions });
    expect(decision.verdict).toBe(verdict);
    expect(codes(decision)).toContain(code);
  });

  test.each([
    ['宙返りして', {}],
    ['往前走两米', { clearance_cm: 120 }],
    ['dance', { battery: 5 }],
    ['wave', { temperature_c: 90 }],
  ])('a refusal of %s offers what would run, and runs nothing', async (text, state) => {
    const { run, engine, sent } = rig({ state });
    const { status, decision } = await run(text);
    expect([status, sent()]).toEqual(['refused', []]);
    expect(decision.suggestions).not.toEqual([]);
    for (const offer of decision.suggestions) expect((await engine.decide(offer)).verdict).toBe('execute');
  });

  test('a move with no amount assumes one, and says so', async () => {
    const { steps, assumptions } = await decide(plan(walk({}), walk({ direction: 'turn_left' })));
    expect(steps.map(({ params }) => params)).toMatchObject([{ duration_s: 2 }, { angle_deg: 90 }]);
    expect(assumptions.join()).toMatch(/2 s.*90°/);
  });

  test('a battery that runs down during a plan ends it', async () => {
    const { engine, clock, robot, sent } = rig();
    const outcome = engine.submit(plan('hello', 'dance1'));
    await clock.advance(1_000);
    robot.setState({ battery: 9 });
    expect((await clock.runUntil(outcome)).steps.map(({ status }) => status)).toEqual(['done', 'skipped']);
    expect(sent()).not.toContain(1022);
  });
});

describe('options', () => {
  test('limits can be changed', async () => {
    expect((await decide(plan('hello'), { state: { battery: 20 }, lowBattery: 20 })).verdict).toBe('refuse');
  });

  test.each([
    [{ permissions: { acrobatic: true } }, /acrobatic/],
    [{ emergencyStop: 'drop' }, /emergencyStop/],
    [{ state: { posture: 'flying' } }, /posture/],
    [{ driver: go2Driver(simulatedGo2()), state: {} }, /state/],
    [{ driver: go2Driver(simulatedGo2())({ clock: simulatedClock() }), emergencyStop: 'damp' }, /emergencyStop/],
  ])('a bad one throws, naming itself (%#)', (options, name) => expect(() => go2(options)).toThrow(name));
});

test.each([
  [{ posture: 'balanced', battery: 80, temperature_c: 40, clearance_cm: 500 }, 'execute', ['keep_clear']],
  [{ posture: 'balanced' }, 'confirm', ['vitals_unknown', 'clearance_unknown']],
  [{ battery: 80, temperature_c: 40, clearance_cm: 500 }, 'clarify', ['keep_clear', 'posture_unknown']],
  [{ posture: 'balanced', live: false }, 'refuse', ['no_telemetry']],
])("what a host's own driver leaves out of %j is unknown", async (state, verdict, expected) => {
  const driver = { state: () => state, perform() {}, halt() {} };
  const decision = await decide(plan('dance1'), { driver });
  expect([decision.verdict, codes(decision)]).toEqual([verdict, expected]);
});

test('an intent may fill in the whole template, but a flip is never done another way than was asked', async () => {
  const parameters = { direction: 'backward', speed: 'slow', duration: 5 };
  expect((await decide({ intent: 'sit', action: 'SIT', parameters })).steps).toEqual([
    { action: 'sit', params: {} },
    { action: 'wait', params: { duration_s: 5 } },
  ]);
  expect((await decide({ intent: 'greet', parameters })).steps).toEqual([{ action: 'hello', params: {} }]);
  const permissions = { acrobatics: true };
  expect((await decide({ intent: 'front_flip', parameters }, { permissions })).verdict).toBe('refuse');
});
