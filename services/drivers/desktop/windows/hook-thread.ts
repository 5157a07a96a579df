// Every key and click on the machine waits for these hooks, so they have a thread that does nothing else.
import { parentPort } from 'node:worker_threads';
import type { KeyPress } from '../hotkeys.js';
import { VIRTUAL_KEYS } from './keys.js';
import { loadWin32, MARKER, rootAt } from './win32.js';

export type HookNews = { thread: number } | { window: number; key?: KeyPress };

const HOOK = { keyboard: 13, mouse: 14 };
const KEY_DOWNS = new Set([0x100, 0x104]);
const BUTTON_DOWNS_AND_WHEELS = new Set([0x201, 0x204, 0x207, 0x20a, 0x20b, 0x20e]);
const KEY_P = 0x50;

const win32 = await loadWin32();
const { koffi } = win32;
const tell = (news: HookNews): void => parentPort?.postMessage(news);
const isDown = (key: number): boolean => win32.GetAsyncKeyState(key) < 0;

/** Gives whether to keep the key from the application. */
function hearKey(message: number, details: Buffer): boolean {
  if (!KEY_DOWNS.has(message) || details.readUInt32LE(16) === MARKER) return false;
  const code = details.readUInt32LE(0);
  const [control, shift] = [isDown(VIRTUAL_KEYS.Control), isDown(VIRTUAL_KEYS.Shift)];
  const key = code === KEY_P ? 'p' : code === VIRTUAL_KEYS.Escape ? 'Escape' : undefined;
  tell({ window: win32.GetForegroundWindow(), key: key && { key, control, shift } });
  return key === 'p' && control && shift;
}

function hearMouse(message: number, details: Buffer): boolean {
  if (!BUTTON_DOWNS_AND_WHEELS.has(message) || details.readUInt32LE(24) === MARKER) return false;
  tell({ window: rootAt(win32, { x: details.readInt32LE(0), y: details.readInt32LE(4) }) });
  return false;
}

const procedure = koffi.pointer(koffi.proto('intptr', ['int', 'uintptr', 'void *']));

function install(kind: number, bytes: number, hear: typeof hearKey): number {
  const callback = koffi.register((code: number, message: number, details: bigint) => {
    const keep = code >= 0 && hear(message, Buffer.from(koffi.decode(details, 'uint8', bytes)));
    return keep ? 1 : win32.CallNextHookEx(0, code, message, details);
  }, procedure);
  const hook = win32.SetWindowsHookExW(kind, callback, win32.GetModuleHandleW(null), 0);
  if (!hook) throw new Error("Windows would not let the user's input be watched");
  return hook;
}

const hooks = [install(HOOK.keyboard, 24, hearKey), install(HOOK.mouse, 32, hearMouse)];
const message = Buffer.alloc(48);
// Looking makes the thread's queue, to which the order to quit is posted.
win32.PeekMessageW(message, 0, 0, 0, 0);
tell({ thread: win32.GetCurrentThreadId() });
while (win32.GetMessageW(message, 0, 0, 0) > 0) win32.DispatchMessageW(message);
for (const hook of hooks) win32.UnhookWindowsHookEx(hook);
