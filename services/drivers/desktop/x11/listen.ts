import type { Watcher } from '../screen.js';
import { ALL_MASTERS, ASYNCHRONOUS, type Connection, type XEvent } from './connection.js';
import type { Keymap } from './keymap.js';
import { frameOf, idOf, type Toplevel, unlessGone } from './toplevels.js';

const POINTER_ROOT = 1;
const MASK = { shift: 1, capsLock: 2, control: 4, numLock: 16 };

interface Listening {
  x: Connection;
  isAgents: (deviceId: number) => boolean;
  keymap: Keymap;
  watcher: Watcher;
  toplevels: () => readonly Toplevel[];
}

/** Raw events name their device and take nothing from the applications, so Escape still reaches them. */
export async function listen({ x, isAgents, keymap, watcher, toplevels }: Listening): Promise<void> {
  const down = new Set<number>();
  const isDown = (key: string): boolean => [...down].some((keycode) => keymap.is(keycode, key));

  const underPointer = async (): Promise<number> => (await x.ask('QueryPointer', x.root)).child;
  async function underKeyboard(): Promise<number> {
    const { focus } = await x.ask('GetInputFocus');
    return focus === POINTER_ROOT || focus === x.root ? underPointer() : frameOf(x, focus);
  }
  async function reportInput(layer: Promise<number>): Promise<void> {
    const found = await unlessGone(layer);
    const window = toplevels().find(({ frame }) => frame === found);
    if (window) watcher.input(idOf(window.id));
  }

  async function hear({ name, deviceId, detail, wid }: XEvent): Promise<void> {
    if (name === 'MappingNotify') return keymap.read();
    if (name === 'DestroyNotify') return watcher.closed(idOf(wid));
    if (isAgents(deviceId)) return;
    if (name === 'XIRawKeyRelease') down.delete(detail);
    if (name === 'XIRawButtonPress' || name === 'XIRawTouchBegin') return reportInput(underPointer());
    if (name !== 'XIRawKeyPress') return;
    down.add(detail);
    const key = ['Escape', 'p'].find((one) => keymap.is(detail, one));
    if (key) watcher.key({ key, control: isDown('Control'), shift: isDown('Shift') });
    return reportInput(underKeyboard());
  }

  x.display.client.on('event', (event) => void hear(event).catch((error: unknown) => watcher.lost(error)));
  const xinput = await x.extension('xinput');
  xinput.XISelectEvents(x.root, {
    deviceId: ALL_MASTERS,
    mask: ['RawKeyPress', 'RawKeyRelease', 'RawButtonPress', 'RawTouchBegin'],
  });

  // The grab only keeps the hotkey from opening a print dialog. If another program holds it, raw events still tell.
  const p = keymap.keycodeOf('p');
  for (const locks of p === undefined ? [] : [0, MASK.capsLock, MASK.numLock, MASK.capsLock | MASK.numLock]) {
    x.tell('GrabKey', x.root, 0, MASK.control | MASK.shift | locks, p, ASYNCHRONOUS, ASYNCHRONOUS);
  }
  await x.sync();
}
