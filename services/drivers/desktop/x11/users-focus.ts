import { setTimeout as delay } from 'node:timers/promises';
import type { Connection } from './connection.js';

const [SYNCHRONOUS, ASYNCHRONOUS] = [0, 1];
const REVERT_TO_POINTER_ROOT = 1;
/** How long a window manager is given to react. */
const MANAGER_MS = 80;

/**
 * Does something that a window manager may answer by moving the user's focus, and moves it back. Meanwhile the server
 * holds back the user's keys, so that they arrive a moment late and never in the wrong window.
 */
export async function keepingUsersFocus(x: Connection, act: () => Promise<void>): Promise<void> {
  const { focus } = await x.ask('GetInputFocus');
  await x.ask('GrabKeyboard', x.root, 0, 0, ASYNCHRONOUS, SYNCHRONOUS);
  try {
    await Promise.all([act(), delay(MANAGER_MS)]);
  } finally {
    x.tell('SetInputFocus', focus, REVERT_TO_POINTER_ROOT);
    x.tell('UngrabKeyboard', 0);
  }
}
