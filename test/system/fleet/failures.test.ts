import { jetstreamManager } from '@nats-io/jetstream';
import { describe, test } from 'vitest';
import { instant, never } from '../../engine/hoist.js';
import { collect, rig, sleep, until } from './rig.js';

/** A body and a caller, each behind a proxy of its own. */
async function behindProxies(context, options = {}) {
  const the = rig(context);
  const server = await the.server();
  const links = { body: await the.proxy(server), caller: await the.proxy(server) };
  const body = await the.body(links.body.url, 'h1', options);
  const fleet = await the.caller(links.caller.url);
  const remote = fleet.body('h1');
  // So that the next order leaves at once.
  await remote.describe();
  return { the, server, links, fleet, remote, ...body };
}

const BREAKS = [
  ['caller', 'cut', undefined],
  ['caller', 'hold', 'up'],
  ['caller', 'hold', 'down'],
  ['body', 'cut', undefined],
  ['body', 'hold', 'up'],
  ['body', 'hold', 'down'],
] as const;

describe.concurrent('through a proxy', () => {
  test.for(BREAKS)(
    "when the %s's link is broken (%s %s), its plan halts within 3 s, and nothing is replayed",
    async ([side, how, way], { expect, onTestFinished }) => {
      const { links, remote, driver, engine, member } = await behindProxies({ onTestFinished });
      const outcomes = [remote.submit('raise 1 cm, then shake'), remote.submit('raise 2 cm')];
      await until(() => engine.status().queue.length === 1);
      links[side][how](way);
      // Timers of one process fire in order, so a slow machine cannot fail this.
      await sleep(3_000);
      expect(driver.calls).toEqual(['perform', 'halt']);
      const repliesArrive = way === (side === 'caller' ? 'up' : 'down');
      const code = repliesArrive ? 'withdrawn' : 'link_lost';
      expect(await Promise.all(outcomes)).toMatchObject([{ code }, { code }]);
      links[side].mend();
      await until(() => remote.status().catch(() => false));
      await until(() => member.state === 'online');
      expect(await remote.outcome((await outcomes[0]).id)).toMatchObject({ status: 'stopped', code: 'withdrawn' });
      expect(driver.sent).toEqual(['raise 1']);
    },
  );

  test("losing a caller, or the broker, leaves the local operator's plan running", async ({
    expect,
    onTestFinished,
  }) => {
    const { server, remote, driver, engine, member, notices } = await behindProxies({ onTestFinished });
    const local = engine.submit('shake');
    remote.submit('raise 2 cm');
    await until(() => engine.status().queue.length === 1);
    await server.stop();
    await until(() => member.state === 'leaseLost' && engine.status().queue.length === 0);
    driver.finish();
    expect(await local).toMatchObject({ status: 'done' });
    expect(driver.calls).toEqual(['perform']);
    expect(notices).toContainEqual(expect.stringContaining('broker is lost'));
  });

  test('a body that is set up to finish its plan does so, and drops what waited', async ({
    expect,
    onTestFinished,
  }) => {
    const { links, remote, driver, engine } = await behindProxies({ onTestFinished }, { onLeaseLost: 'finish' });
    for (const text of ['raise 1 cm, then shake', 'raise 2 cm']) remote.submit(text);
    await until(() => engine.status().queue.length === 1);
    links.body.cut();
    await until(() => engine.status().queue.length === 0);
    driver.finish();
    await until(() => driver.sent.length === 2);
    expect(driver).toMatchObject({ sent: ['raise 1', 'shake'], halts: [] });
  });

  test('a body that is set up to finish its plan drops one that its model was still drafting', async ({
    expect,
    onTestFinished,
  }) => {
    const options = { onLeaseLost: 'finish', model: never };
    const { fleet, remote, events } = await behindProxies({ onTestFinished }, options);
    remote.submit('would you give it a bit of a jiggle');
    await until(() => events.length > 0);
    await fleet.close();
    expect((await until(() => events.find(({ type }) => type === 'ended'))).outcome.code).toBe('withdrawn');
  });

  test("lifting the stored stop waits for no silent body, and so leaves another caller's later stop stored", async ({
    expect,
    onTestFinished,
  }) => {
    const { the, server, fleet, member } = await behindProxies({ onTestFinished });
    const ada = await the.operator(server.url);
    await member.close();
    // It is repeated all this time, for the body that has gone.
    const first = ada.stopAll({ emergency: true, timeoutMs: 60_000 });
    await ada.liftStop();
    await fleet.stopAll({ emergency: true, timeoutMs: 100 });
    await fleet.close();
    await the.body(server.url, 'h1');
    await first;
    const { engine } = await the.body(server.url, 'h2');
    expect(await until(() => engine.status().latched)).toBe(true);
  });

  test("a lost caller's open question can no longer be approved", async ({ expect, onTestFinished }) => {
    const { links, remote, driver, engine } = await behindProxies({ onTestFinished });
    const { question } = await remote.submit('release the brake');
    links.caller.cut();
    await sleep(3_000);
    expect(await engine.answer(question!.id, true)).toMatchObject({ code: 'no_question' });
    expect(driver.sent).toEqual([]);
  });

  test.for(['caller', 'body'] as const)(
    "a command that is held up on the %s's link never runs",
    async (side, { expect, onTestFinished }) => {
      const { links, remote, driver, events } = await behindProxies({ onTestFinished });
      links[side].hold();
      const outcome = remote.submit('shake');
      await sleep(1_700);
      links[side].mend();
      expect(await outcome).toMatchObject({ status: 'refused', code: 'late' });
      expect(events[0]).toMatchObject({ type: 'received', input: 'shake' });
      expect(driver.sent).toEqual([]);
    },
  );

  test('a command or a reset that was on its way when the body was stopped does nothing', async ({
    expect,
    onTestFinished,
  }) => {
    const { the, links, remote, driver, engine } = await behindProxies({ onTestFinished });
    const ada = (await the.operator(links.caller.url)).body('h1');
    await Promise.all([ada.describe(), remote.describe()]);
    links.caller.hold();
    const [outcome, reset] = [remote.submit('shake'), ada.reset()];
    await sleep(300);
    engine.emergencyStop();
    links.caller.mend();
    await expect(reset).rejects.toMatchObject({ code: 'overtaken' });
    expect(await outcome).toMatchObject({ code: 'overtaken' });
    expect([engine.status().latched, driver.sent]).toEqual([true, []]);
  });

  test('a short break loses a command but says so, and loses no outcome and no stop', async ({
    expect,
    onTestFinished,
  }) => {
    const { links, remote, driver } = await behindProxies({ onTestFinished });
    const blip = async (meanwhile: () => unknown) => {
      await remote.describe();
      links.caller.hold();
      const pending = meanwhile();
      await sleep(100);
      links.caller.cut();
      links.caller.mend();
      return pending;
    };
    expect(await blip(() => remote.submit('raise 1 cm'))).toMatchObject({ status: 'refused', code: 'unreachable' });
    const outcome = remote.submit('raise 2 cm');
    await until(() => driver.sent.length === 1);
    await blip(() => driver.finish());
    expect(await outcome).toMatchObject({ status: 'done' });
    expect(await blip(remote.stop)).toEqual({ stopped: ['h1'], unreached: [] });
    expect(await blip(() => remote.submit('止まって'))).toMatchObject({
      status: 'stopped',
      decision: { verdict: 'stop' },
    });
    expect(driver).toMatchObject({ sent: ['raise 2'], calls: ['perform', 'halt', 'halt'] });
  });

  test('with 200 ms each way, a long command runs to its end, and a repeated stop halts once', async ({
    expect,
    onTestFinished,
  }) => {
    const { links, fleet, remote, driver } = await behindProxies({ onTestFinished });
    links.body.delay(200);
    const outcome = remote.submit('shake');
    await sleep(4_000);
    driver.finish();
    expect(await outcome).toMatchObject({ status: 'done' });
    expect(await fleet.stopAll()).toEqual({ stopped: ['h1'], unreached: [] });
    await remote.status();
    expect(driver.calls).toEqual(['perform', 'halt']);
  });

  test('a body that is cut off is reported unreached, comes back latched, and then stores its events', async ({
    expect,
    onTestFinished,
  }) => {
    const { the, server, links, fleet, driver, engine, events } = await behindProxies(
      { onTestFinished },
      { driver: instant },
    );
    links.body.cut();
    expect(await engine.submit('ring')).toMatchObject({ status: 'done' });
    expect(await fleet.stopAll({ emergency: true })).toEqual({ stopped: [], unreached: ['h1'] });
    expect(await fleet.list()).toMatchObject([{ name: 'h1', online: false }]);
    links.body.mend();
    await until(() => engine.status().latched);
    const operator = await the.operator(server.url);
    await until(async () => (await collect(operator.log())).length === events.length);
    expect(driver.calls).toEqual(['perform', 'halt']);
  });

  test('of two bodies that took one name while apart, the later leaves', async ({ expect, onTestFinished }) => {
    const { the, server, links, member } = await behindProxies({ onTestFinished });
    links.body.cut();
    const later = await the.body(server.url, 'h1');
    links.body.mend();
    expect(await later.member.closed).toMatchObject({ message: expect.stringContaining('is taken') });
    await until(() => member.state === 'online');
  });

  test('a stream that never answers holds up no command and no stop', async ({ expect, onTestFinished }) => {
    const { the, server, fleet, remote, driver } = await behindProxies({ onTestFinished }, { driver: instant });
    const { nats } = await the.bare(server.url);
    const { streams } = await jetstreamManager(nats);
    await streams.update('REINS_EVENTS', { subjects: ['elsewhere'] });
    const unanswered = nats.subscribe('reins.log.*');
    await until(async () => (await remote.submit('ring')) && unanswered.getReceived() > 0);
    expect(await remote.submit('shake')).toMatchObject({ status: 'done' });
    expect(await fleet.stopAll()).toEqual({ stopped: ['h1'], unreached: [] });
    expect(driver.sent.at(-1)).toBe('shake');
  });
});

describe.concurrent('in a cluster of three', () => {
  test.for(["the bodies'", "the caller's", "the store's leading"])(
    'when %s node is killed in mid-command, nothing runs twice or late, and every stop is accounted for',
    { timeout: 90_000 },
    async (which, { expect, onTestFinished }) => {
      const the = rig({ onTestFinished });
      const nodes = await the.cluster();
      const manager = await jetstreamManager((await the.bare(nodes[2].url)).nats, { checkAPI: false, timeout: 1_000 });
      const perform = () => sleep(40);
      const [long, busy] = await Promise.all([
        the.body(nodes[0].url, 'long'),
        the.body(nodes[0].url, 'busy', { driver: { perform } }),
      ]);
      const leader = await until(
        () =>
          manager.streams.info('REINS_STOP').then(
            ({ cluster }) => cluster?.leader,
            () => undefined,
          ),
        40_000,
      );
      const fleet = await the.caller(nodes[1].url);
      const away = await the.body(nodes[2].url, 'away');
      await until(async () => (await fleet.list()).length === 3);
      await away.member.close();

      const longOutcome = fleet.body('long').submit('shake');
      await until(() => long.driver.sent.length === 1);
      const victim = nodes[{ "the bodies'": 0, "the caller's": 1 }[which] ?? Number(leader.slice(1))];
      const given: { at: number; outcome: Promise<any> }[] = [];
      for (let count = 0; count < 30; count++) {
        const outcome = fleet
          .body('busy')
          .submit({ steps: [{ action: 'announce', params: { message: String(count) } }] });
        given.push({ at: performance.now(), outcome });
        if (count === 10) victim.stop();
        await sleep(60);
      }
      const outcomes = await Promise.all(given.map(({ outcome }) => outcome));
      const done = outcomes.flatMap(({ status }, count) => (status === 'done' ? count : []));
      expect(busy.driver.sent).toEqual(done.map((count) => `announce ${count}`));
      expect(done).toContain(0);
      await until(async () => (await fleet.body('busy').submit('ring')).status === 'done');
      const takenAt = (count: number) =>
        busy.events.find(({ commandId }) => commandId === outcomes[count].id).time - performance.timeOrigin;
      expect(done.filter((count) => takenAt(count) - given[count].at > 1_600)).toEqual([]);

      expect(await fleet.stopAll({ emergency: true })).toEqual({ stopped: ['busy', 'long'], unreached: ['away'] });
      expect(await longOutcome).toMatchObject({ status: 'stopped', code: 'emergency_stop' });
      expect(long.driver.calls).toEqual(['perform', 'halt']);
      await fleet.close();
      const back = await the.body(nodes.find((node) => node !== victim)!.url, 'away');
      await until(() => back.engine.status().latched);
    },
  );

  test.for(['SIGKILL', 'SIGSTOP'] as const)(
    'a stop that is given as a node gets %s is confirmed only by bodies that have halted, and the others halt too',
    async (signal, { expect, onTestFinished }) => {
      const the = rig({ onTestFinished });
      const nodes = await the.cluster();
      const [near, far] = await Promise.all([the.body(nodes[1].url, 'near'), the.body(nodes[0].url, 'far')]);
      const fleet = await the.caller(nodes[1].url);
      await until(async () => (await fleet.list()).filter(({ online }) => online).length === 2);
      for (const name of ['near', 'far']) fleet.body(name).submit('shake, then ring');
      await until(() => near.driver.sent.length + far.driver.sent.length === 2);

      nodes[0].stop(signal);
      const hadHalted: Record<string, boolean> = {};
      const onStopped = (name: string) => (hadHalted[name] = { near, far }[name]!.driver.halts.length > 0);
      const { stopped, unreached } = await fleet.stopAll({ onStopped });
      expect([...stopped, ...unreached].sort()).toEqual(['far', 'near']);
      expect(stopped).toContain('near');
      expect(hadHalted).toEqual(Object.fromEntries(stopped.map((name) => [name, true])));
      // The stop was repeated for 3 s, and by then a body that it did not reach has lost its lease.
      expect(far.driver.halts).not.toEqual([]);
      await until(async () => (await fleet.body('far').stop()).stopped.length === 1, 40_000);
      expect([near.driver.sent, far.driver.sent]).toEqual([['shake'], ['shake']]);
    },
  );
});
