import { describe, expect, test } from 'vitest';
import { Gate } from '../../actors/engine/gate.js';
import { stopOrder } from '../../actors/engine/stops.js';
import { LIMITS } from '../../guards/limits.js';
import { agent, command, operator, tap } from './story.js';

/** A gate alone, with two commands admitted. `did` gives what it has done since it was last asked. */
function gateAlone() {
  const log: string[] = [];
  const letters: any[] = [];
  const calls = { steps: [] as number[], halts: [] as number[] };
  const gate = new Gate(
    {
      start: (call) => (calls.steps.push(call), log.push('perform')),
      halt: (call, { reason, emergency }) => (
        calls.halts.push(call),
        log.push(`halt ${reason}${emergency ? '!' : ''}`)
      ),
      abort() {},
      awaitRest() {},
    },
    { post: (letter) => (letters.push(letter), log.push(`${letter.to} ${letter.type}`)) },
  );
  [command, command].forEach((each) => gate.admit(each));
  const did = (act: () => unknown) => ((log.length = letters.length = 0), act(), [...log]);
  const ask = (serial = 1, urgent = false) => gate.receive({ type: 'ASK_PERMIT', serial, urgent });
  const perform = (serial = 1) => gate.receive({ type: 'PERFORM', serial, index: 0, step: tap, attempt: 1 });
  const stop = (speaker = operator, emergency = false) => gate.stop(stopOrder(speaker, { emergency }));
  const abandon = (serial: number, reason = 'abandoned') => gate.receive({ type: 'ABANDON', serial, reason });
  const seenStopped = () => calls.halts.forEach((call) => gate.haltSettled(call));
  const next = () => gate.admit(command).serial;
  return { gate, calls, letters, did, ask, perform, stop, abandon, seenStopped, next, run: () => (ask(), perform()) };
}

const PERMITTED = ['sequence PERMITTED'];
const DENIED = ['sequence DENIED'];

describe('permits', () => {
  test('a permit is for one step of one command', () => {
    const { did, ask, perform } = gateAlone();
    ask(1);
    expect([2, 1, 1].map((serial) => did(() => perform(serial)))).toEqual([DENIED, ['perform'], DENIED]);
  });

  test.each([
    ['a stop', ({ stop }) => stop()],
    ["the user's input", ({ gate }) => gate.suspend('user_input')],
    ['a withdrawal', ({ gate }) => gate.withdraw(1)],
  ])('%s takes a permit back', (_, act) => {
    const rig = gateAlone();
    rig.ask();
    act(rig);
    expect(rig.did(rig.perform)).toEqual(DENIED);
  });

  test("giving up one plan leaves another's permit, and its place in the line", () => {
    const { gate, calls, did, ask, perform, abandon, seenStopped } = gateAlone();
    ask(1);
    abandon(2);
    expect(did(perform)).toEqual(['perform']);
    gate.stepSettled(calls.steps[0], { status: 'unknown', why: { code: 'lost' } });
    ask(2);
    abandon(1);
    expect(did(seenStopped)).toEqual(PERMITTED);
  });

  test('a plan that was given up while it waited gets no permit', () => {
    const { did, ask, stop, abandon, seenStopped, next } = gateAlone();
    stop();
    ask(next());
    abandon(3);
    expect(did(seenStopped)).toEqual([]);
  });

  test('a command from before a stop gets none, and the next one does', () => {
    const { did, ask, stop, seenStopped, next } = gateAlone();
    stop();
    seenStopped();
    expect([2, next()].map((serial) => did(() => ask(serial)))).toEqual([[], PERMITTED]);
  });

  test('withdrawn commands get none, and no more of them are remembered than can be alive', () => {
    const { gate, did, ask, next } = gateAlone();
    const serials = Array.from({ length: 100 }, next);
    serials.forEach((serial) => gate.withdraw(serial));
    const alive = serials.slice(-LIMITS.queuedCommands - 1);
    expect(did(() => alive.forEach((serial) => ask(serial)))).toEqual([]);
    expect(gate.state.withdrawn).toEqual(alive);
  });

  test('while latched, only an urgent command gets one', () => {
    const { did, ask, stop, seenStopped, next } = gateAlone();
    stop(operator, true);
    seenStopped();
    const serial = next();
    expect([false, true].map((urgent) => did(() => ask(serial, urgent)))).toEqual([[], PERMITTED]);
  });
});

describe('holds', () => {
  test('every pause halts and is announced, and a flood of input is announced once', () => {
    const { gate, did } = gateAlone();
    expect((['user_input', 'user_input', 'pause'] as const).map((why) => did(() => gate.suspend(why)))).toEqual([
      ['host HELD', 'control USER_INPUT'],
      ['control USER_INPUT'],
      ['host HELD', 'control PAUSED', 'halt pause'],
    ]);
  });

  test('only the latest hold can be released', () => {
    const { gate, letters, did, ask } = gateAlone();
    const holds = [1, 2].map(() => (gate.suspend('user_input'), letters.at(-1).hold));
    ask();
    expect(holds.map((hold) => did(() => gate.receive({ type: 'RELEASE', hold })))).toEqual([
      ['sequence SUSPENDED'],
      PERMITTED,
    ]);
  });

  test("an agent's stop leaves a hold in place, and taking over ends it", () => {
    const { gate, letters, did, ask, stop, seenStopped, next } = gateAlone();
    gate.suspend('pause');
    stop(agent);
    const held = next();
    expect(did(() => ask(held))).toEqual(['sequence SUSPENDED']);
    expect(did(() => gate.takeOver())).toEqual([
      'host STOPPED',
      'control STOPPED',
      'halt taken_over',
      'control TAKEN_OVER',
      'host TAKEN_OVER',
    ]);
    seenStopped();
    const free = next();
    expect(did(() => ask(free))).toEqual(PERMITTED);
    did(() => gate.resume());
    expect(letters[0]).toEqual({ to: 'host', type: 'RESUMED', reason: 'resume' });
  });

  test.each([
    ['in a fault', (gate) => gate.fault({ code: 'hot' })],
    ['once closed', (gate) => gate.close()],
  ])('%s, input is ignored, and a pause is a plain stop that bars nobody', (_, act) => {
    const { gate, letters, did } = gateAlone();
    act(gate);
    expect(did(() => gate.suspend('user_input'))).toEqual([]);
    expect(did(() => gate.suspend('pause'))).toEqual(['host STOPPED', 'control STOPPED', 'halt pause']);
    expect(letters[1]).toMatchObject({ byOperator: false, ending: { code: 'stop' } });
  });
});

describe('the latch', () => {
  test('a reset is announced only if something was latched', () => {
    const { gate, did, stop } = gateAlone();
    expect(did(stop)).toEqual(['host STOPPED', 'control STOPPED', 'halt stop']);
    expect(did(() => gate.reset())).toEqual([]);
    stop(operator, true);
    expect(did(() => gate.reset())).toEqual(['emergencyStop RESET', 'control RESET']);
  });

  test('neither an emergency stop nor a fault lets a reset open a closed gate', () => {
    const { gate, stop } = gateAlone();
    gate.close();
    stop(operator, true);
    gate.fault({ code: 'hot' });
    expect(gate.reset()).toBe(false);
  });

  test('the body is seen stopped when the last awaited halt is, and only then', () => {
    const { gate, calls, did, stop, seenStopped } = gateAlone();
    stop();
    expect(did(seenStopped)).toEqual([]);
    stop(operator, true);
    stop(operator, true);
    const [, first, second] = calls.halts;
    expect([first, second, second].map((call) => did(() => gate.haltSettled(call)))).toEqual([
      [],
      ['emergencyStop SEEN_STOPPED'],
      [],
    ]);
  });

  test('a halt that fails is a fault with its cause, and halts again if a step has been sent since', () => {
    const { gate, letters, did, run } = gateAlone();
    run();
    expect(did(() => gate.haltSettled(99, 'no link'))).toContain('halt halt_failed!');
    expect(letters[0].ending.values).toEqual({ detail: 'no link' });
  });
});

describe('steps', () => {
  test('a late answer to an earlier step is not taken for the running one', () => {
    const { gate, calls, did, run } = gateAlone();
    const answerFirst = () => gate.stepSettled(calls.steps[0], { status: 'done' });
    run();
    answerFirst();
    expect(did(answerFirst)).toEqual([]);
    run();
    expect(did(answerFirst)).toEqual([]);
  });

  test('no two calls to the driver share a number', () => {
    const { gate, calls, ask, perform, stop, seenStopped, next } = gateAlone();
    for (let round = 0; round < 3; round++) {
      const serial = next();
      ask(serial);
      perform(serial);
      gate.suspend('pause');
      stop();
      gate.stepSettled(calls.steps[round], { status: 'done' });
      seenStopped();
    }
    expect(new Set([...calls.steps, ...calls.halts]).size).toBe(9);
  });

  test.each([
    ['step_timeout', 'unknown'],
    ['withdrawn', 'stopped'],
  ])('a step that is given up as %s is %s', (reason, status) => {
    const { letters, did, run, abandon } = gateAlone();
    run();
    did(() => abandon(1, reason));
    expect(letters[0]).toMatchObject({ type: 'STEP_ENDED', status });
  });

  test('an urgent step is halted when an earlier halt is never seen', () => {
    const { gate, did, ask, perform, stop, next } = gateAlone();
    stop();
    ask(next(), true);
    perform(3);
    expect(did(() => gate.settlingTimedOut())).toEqual(
      expect.arrayContaining(['host STEP_ENDED', 'halt halt_unconfirmed!']),
    );
  });
});
