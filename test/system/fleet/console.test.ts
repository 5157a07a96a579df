import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { REINS, startProgram } from '../../console/rig.js';
import { visit } from '../../console/visit.js';
import { reins } from '../../cli/reins.js';
import { never } from '../../engine/hoist.js';
import { eventually, openTab, type TabOptions } from '../console/tab.js';
import { rig } from './rig.js';

async function show(url: string, options?: TabOptions) {
  // A console for one body would be waited for, and this one opens on none.
  const tab = await openTab('Chromium', 'about:blank', options);
  await tab.page.goto(url);
  return tab;
}

async function twoBodies(context, options?: TabOptions, serverFlags?: string[]) {
  const the = rig(context);
  const { url } = await the.server(serverFlags);
  const [h1, h2] = await Promise.all([the.body(url, 'h1'), the.body(url, 'h2')]);
  const served = await startProgram([REINS, 'console', '--fleet', url, '--as', 'ada']);
  const tab = await show(served.url, options);
  await tab.text('#fleet-bar h2 small').toContain('2');
  return { the, url, h1, h2, tab, fleet: await the.caller(url) };
}

test('the stop for all says who has and has not confirmed, and all can be reset and resumed', async (context) => {
  const { the, url, h1, h2, tab, fleet } = await twoBodies(context);
  const [gone] = await Promise.all([the.body(url, 'gone'), the.body(url, 'stuck', { driver: { halt: never } })]);
  await gone.member.close();
  fleet.body('h1').submit('shake');
  await tab.text('.cards button').toMatch(/gone.*Offline.*h1.*Working.*for dispatcher.*h2.*Ready.*stuck/s);
  const card = await tab.box('.cards button');

  await tab.page.keyboard.press('Escape');
  await tab
    .text('#fleet-report')
    .toBe('2 of 4 confirmed the stop. NOT confirmed, and may still be moving: gone, stuck');
  await tab.text('.cards [value=h1]').toMatch(/Emergency stop is on.*Stop confirmed/);
  await tab.text('.cards [value=stuck]').toContain('Stop NOT confirmed');
  expect(h1.driver).toMatchObject({ calls: ['perform', 'halt'], halts: [{ emergency: true }] });
  expect(await tab.box('.cards button')).toEqual(card);
  expect(await tab.seriousFindings()).toEqual([]);

  await tab.click('#fleet-bar button', 'Reset all');
  await eventually(() => h2.engine.status().latched).toBe(false);
  await tab.click('#fleet-bar button', 'Resume all');
  await eventually(() => h2.events.map(({ type, by }) => `${type} ${by}`)).toEqual([
    'stopped ada',
    'reset ada',
    'resumed ada',
  ]);
  expect((await the.body(url, 'gone')).engine.status().latched).toBe(false);
});

test("all bodies' questions are in one list, where no button moves and a second press does nothing", async (context) => {
  const { h1, h2, tab, fleet } = await twoBodies(context, { languages: ['zh'] });
  await fleet.body('h2').submit('松开刹车');
  await tab.text('#fleet-questions li').toMatch(/h2.*高风险.*来自 dispatcher.*剩 \d+ 秒.*松开刹车/s);
  const approve = await tab.aim('#fleet-questions button', '批准');
  await h1.engine.submit('announce "<b>hello</b>", then unwind');
  await tab.text('#fleet-questions li:nth-child(2)').toContain('<b>hello</b>');
  const second = await tab.box('#fleet-questions li:nth-child(2) button');
  expect(await tab.aim('#fleet-questions button', '批准')).toEqual(approve);

  await tab.page.mouse.click(...approve, { count: 2 });
  await tab.attribute('#fleet-questions li', 'data-state').toBe('free');
  await tab.page.mouse.click(...approve);
  expect(await tab.box('#fleet-questions li:nth-child(2) button')).toEqual(second);
  expect(await tab.seriousFindings()).toEqual([]);
  expect([h1.driver.sent, h2.driver.sent]).toEqual([[], ['release']]);
  expect(h2.events.filter(({ type }) => type === 'answered')).toMatchObject([{ by: 'ada' }]);
});

test("a card leads to the body's own view, and closing the page halts what was started there", async (context) => {
  const { h1, h2, tab } = await twoBodies(context, { languages: ['ja'], viewport: { width: 390, height: 760 } });
  await tab.click('.cards [value=h2]');
  await tab.text('#stage').toContain('height');
  await tab.say('10センチ上げて');
  await tab.text('#log').toContain('実行中');
  await tab.press('停止');
  await tab.text('#fleet-report').toBe('1 台中 1 台の停止を確認しました。');
  expect([h1.driver.calls, h2.driver.calls]).toEqual([[], ['perform', 'halt']]);
  for (const part of ['#fleet-bar .danger', '#emergency', '#command']) expect(await tab.isInView(part)).toBe(true);

  await h2.member.close();
  await tab.text('#fleet-bar h2').toContain('オフライン');
  await tab.say('5センチ上げて');
  await tab.text('#notice').toContain('h2に接続できませんでした');

  await tab.click('#fleet-bar button', 'フリート');
  await tab.click('.cards [value=h1]');
  await tab.text('#fleet-bar h2').toContain('h1');
  await tab.say('shake');
  await eventually(() => h1.driver.sent).toEqual(['shake']);
  await tab.page.close();
  await eventually(() => h1.driver.halts).toMatchObject([{ reason: 'withdrawn' }]);
});

test("a Reset all that was on its way does not undo another page's emergency stop", async (context) => {
  const the = rig(context);
  const { url } = await the.server();
  const { engine } = await the.body(url, 'h1');
  const served = await startProgram([REINS, 'console', '--fleet', url]);
  const [slow, other] = [await visit(served.url), await visit(served.url)];
  const give = (data: object, seen = slow.stamp) => slow.send({ type: 'extension', name: 'fleet', data, seen });
  const seen = slow.stamp;
  other.send({ type: 'control', control: 'emergencyStop' });
  await eventually(() => slow.extended.at(-1)?.report?.stopped).toEqual(['h1']);
  give({ type: 'resetAll' }, seen);
  // This goes to the body after it, and is reported.
  give({ type: 'answer', name: 'h1', questionId: 'none', answer: false });
  await eventually(() => slow.extended.at(-1).report).toEqual({ kind: 'failed', names: ['h1'] });
  expect(engine.status().latched).toBe(true);
  give({ type: 'resetAll' });
  await eventually(() => engine.status().latched).toBe(false);
});

test('an emergency stop that the server cannot store says so', async (context) => {
  const { tab } = await twoBodies(context, {}, []);
  await tab.page.keyboard.press('Escape');
  await tab.text('#fleet-report').toMatch(/^2 of 2 confirmed the stop. The stop was not stored/);
});

test('the demo has a server, bodies and a console, and the commands that it suggests work', async () => {
  const demo = await startProgram(['dist/services/cli/fleet/demo.js']);
  // A kill would leave its server running.
  const exited = once(demo.child, 'exit');
  onTestFinished(async () => {
    demo.child.kill('SIGINT');
    await exited;
  });
  const tab = await show(demo.url);
  await tab.text('#fleet-bar h2').toContain('4 of 4 online');
  const [, url, name, text] = /reins fleet (\S+) say (cart-2) "(.*)"/.exec(demo.output())!;
  const said = reins(['fleet', url, 'say', name, text]);
  // The question is long, and must not push its buttons out of its card.
  await tab.aim('#fleet-questions button', 'Decline');
  const [card, choices] = [await tab.box('#fleet-questions li'), await tab.box('#fleet-questions .choices')];
  expect(choices!.bottom).toBeLessThan(card!.bottom);
  await tab.click('#fleet-questions button', 'Decline');
  expect((await said).stdout).toMatch(/^asked .*\ndeclined /s);

  await tab.click('.cards [value=cart-1]');
  await tab.text('#fleet-bar h2').toContain('cart-1');
  await tab.say('turn left 10 degrees');
  await tab.text('#plan').toContain('turn left 10 degrees');
});
