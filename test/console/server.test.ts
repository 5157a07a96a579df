import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { get } from 'node:http';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import * as z from 'zod';
import { LANGUAGES } from '../../guards/language.js';
import { createEngine } from '../../index.js';
import { CONTROL_NAMES, type Control } from '../../services/console/controls.js';
import type { ConsoleExtension } from '../../services/console/extension.js';
import { serveConsole } from '../../services/console/index.js';
import { BEAT_MS, LOST_AFTER_MS, MISSED_BEATS } from '../../services/console/limits.js';
import { openConsole } from '../../services/console/server.js';
import { withSlowClock } from '../cli/slow-clock.js';
import { lift, REINS, serveLift, startProgram } from './rig.js';
import { until, visit } from './visit.js';

const statusOf = async (url: string, headers = {}) =>
  (await once(get(url, { headers }), 'response'))[0].resume().statusCode;

const socketStatusOf = (url: string, headers = {}) =>
  new Promise((resolve) => {
    const socket = new WebSocket(url.replace('http', 'ws'), { headers });
    socket.on('open', () => (socket.close(), resolve(200)));
    socket.on('unexpected-response', (_, response) => resolve(response.resume().statusCode));
  });

afterEach(() => vi.useRealTimers());

describe.each([
  ['the page', statusOf],
  ['the socket', socketStatusOf],
])('%s', (_, status) => {
  test.each(['/', '/inspector'])('at %s needs the token, a loopback Host and its own Origin', async (path) => {
    const url = (await serveLift()).url.replace('/?', `${path}?`);
    const { host, port } = new URL(url);
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:/);
    expect(await status(url, { origin: `http://${host}` })).toBe(200);
    expect(await status(url, { host: `localhost:${port}` })).toBe(200);
    expect(await status(url.replace(/\?.*/, ''))).toBe(403);
    expect(await status(`${url}x`)).toBe(403);
    expect(await status(url, { host: `localhost.example:${port}` })).toBe(403);
    expect(await status(url, { origin: 'http://127.0.0.1:1' })).toBe(403);
    expect(await status(url, { origin: 'null' })).toBe(403);
  });
});

test('a malformed order is answered, and the next one is obeyed', async () => {
  const { url, driver } = await serveLift();
  const page = await visit(url);
  page.socket.send('{');
  page.send({ type: 'control', control: 'close' });
  page.send({ type: 'switch', body: './body.js' });
  page.send({ type: 'submit', text: 'raise 5 cm' });
  await until(() => expect([page.notices.length, driver.sent]).toEqual([3, ['raise']]));
});

describe('a flood of orders', () => {
  const RAISE = { type: 'submit', text: 'raise 5 cm' };

  test.each([
    { type: 'control', control: 'stop' },
    { type: 'control', control: 'emergencyStop' },
    { type: 'control', control: 'takeOver' },
    { type: 'submit', text: '停下' },
  ])('is overtaken by %j, and none of it runs afterwards', async (stop) => {
    const { url, engine, driver } = await serveLift();
    const page = await visit(url);
    const types: string[] = [];
    engine.events$.subscribe(({ type }) => types.push(type));
    withSlowClock();
    for (let count = 0; count < 300; count++) page.send(RAISE);
    page.send(stop);
    await until(() => expect(types.filter((type) => type === 'ended').length).toBeGreaterThanOrEqual(300));
    expect(types.slice(0, types.indexOf('stopped')).filter((type) => type === 'received').length).toBeLessThan(250);
    expect(driver.sent).toEqual(['raise']);
  });

  test('leaves nothing moving once its page has gone', async () => {
    const { url, engine } = await serveLift();
    const page = await visit(url);
    let ended = 0;
    engine.on('ended', () => ended++);
    withSlowClock();
    for (let count = 0; count < 100; count++) page.send(RAISE);
    await page.leave();
    await until(() => expect(ended).toBe(100));
  });
});

test('a message of megabytes is refused, and a stop at its end still stops', async () => {
  const { url, driver } = await serveLift();
  const page = await visit(url);
  page.send({ type: 'submit', text: `raise 5 cm ${'，'.repeat(1_000_000)}` });
  page.send({ type: 'submit', text: `${'la '.repeat(1_000_000)}stop` });
  await until(() => expect(driver.halts).toEqual(['stop']));
  expect(driver.sent).toEqual([]);
});

describe('losing the last page', () => {
  async function whileMoving(options = {}) {
    const served = await serveLift(options);
    const page = await visit(served.url);
    void served.engine.submit('raise 5 cm');
    expect(served.driver.sent).toEqual(['raise']);
    return { ...served, page };
  }

  test('stops a real body that moves, and losing any other page does not', async () => {
    const { url, page, driver } = await whileMoving();
    await (await visit(url)).leave();
    await page.caughtUp();
    expect(driver.halts).toEqual([]);
    await page.leave();
    await until(() => expect(driver.halts).toEqual(['stop']));
  });

  test('is noticed when the page only falls silent', async () => {
    vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
    const { page, driver } = await whileMoving();
    page.socket.pause();
    vi.advanceTimersByTime(BEAT_MS * (MISSED_BEATS + 1));
    vi.useRealTimers();
    await until(() => expect(driver.halts).toEqual(['stop']));
  });

  test('includes the host closing the console', async () => {
    const { close, driver } = await whileMoving();
    await close();
    expect(driver.halts).toEqual(['stop']);
  });

  test.each([{ simulated: true }, { watchOnly: true }])('stops nothing with %o', async (options) => {
    const { close, driver } = await whileMoving(options);
    await close();
    expect(driver.halts).toEqual([]);
  });

  test('calls off a countdown, which would move the body with nobody watching', async () => {
    const { url, engine } = await serveLift();
    const page = await visit(url);
    const { question } = await engine.submit('in 50 seconds, raise 5 cm');
    void engine.answer(question!.id, true);
    await until(() => expect(engine.status().scheduled).toHaveLength(1));
    await page.leave();
    await until(() => expect(engine.status().scheduled).toEqual([]));
  });

  test('leaves a question open, since nothing moves', async () => {
    const { url, close, engine } = await serveLift();
    await visit(url);
    const { question } = await engine.submit('release the brake');
    await close();
    expect(engine.status().question).toEqual(question);
  });
});

test('a watch-only console obeys nothing, and keeps the time of its clock', async () => {
  const { url, driver, firstPage } = await serveLift({ watchOnly: true, clock: { now: () => 42 } });
  const page = await visit(url);
  await firstPage;
  page.send({ type: 'submit', text: 'raise 5 cm' });
  page.send({ type: 'control', control: 'emergencyStop' });
  await until(() => expect(page.notices).toHaveLength(2));
  expect([driver.sent, driver.halts, page.model.now]).toEqual([[], [], 42]);
});

test('an answer to a question that has gone approves nothing', async () => {
  const { url, engine, driver } = await serveLift();
  const page = await visit(url);
  const { question } = await engine.submit('release the brake');
  await engine.submit('label "x"');
  page.send({ type: 'answer', questionId: question!.id, answer: true });
  await until(() => expect(page.notices).toHaveLength(1));
  expect(driver.sent).toEqual([]);
});

describe('an order from a page that may have given the engine up for lost', () => {
  const late = (): object => ({ seen: performance.now() - LOST_AFTER_MS - 1 });

  test('runs no command, gives no approval and clears no latch', async () => {
    const { url, engine, driver } = await serveLift();
    const page = await visit(url);
    const { question } = await engine.agent('planner').submit('release the brake');
    page.send({ type: 'answer', questionId: question!.id, answer: true, ...late() });
    page.send({ type: 'submit', text: 'raise 5 cm', ...late() });
    await until(() => expect(page.notices).toEqual(['late', 'late']));
    engine.emergencyStop();
    page.send({ type: 'control', control: 'reset', ...late() });
    page.send({ type: 'submit', text: 'reset', ...late() });
    await until(() => expect(page.notices).toHaveLength(4));
    expect([driver.sent, engine.status().latched]).toEqual([[], true]);
  });

  test.each([
    { type: 'control', control: 'stop' },
    { type: 'control', control: 'pause' },
    { type: 'submit', text: '止まって' },
  ])('still halts if it is %j', async (order) => {
    const { url, engine, driver } = await serveLift();
    const page = await visit(url);
    void engine.submit('raise 5 cm');
    page.send({ ...order, ...late() });
    await until(() => expect(driver.halts).toHaveLength(1));
    expect(page.notices).toEqual([]);
  });
});

test('an order that was on its way when the body was stopped or paused from elsewhere does not undo that', async () => {
  const { url, engine, driver } = await serveLift();
  const page = await visit(url);
  const overtake = async (halt: () => void, order: object) => {
    const seen = performance.now();
    halt();
    page.send({ ...order, seen });
    await until(() => expect(page.notices.pop()).toBe('overtaken'));
  };
  await overtake(() => engine.stop(), { type: 'submit', text: 'raise 5 cm' });
  await overtake(() => engine.pause(), { type: 'control', control: 'resume' });
  expect(engine.status().control).toBe('paused');
  await overtake(() => engine.emergencyStop(), { type: 'control', control: 'reset' });
  expect([driver.sent, engine.status().latched]).toEqual([[], true]);
  page.send({ type: 'control', control: 'reset', seen: performance.now() });
  await until(() => expect(engine.status().latched).toBe(false));
});

test.each(LANGUAGES)("a control's name, typed in %s, does what its button does", async (language) => {
  const { url, engine, driver } = await serveLift();
  const page = await visit(url);
  const type = (control: Control) => page.send({ type: 'submit', text: CONTROL_NAMES[control][language] });
  type('resume');
  type('reset');
  await until(() => expect(page.notices).toEqual(['nothingPaused', 'nothingLatched']));
  type('pause');
  await until(() => expect(engine.status().control).toBe('paused'));
  void engine.submit('raise 5 cm');
  expect(driver.sent).toEqual([]);
  type('resume');
  await until(() => expect(driver.sent).toEqual(['raise']));
  type('takeOver');
  await until(() => expect(engine.status().control).toBe('userControl'));
  type('emergencyStop');
  await until(() => expect(engine.status().latched).toBe(true));
  type('reset');
  await until(() => expect(engine.status().latched).toBe(false));
});

test('an extension gets its own messages and the binary frames, and its error reaches the page', async () => {
  const engine = createEngine({ body: lift().body });
  const heard: unknown[] = [];
  const echo: ConsoleExtension = {
    name: 'echo',
    connect: (page) => ({
      message: (data) => page.send([z.string().parse(data), page.engine.describe().name]),
      binary: (frame) => heard.push([...frame]),
      close: () => heard.push('closed'),
    }),
  };
  const served = await openConsole({ engine }, {}, { extensions: [echo] });
  const page = await visit(served.url);
  page.socket.send(Buffer.from([1, 2]));
  page.send({ type: 'extension', name: 'echo', data: 'hello' });
  page.send({ type: 'extension', name: 'echo', data: 7 });
  await until(() => expect([page.extended, page.notices]).toEqual([[['hello', 'lift']], ['failed']]));
  await page.leave();
  await until(() => expect(heard).toEqual([[1, 2], 'closed']));
  await Promise.all([served.close(), engine.close()]);
});

test('with several bodies, an order goes to the one that its page showed, and only with what that offers', async () => {
  const lifts = { near: lift(), far: lift() };
  const [near, far] = [createEngine({ body: lifts.near.body }), createEngine({ body: lifts.far.body })];
  const bodies = { names: () => ['near', 'far'], open: async () => ({ engine: { ...far, reset: undefined } }) };
  const served = await openConsole({ engine: near, name: 'near' }, { simulated: true }, { bodies });
  const [page, other] = [await visit(served.url), await visit(served.url)];
  page.send({ type: 'switch', body: 'far' });
  await until(() => expect(page.model.setup.name).toBe('far'));
  page.send({ type: 'submit', text: 'raise 5 cm', shown: 'near' });
  page.send({ type: 'control', control: 'reset' });
  await until(() => expect(page.notices).toEqual(['notOffered']));
  expect([lifts.near.driver.sent, lifts.far.driver.sent, other.model.setup.name]).toEqual([['raise'], [], 'near']);
  expect(page.model.setup.offers).not.toContain('reset');
  // A page that connects again keeps its own body, so that its stop does not go to the one that another page chose.
  expect((await visit(`${served.url}&shown=near`)).model.setup.name).toBe('near');
  await Promise.all([served.close(), near.close(), far.close()]);
});

test('a bad option names itself', async () => {
  const engine = createEngine({ body: lift().body });
  await expect(serveConsole(engine, { token: 'short' })).rejects.toThrow(/token/);
  await expect(serveConsole(engine, { prot: 1 } as object)).rejects.toThrow(/prot/);
  await expect(serveConsole(engine.agent('a') as never)).rejects.toThrow(/Invalid engine/);
  await engine.close();
});

describe('reins console', () => {
  test('starts on the cart in the warehouse, switches body, and leaves on SIGINT', async () => {
    const { url, child } = await startProgram([REINS, 'console', '--port', '0']);
    const page = await visit(url);
    expect(page.model.status.state).toHaveProperty('landmarks.0.id', 'dock');

    const verdicts = [];
    for (const text of Object.values(page.model.setup.body.examples).flatMap((each) => each.slice(1, 3))) {
      page.send({ type: 'submit', text });
      await until(() => expect(page.model.shown).toMatchObject({ command: { text, decision: {} } }));
      verdicts.push(page.model.shown?.command?.decision?.verdict);
    }
    expect(verdicts).toEqual(['confirm', 'refuse', 'confirm', 'refuse', 'confirm', 'refuse']);

    page.send({ type: 'switch', body: 'go2' });
    await until(() => expect(page.model.setup.name).toBe('go2'));
    await page.look();
    expect(page.model.facts.actors.map(({ actor }) => actor)).toContainEqual(['engine', 'driver', 'posture']);
    child.kill('SIGINT');
    expect(await once(child, 'exit')).toEqual([130, null]);
  });

  test('says that a port is taken, and does not hang', async () => {
    const { port } = new URL((await serveLift()).url);
    const { status, stderr } = spawnSync(process.execPath, [REINS, 'console', '--body', 'go2', '--port', port]);
    expect([status, String(stderr)]).toEqual([1, expect.stringContaining(`port ${port}: it is in use`)]);
  });
});

test("the example serves a host's own engine", async () => {
  const page = await visit((await startProgram(['--import', 'tsx', 'docs/examples/console.ts'])).url);
  await until(() => expect(page.model.shown).toMatchObject({ source: 'greeter', command: { text: 'wave' } }));
});
