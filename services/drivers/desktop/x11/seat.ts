import { randomUUID } from 'node:crypto';
import type { Point } from '../../../../guards/desktop/state.js';
import { ALL_MASTERS, Connection, type Extensions } from './connection.js';

const XI = { changeHierarchy: 43, setClientPointer: 44 };
const FAKE = { keyPress: 2, keyRelease: 3, buttonPress: 4, buttonRelease: 5, motion: 6 };
const OURS = /^(reins-[0-9a-f]{8}) pointer$/;

const words = (...values: number[]): Buffer => Buffer.from(Uint32Array.from(values).buffer);
const halves = (...values: number[]): Buffer => Buffer.from(Uint16Array.from(values).buffer);

function addMaster(name: string, core: boolean): Buffer {
  const padded = Buffer.alloc(Math.ceil(name.length / 4) * 4);
  padded.write(name);
  const [type, enable] = [1, 1];
  return Buffer.concat([halves(type, 2 + padded.length / 4, name.length), Buffer.of(Number(core), enable), padded]);
}

function removeMaster(pointer: number): Buffer {
  const [type, floatSlaves] = [2, 2];
  return halves(type, 3, pointer, floatSlaves, 0, 0);
}

type XInput = Extensions['xinput'];

const masters = (x: Connection, xinput: XInput): Promise<{ deviceId: number; name: string }[]> =>
  x.answer((reply) => xinput.XIQueryDevice(ALL_MASTERS, reply));

const change = (x: Connection, xinput: XInput, one: Buffer): void =>
  x.tellRaw(xinput.majorOpcode, XI.changeHierarchy, Buffer.concat([words(1), one]));

/** Devices outlive a process that is killed, but a selection does not: a pair whose selection has no owner is stale. */
export async function removeStaleSeats(x: Connection): Promise<void> {
  const xinput = await x.extension('xinput');
  for (const { deviceId, name } of await masters(x, xinput)) {
    const selection = OURS.exec(name)?.[1];
    if (selection && (await x.ask('GetSelectionOwner', await x.atom(selection))) === 0)
      change(x, xinput, removeMaster(deviceId));
  }
}

/** A pointer and a keyboard apart from the user's: a new pair of master devices. The keys go where the pointer is. */
export interface Seat {
  owns(deviceId: number): boolean;
  moveTo(point: Point): Promise<void>;
  isAt(point: Point): Promise<boolean>;
  /** Gives meanings to a run of keys. */
  remap(first: number, rows: readonly number[][]): Promise<void>;
  /** Presses the keys in order and lets them go in reverse. */
  strike(keycodes: readonly number[]): Promise<void>;
  click(button: number, times: number): Promise<void>;
  close(): Promise<void>;
}

/** Without `core`, only XInput2 clients hear the seat: modern toolkits do, xterm and most window managers do not. */
export async function openSeat(display: string, { core }: { core: boolean }): Promise<Seat> {
  const x = await Connection.open(display);
  try {
    return await seatOn(x, core);
  } catch (error) {
    await x.close();
    throw error;
  }
}

async function seatOn(x: Connection, core: boolean): Promise<Seat> {
  const [xinput, xtest] = await Promise.all([x.extension('xinput'), x.extension('xtest')]);
  const fake = (type: number, detail: number, at: Point = { x: 0, y: 0 }): void =>
    xtest.FakeInput(type, detail, 0, x.root, at.x, at.y);

  const name = `reins-${randomUUID().slice(0, 8)}`;
  x.tell('SetSelectionOwner', x.root, await x.atom(name), 0);
  change(x, xinput, addMaster(name, core));

  const devices = await masters(x, xinput);
  const [pointer, keyboard] = ['pointer', 'keyboard'].map(
    (kind) => devices.find((one) => one.name === `${name} ${kind}`)?.deviceId,
  );
  if (pointer === undefined || keyboard === undefined) throw new Error('The X server would not add a second pointer');
  // From here on, XTEST and the core requests of this connection mean the new pair.
  x.tellRaw(xinput.majorOpcode, XI.setClientPointer, words(0, pointer));
  await x.sync();

  return {
    owns: (deviceId) => deviceId === pointer || deviceId === keyboard,
    moveTo(point) {
      fake(FAKE.motion, 0, point);
      return x.sync();
    },
    async isAt(point) {
      const { rootX, rootY } = await x.ask('QueryPointer', x.root);
      return rootX === point.x && rootY === point.y;
    },
    remap(first, rows) {
      x.tell('ChangeKeyboardMapping', first, rows[0]?.length, rows.flat());
      return x.sync();
    },
    strike(keycodes) {
      for (const keycode of keycodes) fake(FAKE.keyPress, keycode);
      for (const keycode of keycodes.toReversed()) fake(FAKE.keyRelease, keycode);
      return x.sync();
    },
    click(button, times) {
      for (let click = 0; click < times; click += 1) {
        fake(FAKE.buttonPress, button);
        fake(FAKE.buttonRelease, button);
      }
      return x.sync();
    },
    close() {
      change(x, xinput, removeMaster(pointer));
      return x.close();
    },
  };
}
