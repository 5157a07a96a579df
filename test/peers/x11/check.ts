// Times the emergency hotkey on an X server of its own, until the driver's `halt`. It is not part of CI, and needs
// the Debian packages of the desktop's system tests:
//   npx tsx test/peers/x11/check.ts
import assert from 'node:assert/strict';
import { loadavg } from 'node:os';
import { setTimeout as delay } from 'node:timers/promises';
import { desktop } from '../../../actors/bodies/desktop/index.js';
import { createEngine } from '../../../index.js';
import { Connection } from '../../../services/drivers/desktop/x11/connection.js';
import { desktopX11 } from '../../../services/drivers/x11.js';
import { median } from '../../bench/contest.js';
import { startDisplay, until } from '../../system/desktop/display.js';

const PRESSES = 30;
const [KEY_PRESS, KEY_RELEASE] = [2, 3];
/** The keysyms of Control, Shift and P. */
const HOTKEY = [0xffe3, 0xffe1, 0x70];
/** It does not divide the 500 ms between the driver's looks at the windows, so some presses land in one. */
const GAP_MS = 230;

async function timePresses(display: string): Promise<number[]> {
  const user = await Connection.open(display);
  const [xtest, mapping] = [await user.extension('xtest'), await user.keyboardMapping()];
  const keys = HOTKEY.map((keysym) => user.display.min_keycode + mapping.findIndex(([first]) => first === keysym));

  const driver = await desktopX11({ display, windows: ['Compose'] });
  const halt = driver.halt.bind(driver);
  let haltedAt: number | undefined;
  driver.halt = () => {
    haltedAt ??= performance.now();
    return halt();
  };
  const engine = createEngine({ body: desktop({ driver }) });

  const delays: number[] = [];
  try {
    while (delays.length < PRESSES) {
      await delay(GAP_MS);
      assert(!engine.status().latched);
      haltedAt = undefined;
      const pressedAt = performance.now();
      for (const key of keys) xtest.FakeInput(KEY_PRESS, key, 0, user.root, 0, 0);
      for (const key of keys.toReversed()) xtest.FakeInput(KEY_RELEASE, key, 0, user.root, 0, 0);
      delays.push((await until(() => haltedAt)) - pressedAt);
      await until(() => engine.status().latched);
      engine.reset();
    }
    return delays;
  } finally {
    await engine.close();
    await user.close();
  }
}

const display = await startDisplay();
try {
  process.env.AT_SPI_BUS_ADDRESS = '';
  await display.dialog('Compose', 20, 20);
  const delays = await timePresses(display.name);
  const [first, middle, most] = [delays[0], median(delays), Math.max(...delays)].map((ms) => ms.toFixed(1));
  console.log(`${PRESSES} presses: median ${middle} ms, at most ${most}, the first ${first}. Load ${loadavg()[0]}`);
} finally {
  await display.stop();
}
