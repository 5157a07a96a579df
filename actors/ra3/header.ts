import { printable, type Faction, type Player } from '../../guards/ra3/facts.js';
import type { Cursor } from './cursor.js';

export const MAGIC = 'RA3 REPLAY HEADER';
const [SKIRMISH, MULTIPLAYER] = [4, 5];
const LONGEST_SETTINGS = 16_384;
const FACTIONS: Readonly<Record<number, Faction>> = { 2: 'empire', 4: 'allies', 8: 'soviets', 9: 'celestial' };
const WATCHING = [1, 3];

export interface Header {
  mod: string;
  map: string;
  /** The lobby's, in order. An open or closed one is undefined. */
  slots: (Omit<Player, 'id'> | undefined)[];
}

/** A human's second field is an IP address. It is left behind here, so nothing further on can leak it. */
function readSlot(slot: string): Header['slots'][number] {
  const [first = '', ...fields] = slot.split(',');
  if (first.startsWith('C')) return { kind: 'computer', faction: FACTIONS[Number(fields[1])] };
  if (!first.startsWith('H')) return undefined;
  const side = Number(fields[4]);
  // With a field missing, a comma may have been lost, and the address may have run into the name.
  const name = fields.length >= 11 ? printable(first.slice(1)) : undefined;
  return { kind: WATCHING.includes(side) ? 'observer' : 'human', faction: FACTIONS[side], name };
}

/** Leaves the cursor at the first chunk. The title and description, which players write, are not read. */
export function readHeader(cursor: Cursor): Header {
  cursor.skip(MAGIC.length);
  const kind = cursor.u8();
  if (kind !== SKIRMISH && kind !== MULTIPLAYER) throw new Error(`its kind of game (${kind}) is unknown`);
  cursor.skip(4 * 4 + 2);
  for (let texts = 4; texts > 0; texts--) cursor.skipWideText();
  for (let players = cursor.u8() + 1; players > 0; players--) {
    cursor.skip(4);
    cursor.skipWideText();
    if (kind === MULTIPLAYER) cursor.skip(1);
  }

  const firstChunk = cursor.u32() + cursor.position + 4;
  if (cursor.u32() !== 8 || cursor.text(8) !== 'CNC3RPL\0') throw new Error('its header has no CNC3RPL mark');
  const mod = printable(cursor.text(22));
  cursor.skip(4 + 31);
  const length = cursor.u32();
  if (length > LONGEST_SETTINGS) throw new Error('its settings are too long');
  const settings = cursor.text(length);
  const slots = /;S=([^;]*)/.exec(settings)?.[1];
  if (slots === undefined || firstChunk < cursor.position) throw new Error('its header has no list of players');
  cursor.skip(firstChunk - cursor.position);

  const mapPath = /^M=([^;=]*);/.exec(settings)?.[1] ?? '';
  const map = printable(mapPath.split(/[/\\]/).at(-1) ?? '').toLowerCase();
  return { mod, map, slots: slots.split(':').map(readSlot) };
}
