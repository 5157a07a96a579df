import { expect, test } from 'vitest';
import { rig } from './rig.js';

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
