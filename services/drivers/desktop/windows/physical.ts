import { type Input, NOTCHES } from '../../../../actors/bodies/desktop/inputs.js';
import { unitsOf, virtualKeysOf } from './keys.js';
import { WHEEL_NOTCH } from './posted.js';
import { MARKER, type Win32 } from './win32.js';

const RECORD_BYTES = 40;
const KEY = { extended: 1, up: 2, unicode: 4 };
const MOUSE = { left: [0x2, 0x4], right: [0x8, 0x10], wheel: 0x800, sideWheel: 0x1000 };

function keyRecord(code: number, unit: number, flags: number): Buffer {
  const record = Buffer.alloc(RECORD_BYTES);
  record.writeUInt32LE(1, 0);
  record.writeUInt16LE(code, 8);
  record.writeUInt16LE(unit, 10);
  record.writeUInt32LE(flags, 12);
  record.writeUInt32LE(MARKER, 24);
  return record;
}

function mouseRecord(flags: number, amount = 0): Buffer {
  const record = Buffer.alloc(RECORD_BYTES);
  record.writeInt32LE(amount, 16);
  record.writeUInt32LE(flags, 20);
  record.writeUInt32LE(MARKER, 32);
  return record;
}

function recordsFor(win32: Win32, input: Input): Buffer[] {
  switch (input.kind) {
    case 'character':
      return unitsOf(input.character).flatMap((unit) => [
        keyRecord(0, unit, KEY.unicode),
        keyRecord(0, unit, KEY.unicode | KEY.up),
      ]);
    case 'key': {
      const keys = virtualKeysOf(win32, input.chord);
      const records = (up: number): Buffer[] =>
        keys.map(({ code, extended }) =>
          keyRecord(code, win32.MapVirtualKeyW(code, 0), up | (extended ? KEY.extended : 0)),
        );
      return [...records(0), ...records(KEY.up).reverse()];
    }
    case 'click':
      return Array.from({ length: input.times }, () => MOUSE[input.button].map((flags) => mouseRecord(flags))).flat();
    case 'notch': {
      const { x, y } = NOTCHES[input.direction];
      return [mouseRecord(x ? MOUSE.sideWheel : MOUSE.wheel, (x - y) * WHEEL_NOTCH)];
    }
  }
}

/** Makes an input ready for the user's own keyboard, or their mouse where it is. Windows lets nothing come between its parts. */
export function physically(win32: Win32, input: Input): () => boolean {
  const records = recordsFor(win32, input);
  return () => win32.SendInput(records.length, Buffer.concat(records), RECORD_BYTES) === records.length;
}
