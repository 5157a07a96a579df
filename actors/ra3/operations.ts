import type { Command, OperationFact } from '../../guards/ra3/facts.js';
import type { RawCommand } from './chunks.js';

const LARGEST_SELECTION = 2_000;

type Operation = Omit<OperationFact, 'id' | 'time' | 'player'>;

/** Moves and attacks name no actor, so each player's selection and groups are followed through the game. */
export interface Hand {
  selection: readonly number[];
  groups: Map<number | undefined, readonly number[]>;
}

type Decoder = (raw: RawCommand, hand: Hand, nameOf: (hash?: number) => string | undefined) => Operation;

/** Id 0 stands for no object. */
const objects = (ids: readonly number[]): number[] => ids.filter((id) => id !== 0);
const actor = ({ ids }: RawCommand): number[] => objects(ids.slice(0, 1));

const select: Decoder = ({ flags: [afresh], ids }, hand) => {
  hand.selection = [...new Set([...(afresh ? [] : hand.selection), ...objects(ids)])].slice(-LARGEST_SELECTION);
  return { command: 'select', unitIds: hand.selection };
};

const deselect = (hand: Hand, unitIds: readonly number[]): Operation => {
  const gone = new Set(unitIds);
  hand.selection = hand.selection.filter((id) => !gone.has(id));
  return { command: 'deselect', unitIds };
};

const makeGroup: Decoder = ({ numbers: [group], ids }, hand) => {
  hand.groups.set(group, objects(ids));
  return { command: 'make_group', unitIds: objects(ids), group };
};

const selectGroup: Decoder = ({ numbers: [group] }, hand) => {
  hand.selection = hand.groups.get(group) ?? [];
  return { command: 'select_group', unitIds: hand.selection, group };
};

/** The last number counts the casters, whose ids follow it. An id before it is the target. */
const power: Decoder = ({ numbers, ids, idsBeforeCount, position }, _hand, nameOf) => ({
  command: 'special_power',
  unitIds: objects(ids.slice(idsBeforeCount).slice(0, numbers.at(-1))),
  targetId: objects(ids.slice(0, idsBeforeCount))[0],
  specialPower: nameOf(numbers[0]),
  position,
});

const production =
  (command: Command): Decoder =>
  (raw, _hand, nameOf) => ({
    command,
    unitIds: actor(raw),
    asset: nameOf(raw.numbers[0]),
    queue: raw.numbers[1],
    count: raw.flags[0] ? 5 : 1,
  });

const named =
  (command: Command, assetAt?: number): Decoder =>
  (raw, _hand, nameOf) => ({
    command,
    unitIds: actor(raw),
    asset: assetAt === undefined ? undefined : nameOf(raw.numbers[assetAt]),
    position: raw.position,
  });

const selected =
  (command: Command): Decoder =>
  ({ ids, position }, { selection }) => ({ command, unitIds: selection, targetId: objects(ids)[0], position });

/** By command code. Any other is automatic, or not understood, and is no operation. */
export const DECODERS: Readonly<Record<number, Decoder>> = {
  0x1f5: select,
  0x1f6: select,
  0x1f8: (_raw, hand) => deselect(hand, hand.selection),
  0x1f9: ({ ids }, hand) => deselect(hand, objects(ids)),
  0x1fa: makeGroup,
  0x1fb: selectGroup,
  0x1fe: power,
  0x1ff: power,
  0x200: power,
  0x201: power,
  0x232: power,
  0x202: named('rally_point'),
  0x203: named('start_upgrade', 0),
  0x204: named('cancel_upgrade', 0),
  0x205: production('start_production'),
  0x206: production('hold_production'),
  0x207: named('start_construction', 0),
  0x208: named('cancel_construction', 1),
  0x209: named('place_building', 0),
  0x20a: named('sell'),
  0x228: named('repair'),
  0x24e: named('protocol', 0),
  0x20d: selected('attack'),
  0x20e: selected('force_fire'),
  0x210: selected('enter'),
  0x214: selected('move'),
  0x215: selected('attack_move'),
  0x216: selected('force_move'),
  0x236: selected('reverse_move'),
  0x22c: selected('formation_move'),
  0x21a: selected('stop'),
  0x22e: selected('stance'),
};
