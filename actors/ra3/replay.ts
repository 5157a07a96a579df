import { explain } from '../../guards/explain.js';
import type { OperationFact, Player, Replay } from '../../guards/ra3/facts.js';
import { readChunks } from './chunks.js';
import { Cursor } from './cursor.js';
import { hashOf } from './hash.js';
import { MAGIC, readHeader, type Header } from './header.js';
import { DECODERS, type Hand } from './operations.js';

/** Facts and the ids in them, together: some fifty times what a long game of six has. */
const MOST_VALUES = 5_000_000;
const VALUES_A_FACT = 10;
const FOOTER_WITHIN = 256;

interface ParseOptions {
  /** Of assets, powers and upgrades, which the file holds only as hashes. */
  assetNames?: readonly string[];
  /** Keeps the players' names. */
  playerNames?: boolean;
}

const textOf = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);

function readBody(
  cursor: Cursor,
  assetNames: readonly string[],
): { facts: OperationFact[]; end: number; cut: boolean } {
  const names = new Map(assetNames.map((name) => [hashOf(name), name]));
  const nameOf = (hash?: number): string | undefined =>
    hash === undefined ? undefined : (names.get(hash) ?? `0x${hash.toString(16).toUpperCase().padStart(8, '0')}`);
  const hands: Hand[] = [];
  const facts: OperationFact[] = [];
  let [end, values] = [0, 0];

  for (const chunk of readChunks(cursor)) {
    if (chunk === 'cut') return { facts, end, cut: true };
    end = Math.max(end, chunk.time);
    for (const raw of chunk.commands) {
      const decode = DECODERS[raw.code];
      if (!decode || raw.player < 0) continue;
      const hand = (hands[raw.player] ??= { selection: [], groups: new Map() });
      const operation = decode(raw, hand, nameOf);
      values += VALUES_A_FACT + Math.max(operation.unitIds.length, hand.selection.length);
      if (values > MOST_VALUES) throw new Error('it has more orders than any game');
      facts.push({ id: facts.length + 1, time: chunk.time, player: raw.player, ...operation });
    }
  }
  return { facts, end, cut: false };
}

/** Players are numbered by slot, unless orders then come from an empty one: in that case empty slots were not counted. */
function playersOf({ slots }: Header, facts: readonly OperationFact[], keepNames: boolean): Player[] {
  const numbered = facts.every(({ player }) => slots[player]) ? slots : slots.filter(Boolean);
  return numbered.flatMap((slot, id) => (slot ? { id, ...slot, name: keepNames ? slot.name : undefined } : []));
}

/** Reads the bytes of a `.RA3Replay`. A crashed game gives its facts up to the cut; any other bad file throws. */
export function parseReplay(bytes: Uint8Array, { assetNames = [], playerNames = false }: ParseOptions = {}): Replay {
  if (textOf(bytes.subarray(0, MAGIC.length)) !== MAGIC) throw new Error('it is not a Red Alert 3 replay');
  const cursor = new Cursor(bytes);
  try {
    const header = readHeader(cursor);
    const { facts, end, cut } = readBody(cursor, assetNames);
    const finished = textOf(bytes.subarray(-FOOTER_WITHIN)).includes('RA3 REPLAY FOOTER');
    if (cut && finished) throw new Error('its chunks do not lead to its footer');
    const warnings = cut ? [`The replay is cut off at ${end} s, as when a game crashes. Facts end there.`] : [];
    const players = playersOf(header, facts, playerNames);
    return { mod: header.mod, map: header.map, duration: end, players, facts, warnings };
  } catch (error) {
    throw new Error(`the replay is damaged near byte ${cursor.position}: ${explain(error)}`, { cause: error });
  }
}
