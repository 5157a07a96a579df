import { describe, expect, test } from 'vitest';
import { scratchFile } from '../../cli/reins.js';
import { recordedRun, serveLift } from '../../console/rig.js';
import { BROWSERS } from './launch.js';
import { cliConsole, eventually, liftConsole, openTab, type Tab } from './tab.js';

const raise = (distance_cm: number) => ({ action: 'raise', params: { distance_cm } });

/** The words in Latin letters that can be seen or heard, but for code. */
const latinWordsIn = ({ page }: Tab) =>
  page.evaluate(() => {
    const shown = [...document.querySelectorAll('body *:not(code, kbd)')].filter((each) => each.checkVisibility());
    const texts = shown.flatMap((element) => [
      ...[...element.childNodes].map((node) =>
        node instanceof Text && !element.closest('#languages') ? node.data : '',
      ),
      ...['aria-label', 'title', 'placeholder'].map((name) => element.getAttribute(name) ?? ''),
    ]);
    return [...new Set([document.title, ...texts].join(' ').match(/[a-z]{3,}/gi))].sort();
  });

describe.each(BROWSERS)('in %s', (browser) => {
  test("the whole page is in the browser's language at first, and a choice outlives a reload", async () => {
    const { tab } = await cliConsole(browser, ['console'], { languages: ['fr', 'ja-JP', 'en'] });
    for (const [language, next] of [
      ['ja', 'zh'],
      ['zh', 'en'],
    ]) {
      await tab.attribute('html', 'lang').toBe(language);
      await tab.text('.place').toContain(language === 'ja' ? '事務所' : '办公室');
      const [places, examples] = [(await tab.read('.place')).split('\n'), await tab.read('#examples')];
      expect(places.filter((name) => examples.includes(name))).toHaveLength(3);
      await tab.click('#examples :nth-child(2)');
      await tab.text('.steps').toContain(language === 'ja' ? '前' : '前进');
      expect(await latinWordsIn(tab)).toEqual(['CARGO', 'Reins']);
      await tab.say('停止');
      await tab.attribute('#log li:last-child .said', 'lang').toBe(language);
      await tab.click(`#languages [value=${next}]`);
      await tab.page.reload();
      await tab.click('#restart button');
      await tab.text('#log').toBe('');
    }
    await tab.text('#status').toBe('Ready');
  });

  test('a refused command keeps its own tiers, rule and path, whatever runs beside or after it', async () => {
    const { tab, driver } = await liftConsole(browser);
    await tab.say('raise 20 cm');
    await tab.say('raise 500 cm');
    await tab.text('.steps li').toMatch(/raise 20 cm.*25%/);
    await tab.text('.tiers .badge').toBe('passed\npassed\npassed');
    driver.finish();
    await tab.say('raise 30 cm');
    await tab.text('.reply .badge').toBe('done\nrefused\nrunning');
    await tab.click('.said', '500');
    await tab.text('.tiers .badge').toBe('refuses\nnot reached\nnot reached');
    const rule = await tab.read('.tiers code');
    await tab.click('#findings .link');
    await tab.text('#moment').toBe(`The path of “raise 500 cm” · refused at Form, by the rule ${rule}`);
    await tab.text('.leaf.taken .name').toBe('syntax\nverdict');
    expect(await tab.read('#sequence li')).not.toContain('PERFORM');
    await tab.click('#sequence button', 'FINDINGS');
    await tab.text('#moment').toContain('safety: syntax → verdict');

    await tab.click('#live');
    // The tree moves under the pointer until the running command's path and the last chart have come.
    await tab.text('#sequence').toContain('PERFORM');
    await tab.aim('#actors [value=brake]');
    await tab.click('#actors [value=sequence]');
    await tab.text('.leaf.active .name').toBe('performing');
    await tab.text('#actors li:has(> [value=command]) [value=sequence]').toContain('performing');
    await tab.click('#actors [value=brake]');
    await tab.text('#pictures').toContain('RELEASE [isLevel]');
  });

  test('a chart has a legend, and is zoomed, panned and fitted', async () => {
    const { tab } = await liftConsole(browser);
    await tab.press('Charts');
    await tab.text('#legend').toContain('Active');
    const [first, pane] = [(await tab.box('#pictures svg'))!, (await tab.box('#pictures'))!];
    await tab.click('#zoom button', '+');
    const zoomed = (await tab.box('#pictures svg'))!;
    expect(zoomed.width / first.width).toBeCloseTo(1.25);
    const [x, y] = await tab.aim('#pictures');
    await tab.page.mouse.move(x, y);
    await tab.page.mouse.down();
    await tab.page.mouse.move(x + 60, y);
    await tab.page.mouse.up();
    await eventually(async () => Math.round((await tab.box('#pictures svg'))!.x - zoomed.x)).toBe(60);
    await tab.click('#zoom button', 'Fit');
    expect((await tab.box('#pictures svg'))!.width).toBeLessThan(pane.width);
  });

  test('a plan is shown as its tree, with the running branch and round marked', async () => {
    const { tab, engine, driver } = await liftConsole(browser);
    void engine.submit({
      steps: [{ repeat: 2, steps: [{ if: { condition: 'high' }, steps: [raise(2)], else: [raise(3)] }] }],
    });
    const running = '.tree [data-status=running] > div';
    await tab.text(running).toBe('Repeat 2 timesround 1 of 2\nOtherwiserunning\nraise 3 cm');
    driver.known.height_cm = 60;
    driver.finish();
    await tab.text(running).toBe('Repeat 2 timesround 2 of 2\nIf it is highrunning\nraise 2 cm');
  });

  test('a routine that is taught is offered, and runs', async () => {
    const { tab, driver } = await liftConsole(browser);
    await tab.say('when I say hoist, raise 5 cm');
    await tab.text('#routines').toContain('hoist');
    expect(await tab.isInView('#routines :last-child')).toBe(true);
    await tab.click('#routines button', 'hoist');
    await eventually(() => driver.sent).toEqual(['raise']);
  });

  test('a replay has a timeline to scrub, and says what differs and what was not kept', async () => {
    const { tab, output } = await cliConsole(browser, ['replay', await recordedRun(), '--console']);
    await tab.click('#play', 'Pause');
    await tab.text('#survey .badge').toBe('Differs from the record: 1 of 4\nNot kept whole, so not checked: 1');
    await tab.click('#marks .stop');
    await tab.text('#alarm').toContain('Emergency stop');
    await tab.text('.differs').toMatch(/Recorded.*risk none.*Now.*risk (?!none)/);
    await tab.text('li:has(.redacted) .badge').toBe('refused');
    expect(await tab.seriousFindings()).toEqual([]);

    await tab.click('#marks .question');
    await tab.text('#question').toContain('10 s left');
    await tab.text('.said').toBe('move forward 50 cm\nin 5 seconds, turn left 90 degrees');
    const { x, y, height } = (await tab.box('#position'))!;
    await tab.page.mouse.click(x + 2, y + height / 2);
    await tab.text('#elapsed').toMatch(/^0:00 \/ 6:\d\d$/);
    await tab.text('#log').toBe('');
    await tab.click('#speeds button', '16×');
    await tab.click('#play', 'Play');
    await tab.text('.reply .badge').toBe('done\ndone\nrefused\nrefused');
    await eventually(output).toMatch(/move forward 50 cm.*DIFFERS.*1 decision/s);
  });

  test('each simulator is drawn as it acts, and keeps its own latch and conversation', async () => {
    const { tab } = await cliConsole(browser, ['console']);
    await tab.say('go forward 7 m');
    await tab.text('.reply .badge').toBe('refused');
    await tab.attribute('polyline.planned', 'points').toBe('');
    await tab.say('go to the loading dock');
    await tab.attribute('polyline.planned', 'points').toMatch(/( \S+){3}/);
    await tab.page.keyboard.press('Escape');
    await tab.attribute('polyline.planned', 'points').toBe('');

    await tab.press('Go2');
    await tab.text('#status').toBe('Ready');
    await tab.say('sit');
    await tab.attribute('.dog', 'data-led').toBe('running');
    expect(await tab.seriousFindings()).toEqual([]);

    await tab.press('Desktop');
    await tab.text('#stage').toContain('Subject');
    await tab.say('click Save draft');
    await tab.text('.element.clicked').toBe('Save draft');
    await tab.say('type "这一段文字比输入框的宽度更长，所以它必须换到第二行才能完整地显示出来" into Message');
    await tab.text('.element.filled').toContain('显示出来');
    const [words, field] = [(await tab.box('.element.filled span'))!, (await tab.box('.element.filled'))!];
    expect([words.right < field.right, words.height > field.height / 5]).toEqual([true, true]);
    expect(await tab.seriousFindings()).toEqual([]);

    await tab.press('Cart');
    await tab.text('#status').toBe('Emergency stop is on');
    await tab.text('.said').toBe('go forward 7 m\ngo to the loading dock');
    await tab.press('Start over');
    await tab.text('#notice').toContain('Press Reset first');
  });

  test('CARGO shows its goal, a hint and its ending, and starts over', async () => {
    const state = { jack_position: [0, 0, 21], jack_area: 'dock', danger_zones: [] };
    const file = scratchFile('near-the-end.json', JSON.stringify(state));
    const { tab } = await cliConsole(browser, ['console', '--body', 'cargo', '--state', file]);
    await tab.text('#goal p').toMatch(/^Goal.*escape pod/);
    await tab.click('#goal summary');
    await tab.text('#goal details[open]').toContain('crew member');
    expect(await tab.seriousFindings()).toEqual([]);
    await tab.say('launch the escape pod');
    await tab.text('#goal').toContain('You win');
    await tab.press('Start over');
    await tab.text('#goal p').toMatch(/^Goal/);
  });

  test('the box has the focus, the newest line is in view, and a phone shows all that matters at once', async () => {
    const { tab, engine, driver } = await liftConsole(browser);
    expect(await tab.page.evaluate('document.activeElement.id')).toBe('command');
    for (let count = 0; count < 20; count++) await engine.submit('what are you doing');
    await engine.submit(`label "${'x'.repeat(300)}"`);
    await tab.aim('#question .primary');
    expect(await tab.isInView('#log li:last-child .reply')).toBe(true);
    for (const [width, height] of [
      [340, 640],
      [568, 320],
      [844, 390],
      [768, 1024],
    ] as const) {
      await tab.page.setViewport({ width, height });
      for (const part of [
        '#emergency',
        '[data-control=stop]',
        '[data-control=reset]',
        '#command',
        '#question-asked',
        '#question .primary',
        '#stage',
      ])
        await eventually(async () => [width, part, await tab.isInView(part)]).toEqual([width, part, true]);
      expect((await tab.box('#stage'))!.height).toBeGreaterThan(150);
    }
    await tab.click('#emergency');
    await eventually(() => driver.halts).toHaveLength(1);
  });

  test('axe-core finds nothing serious in a question, a refusal, the charts or an alarm', async () => {
    const { tab, engine } = await liftConsole(browser, { languages: ['zh'] });
    await engine.submit({ steps: [raise(500)] });
    await engine.agent('planner').submit({ steps: [{ repeat: 2, steps: [{ action: 'release' }] }] });
    await tab.aim('#question .primary');
    await tab.text('.tree').toContain('重复');
    expect(await tab.seriousFindings()).toEqual([]);
    await tab.click('#panes [value=charts]');
    await tab.text('#sequence').toContain('ASKED');
    engine.emergencyStop();
    await eventually(() => tab.box('#question')).toBeNull();
    expect(await tab.seriousFindings()).toEqual([]);
    await tab.page.setViewport({ width: 375, height: 667 });
    if (browser === 'Chromium') await tab.page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value: 'dark' }]);
    await tab.click('#panes [value=checks]');
    await eventually(() => tab.box('#checks')).not.toBeNull();
    expect(await tab.seriousFindings()).toEqual([]);
  });
});

test('the status fits in the header at every width, and moves no button', async () => {
  const { tab, engine } = await liftConsole('Chromium');
  engine.stop();
  await tab.text('#status').toContain('agents on hold');
  for (const width of [360, 768, 920, 1100, 1280]) {
    await tab.page.setViewport({ width, height: 800 });
    const [status, emergency] = [(await tab.box('#status'))!, (await tab.box('#emergency'))!];
    // The button has a margin of 7 px or more.
    const fitsItsRow = status.height <= emergency.height + 14;
    expect([width, status.width > 80, fitsItsRow]).toEqual([width, true, true]);
  }
});

test('after 10,000 commands, both browsers hold no more than after 200, and still command and stop', async () => {
  const { engine, driver, url } = await serveLift({ simulated: true });
  const tabs = await Promise.all(BROWSERS.map((browser) => openTab(browser, url)));
  // Mostly what the engine answers soonest, since it is the page that is on trial. The last of each round runs.
  const round = [...Array(5).fill("don't raise 5 cm"), 'what is left', { steps: [raise(500)] }, { steps: [raise(5)] }];
  let given = 0;
  async function sizesAfter(count: number): Promise<unknown[]> {
    const finishing = engine.on('progress', () => driver.finish());
    while (given < count) await engine.submit(round[given++ % round.length]);
    finishing();
    for (const tab of tabs) await tab.text('#opening').toContain((count - 100).toLocaleString('en'));
    for (const tab of tabs) await tab.text('.steps li').toContain('done');
    return Promise.all(tabs.map(({ page }) => page.evaluate('document.querySelectorAll("*").length')));
  }
  expect(await sizesAfter(200)).toEqual(await sizesAfter(10_000));
  for (const [index, tab] of tabs.entries()) {
    await tab.say('raise 20 cm');
    await tab.text('.steps li').toMatch(/raise 20 cm.*25%/);
    await tab.press('Stop');
    await eventually(() => driver.halts).toHaveLength(index + 1);
    // A command from a page that has not yet seen the stop would be turned away.
    for (const each of tabs) await each.text('.steps li').toMatch(/raise 20 cm.*stopped/);
  }
}, 300_000);
