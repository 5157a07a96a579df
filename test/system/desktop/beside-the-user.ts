import { setTimeout as delay } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { desktop } from '../../../actors/bodies/desktop/index.js';
import { checkDriver } from '../../../actors/testing/index.js';
import { createEngine } from '../../../index.js';
import type { DesktopDriver } from '../../../services/drivers/desktop/driver.js';
import { type Display, eventually, until } from './display.js';

const idOf = (driver: DesktopDriver, name: string) =>
  driver
    .state()
    .windows.flatMap(({ elements }) => elements)
    .find((element) => element.name === name)!.id;

const LONG_TEXT = 'The quick brown fox, 敏捷的狐狸, jumps over the lazy dog.';

export function engineOn(driver: DesktopDriver, quietMs = 600) {
  const engine = createEngine({ body: desktop({ driver }), policy: { quietMs } });
  const events: any[] = [];
  engine.events$.subscribe((event) => events.push(event));
  onTestFinished(() => engine.close());
  return { engine, events, seen: (type: string) => events.filter((event) => event.type === type) };
}

/** A connected form with Subject, Note, Password, Save and Delete, and an unconnected window called Diary. */
interface Stage {
  display: Display;
  driver: DesktopDriver;
  text(field: string): Promise<string> | string;
  clicks(): Promise<string[]> | string[];
  escapes(): Promise<number> | number;
  /** Gives the user's keyboard to the form. */
  enter(): Promise<unknown>;
  coverSave(): Promise<unknown>;
  /** A terminal of the user's. */
  elsewhere: { id: string; text(): string };
}

/** What every driver promises, tried on real applications, with xdotool as the user. */
export function worksBesideTheUser(setStage: () => Promise<Stage>): void {
  async function begin(quietMs?: number) {
    const stage = await setStage();
    const typedSome = () => until(async () => (await stage.text('Note')).length >= 5);
    return { ...stage, ...engineOn(stage.driver, quietMs), typedSome };
  }

  test('the agent and the user type at once, nothing mixes, and the user keeps pointer and focus', async () => {
    const { display, engine, seen, text, clicks, elsewhere } = await begin();
    const usersText = 'Meanwhile The User Writes A Letter Of Their Own, With Capitals.';
    await display.xdotool('windowactivate', '--sync', elsewhere.id, 'mousemove', '--window', elsewhere.id, 40, 40);
    const [pointer, before] = [await display.xdotool('getmouselocation'), elsewhere.text()];

    const [outcome] = await Promise.all([
      engine.submit('type "Hello, 世界 $(id) `x`" into Note, then click Save'),
      display.xdotool('type', '--delay', 60, usersText),
    ]);

    expect(outcome.status).toBe('done');
    await eventually(() => text('Note')).toBe('Hello, 世界 $(id) `x`');
    await eventually(clicks).toEqual(['Save']);
    await eventually(elsewhere.text).toBe(before + usersText);
    expect(await display.xdotool('getmouselocation')).toBe(pointer);
    expect(await display.xdotool('getwindowfocus')).toBe(elsewhere.id);
    expect(await display.xdotool('getactivewindow')).toBe(elsewhere.id);
    expect(seen('paused')).toEqual([]);
  });

  test("the user's input in the agent's window makes it yield, and then finish the text exactly once", async () => {
    const { display, engine, seen, text, enter, typedSome } = await begin(3_000);
    await enter();
    const outcome = engine.submit(`type "${LONG_TEXT}" into Note`);
    await typedSome();
    await display.xdotool('key', 'Control_L');
    await until(() => seen('paused').length > 0);
    // The rest belongs at the end of Note, wherever the user leaves the caret.
    await display.xdotool('key', 'Home', 'shift+Tab');
    const whilePaused = await text('Note');

    expect(whilePaused.length).toBeLessThan(LONG_TEXT.length);
    expect((await outcome).status).toBe('done');
    await eventually(() => text('Note')).toBe(LONG_TEXT);
    expect(await text('Subject')).toBe('');
    expect(seen('resumed').at(-1)).toMatchObject({ reason: 'quiet' });
  });

  test.each([
    ['Ctrl+Shift+P', ['ctrl+shift+p'], 0],
    ['Escape three times', ['Escape', 'Escape', 'Escape'], 3],
  ])('%s stops it in mid-word, and latches', async (_name, keys, heardEscapes) => {
    const { display, engine, text, escapes, enter, typedSome } = await begin();
    await enter();
    const outcome = engine.submit(`type "${'x'.repeat(400)}" into Note`);
    await typedSome();
    await display.xdotool('key', ...keys);

    expect((await outcome).status).toBe('stopped');
    await eventually(escapes).toBe(heardEscapes);
    await delay(200);
    const atStop = await text('Note');
    expect(atStop).toMatch(/^x{5,399}$/);
    expect((await engine.submit('type "more" into Note')).status).toBe('refused');
    await delay(800);
    expect(await text('Note')).toBe(atStop);
  });

  test('Delete asks, a stop voids the question, and only a yes clicks', async () => {
    const { engine, clicks } = await begin();
    const voided = await engine.submit('click Delete');
    expect(voided.status).toBe('asked');
    engine.stop();
    expect((await engine.answer(voided.question!.id, true)).status).toBe('refused');

    const asked = await engine.submit('press Enter on the Delete button');
    expect(await clicks()).toEqual([]);
    expect((await engine.answer(asked.question!.id, true)).status).toBe('done');
    await eventually(clicks).toEqual(['Delete']);
  });

  test('a password field, an unconnected window and a covered target are refused', async () => {
    const { engine, driver, events, text, clicks, coverSave } = await begin();
    expect(await engine.submit('type "hunter2" into Password')).toMatchObject({
      status: 'refused',
      decision: { risk: 'critical' },
    });
    expect(await engine.submit('type "hello" in Diary')).toMatchObject({
      status: 'refused',
      code: 'window_not_connected',
    });
    await coverSave();
    await until(async () => (await engine.decide('click Save')).verdict === 'refuse');
    expect(await engine.submit('click Save')).toMatchObject({ status: 'refused', code: 'target_covered' });

    expect(driver.state().inputs).toBe(0);
    expect([await text('Password'), await clicks()]).toEqual(['', []]);
    expect(JSON.stringify(events)).not.toContain('hunter2');
  });

  test('it passes checkDriver', async () => {
    const { driver } = await setStage();
    const step = { action: 'type', target: idOf(driver, 'Note'), params: { text: 'twelve chars' } } as const;
    expect(await checkDriver(driver, { step, position: ({ inputs }) => inputs })).toContain(
      'stays where it was halted',
    );
  });

  test('a target that was covered after the last look gets no click', async () => {
    const { driver, clicks, coverSave } = await setStage();
    onTestFinished(() => driver.close());
    await coverSave();
    const click = driver.perform(
      { action: 'click', target: idOf(driver, 'Save'), params: {} },
      { signal: new AbortController().signal, progress() {} },
    );
    await expect(click).rejects.toMatchObject({ code: 'target_covered' });
    expect(await clicks()).toEqual([]);
  });
}
