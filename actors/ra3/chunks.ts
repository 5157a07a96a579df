import type { OperationFact } from '../../guards/ra3/facts.js';
import { Cursor, OutOfBytes } from './cursor.js';

const END_OF_BODY = 0x7fffffff;
const END_OF_COMMAND = 0xff;
const COMMAND_CHUNK = 1;
const TICKS_A_SECOND = 15;
const MOST_ARGUMENTS = 10_000;

/** A command as the file has it, with its arguments sorted by type. Text, which can hold an address, is passed over. */
export interface RawCommand {
  code: number;
  player: number;
  numbers: number[];
  flags: boolean[];
  ids: number[];
  /** How many of the ids came before the last number. */
  idsBeforeCount: number;
  position?: OperationFact['position'];
}

interface Chunk {
  /** In seconds. */
  time: number;
  commands: Iterable<RawCommand>;
}

const tenths = (value: number): number => Math.round(value * 10) / 10;

function readArgument(cursor: Cursor, type: number, command: RawCommand): void {
  if (type === 0x0) {
    command.numbers.push(cursor.u32());
    command.idsBeforeCount = command.ids.length;
  } else if (type === 0x2) command.flags.push(cursor.u8() !== 0);
  else if (type === 0x4) command.ids.push(cursor.u32());
  else if (type === 0x1 || type === 0x5 || type === 0x8) cursor.skip(4);
  else if (type === 0x7) {
    const [x, y, z] = [tenths(cursor.f32()), tenths(cursor.f32()), tenths(cursor.f32())];
    if (Number.isFinite(x + y + z)) command.position ??= { x, y, z };
  } else if (type === 0xa || type === 0xb) {
    const short = cursor.u8();
    cursor.skip((short === 0xff ? cursor.u32() : short) * (type === 0xb ? 2 : 1));
  } else throw new Error(`a command has an argument of the unknown type ${type}`);
}

function* readCommands(cursor: Cursor): Generator<RawCommand> {
  cursor.skip(1);
  for (let left = cursor.u32(); left > 0; left--) {
    const word = cursor.u16();
    const player = (word >> 11) - 2;
    const command: RawCommand = { code: word & 0x7ff, player, numbers: [], flags: [], ids: [], idsBeforeCount: 0 };
    for (let tag = cursor.u8(), total = 0; tag !== END_OF_COMMAND; tag = cursor.u8()) {
      for (let count = (tag >> 4) + 1; count > 0; count--, total++) readArgument(cursor, tag & 0xf, command);
      if (total > MOST_ARGUMENTS) throw new Error('a command has too many arguments');
    }
    yield command;
  }
}

/** Gives `'cut'` last if the body has no end, as when the game crashed. */
export function* readChunks(cursor: Cursor): Generator<Chunk | 'cut'> {
  try {
    for (let ticks = cursor.u32(); ticks !== END_OF_BODY; ticks = cursor.u32()) {
      const type = cursor.u8();
      // A crash can leave a tail of zeros where the file had grown but was never written.
      if (type === 0) return yield 'cut';
      const data = cursor.bytes(cursor.u32());
      if (cursor.u32() !== 0) throw new Error('a chunk does not end where its size says');
      const time = Math.round((ticks / TICKS_A_SECOND) * 100) / 100;
      yield { time, commands: type === COMMAND_CHUNK ? readCommands(new Cursor(data)) : [] };
    }
  } catch (error) {
    if (!(error instanceof OutOfBytes)) throw error;
    yield 'cut';
  }
}
