import { expect, test } from 'vitest';
import { never } from './hoist.js';
import { kitchen } from './kitchen.js';
import { rig } from './rig.js';

const abortable = (_step, { signal }) => new Promise((resolve) => signal.addEventListener('abort', resolve));

test('a fault is not reset while a button is down, and is once it is let go', async () => {
  const { engine, driver, tick } = rig();
  const release = engine.hold('button');
  driver.report.fault('overheated');
  expect([engine.reset(), engine.status().control]).toEqual([false, 'fault']);
  release();
  expect([engine.reset(), engine.status().control]).toEqual([true, 'idle']);
  engine.submit('raise 10 cm');
  await tick();
  expect(driver.sent).toEqual(['raise 10']);
});

test.each([
  ['stop', false],
  ['emergencyStop', true],
])('%s before the link is up is sent again once it is', async (stop, emergency) => {
  let connected;
  const { engine, driver, tick } = rig({ driver: { connect: () => new Promise((resolve) => (connected = resolve)) } });
  engine[stop]();
  connected();
  await tick();
  expect(driver.halts.slice(1)).toEqual([{ reason: 'connected', emergency }]);
});

test.each([
  ["an agent's command", (engine) => engine.agent('bot').submit('ring')],
  ['a dry run', (engine) => engine.decide('ring')],
])("%s does not end the operator's spoken pause", async (_, give) => {
  const { engine, driver, tick } = rig();
  engine.submit('raise 10 cm');
  engine.submit('pause');
  give(engine);
  await tick(1_000);
  expect([engine.status().control, driver.sent]).toEqual(['paused', ['raise 10']]);
});

test('a step that a pause held back just before the driver leaves nothing stuck', async () => {
  let pauses = 1;
  const inspect = ({ event }) => event?.type === 'SEND_STEP' && pauses-- > 0 && engine.pause();
  const { engine, driver, tick } = rig({ inspect });
  const outcome = engine.submit('raise 10 cm');
  await tick(10_000);
  engine.resume();
  expect([(await outcome).code, driver.sent, engine.status().latched]).toEqual(['not_resumable', [], false]);
});

test('a pause during a recheck takes the permit back, and the step is checked afresh after it', async () => {
  let rechecks = 0;
  const isRecheck = (event) => event?.check?.phase === 'recheck' && event.stage === 'state';
  const inspect = ({ type, event }) =>
    type === '@xstate.event' && isRecheck(event) && ++rechecks === 1 && engine.pause();
  const { engine, driver, tick } = rig({ inspect });
  engine.submit('raise 10 cm');
  await tick(1_000);
  expect(driver.sent).toEqual([]);
  engine.resume();
  await tick();
  expect([driver.sent, rechecks]).toEqual([['raise 10'], 2]);
});

test('a pause whose halt throws latches, and ends the plan', async () => {
  const halt = () => {
    throw new Error('no answer');
  };
  const { engine, driver, events, tick } = rig({ driver: { halt } });
  const outcome = engine.submit('raise 10 cm');
  engine.pause();
  await tick();
  expect((await outcome).status).toBe('failed');
  expect(events.find(({ type }) => type === 'fault')).toMatchObject({ code: 'halt_failed', latched: true });
  expect(driver.sent).toEqual(['raise 10']);
});

test("the user's input during a recheck takes the permit back too, though it halts nothing", async () => {
  let inputs = 1;
  const inspect = ({ event }) => event?.check?.phase === 'recheck' && inputs-- > 0 && driver.report.userInput();
  const { engine, driver, tick } = rig({ inspect });
  engine.submit('raise 10 cm');
  await tick(2_900);
  expect(driver.calls).toEqual([]);
  await tick(100);
  expect(driver.sent).toEqual(['raise 10']);
});

test('a stop just as a step is sent keeps it from the driver, and the next command runs', async () => {
  let stops = 1;
  const inspect = ({ event }) => event?.type === 'SEND_STEP' && stops-- > 0 && engine.submit('stop');
  const { engine, driver, tick } = rig({ inspect });
  const stopped = engine.submit('raise 10 cm');
  await tick();
  engine.submit('ring');
  await tick(10_000);
  expect([(await stopped).status, driver.sent, engine.status().latched]).toEqual(['stopped', ['ring'], false]);
});

test("a listener's stop, as a command is received, keeps it from the driver", async () => {
  const { engine, driver, tick } = rig();
  engine.on('received', () => engine.stop());
  const outcome = engine.submit('raise 10 cm');
  await tick();
  expect([await outcome, driver.sent]).toMatchObject([{ status: 'stopped', code: 'stop' }, []]);
});

test('a command that is given in a pause is not asked about until the pause ends', async () => {
  const { engine, tick } = rig();
  engine.pause();
  engine.submit('release the brake');
  await tick(1_000);
  expect(engine.status().question).toBeFalsy();
  engine.resume();
  await tick();
  expect(engine.status().question?.prompt).toContain('release');
});

test("words that pause a body which is yielding keep it paused, past the user's quiet", async () => {
  const { engine, driver, tick } = rig();
  engine.submit('raise 10 cm');
  driver.report.userInput();
  engine.submit('pause');
  await tick(5_000);
  expect([engine.status().control, driver.sent]).toEqual(['paused', ['raise 10']]);
});

test('each end of a pause is announced with its reason', async () => {
  const { engine, events, tick } = rig();
  engine.submit('raise 10 cm');
  engine.submit('pause');
  await tick();
  engine.submit('carry on', { id: 'mine' });
  await tick();
  engine.pause();
  engine.resume();
  expect(events.filter(({ type }) => type === 'resumed')).toMatchObject([
    { reason: 'carry_on', commandId: 'mine' },
    { reason: 'resume' },
  ]);
});

test('a halt of one part that is never confirmed is a fault, and the whole body gets an emergency halt', async () => {
  const withdrawal = new AbortController();
  const halts: unknown[] = [];
  const halt = (request) => (halts.push(request), request.resources ? never() : undefined);
  const { engine, clock } = kitchen({ changes: { driver: { state: () => ({}), perform: abortable, halt } } });
  const faults: unknown[] = [];
  engine.on('fault', (fault) => faults.push(fault));
  engine.submit('chime', { signal: withdrawal.signal });
  withdrawal.abort();
  await clock.advance(60_000);
  expect(faults).toMatchObject([{ code: 'halt_unconfirmed', latched: true }]);
  expect(halts).toMatchObject([{ resources: ['speaker'] }, { reason: 'halt_unconfirmed', emergency: true }]);
});

test('a reset does not start a command that was given while latched, and had not been read yet', async () => {
  const { engine, driver, tick } = rig();
  engine.submit('raise 10 cm');
  driver.context.signal.addEventListener('abort', () => {
    engine.emergencyStop();
    engine.submit('ring', { id: 'early' });
    engine.reset();
  });
  engine.submit('stop');
  await tick();
  engine.submit('shake');
  await tick();
  expect(driver.sent).toEqual(['raise 10', 'shake']);
  expect((await engine.outcome('early')).status).toBe('stopped');
});
