// The half of wine.mjs that runs in Node for Windows, beside a copy of dist/.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { setTimeout as delay } from 'node:timers/promises';
import { desktop } from './dist/actors/bodies/desktop/index.js';
import { createEngine } from './dist/index.js';
import { desktopWindows } from './dist/services/drivers/windows.js';

const user = (...words) =>
  new Promise((resolve) => {
    const path = `/${encodeURIComponent(JSON.stringify(words.map(String)))}`;
    get({ host: '127.0.0.1', port: process.argv[2], path, agent: false }, (response) =>
      response.resume().on('end', resolve),
    );
  });

async function until(look) {
  for (const deadline = Date.now() + 20_000; Date.now() < deadline; await delay(20)) if (await look()) return;
  throw new Error(`Never came true: ${look}`);
}

let failures = 0;
async function check(title, body) {
  try {
    await body();
    await user('say', `ok    ${title}`);
  } catch (error) {
    failures += 1;
    await user('say', `FAIL  ${title}\n${error.stack}`);
  }
}

const driver = await desktopWindows();
const engine = createEngine({ body: desktop({ driver }), policy: { quietMs: 1_000 } });
const events = [];
engine.events$.subscribe((event) => events.push(event.type));
const windowOf = (name) => driver.state().windows.find(({ title }) => title.includes(name));
const textOf = (name) => windowOf(name).elements[0]?.value ?? '';
const enter = (name, x) =>
  user('search', '--onlyvisible', '--name', name, 'windowfocus', '--sync', 'mousemove', x, 250, 'click', 1).then(() =>
    delay(1_500),
  );

for (const [name, x] of [
  ['agent', 10],
  ['user', 560],
]) {
  writeFileSync(`${name}.txt`, '');
  spawn('notepad.exe', [`${name}.txt`], { stdio: 'ignore' }).unref();
  await until(() => windowOf(`${name}.txt`));
  await user('search', '--sync', '--onlyvisible', '--name', `${name}.txt`, 'windowsize', 500, 400, 'windowmove', x, 40);
}
await driver.connectWindow('agent.txt');

await check('the agent and the user type at once, and nothing mixes', async () => {
  await enter('user.txt', 800);
  const [outcome] = await Promise.all([
    engine.submit('type "Hello, 世界 😀 %PATH%"'),
    user('type', '--delay', 50, 'The user writes here'),
  ]);
  assert.equal(outcome.status, 'done', outcome.reply);
  assert.equal(textOf('agent.txt'), 'Hello, 世界 😀 %PATH%');
  assert.ok(!events.includes('paused'));
  const id = await driver.connectWindow('user.txt');
  await until(() => textOf('user.txt') === 'The user writes here').finally(() => driver.disconnectWindow(id));
});

await check('keys, clicks and the wheel are posted', async () => {
  const outcome = await engine.submit(
    'press Enter, type "next", press Backspace, scroll down, then click 3, 8, then type ">"',
  );
  assert.equal(outcome.status, 'done', outcome.reply);
  assert.equal(textOf('agent.txt'), '>Hello, 世界 😀 %PATH%\nnex');
});

await check('an unconnected window is refused', async () => {
  assert.equal((await engine.submit('type "x" in user.txt')).code, 'window_not_connected');
});

await check('a shortcut needs physical input, which is confirmed first and not taken for the user', async () => {
  await enter('agent.txt', 300);
  const asked = await engine.submit('press Ctrl+A, then press Backspace');
  assert.equal(asked.status, 'asked');
  events.length = 0;
  const outcome = await engine.answer(asked.question.id, true);
  assert.equal(outcome.status, 'done', outcome.reply);
  await until(() => textOf('agent.txt') === '');
  assert.ok(!events.includes('paused'));
});

await check("the user's input in the agent's window makes it yield, and finish exactly once", async () => {
  const text = 'The quick brown fox jumps over the lazy dog, and then it does so all over again.';
  const [before, sent] = [textOf('agent.txt'), driver.state().inputs];
  const outcome = engine.submit(`type "${text}"`);
  await until(() => driver.state().inputs > sent + 5);
  await user('key', 'Home');
  await until(() => events.includes('paused'));
  assert.equal((await outcome).status, 'done');
  assert.equal(textOf('agent.txt'), before + text);
});

for (const keys of [['ctrl+shift+p'], ['Escape', 'Escape', 'Escape']]) {
  await check(`${keys.join(' ')} in another window stops it in mid-word, and the overlay says so`, async () => {
    await enter('user.txt', 800);
    const sent = driver.state().inputs;
    const outcome = engine.submit(`type "${'x'.repeat(300)}"`);
    await until(() => driver.state().inputs > sent + 5);
    await user('key', ...keys);
    assert.equal((await outcome).status, 'stopped');
    const atStop = driver.state().inputs;
    await delay(1_000);
    assert.ok(engine.status().latched && atStop < sent + 300);
    assert.equal(driver.state().inputs, atStop);
    const { default: koffi } = await import('koffi');
    assert.ok(koffi.load('user32.dll').func('intptr FindWindowW(str16, str16)')('STATIC', ''));
    engine.reset();
  });
}

await check('a dialog of the connected window is connected too, and its buttons are read and clicked', async () => {
  await enter('agent.txt', 300);
  await user('key', 'ctrl+f');
  await until(() => windowOf('Find')?.connected);
  await delay(1_500);
  const outcome = await engine.submit('type "fox" into the Find What box, then click Cancel');
  assert.equal(outcome.status, 'done', outcome.reply);
  await until(() => !windowOf('Find'));
});

await engine.close();
process.exitCode = failures > 0 ? 1 : 0;
