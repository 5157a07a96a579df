import type { Command, OperationFact } from './facts.js';
import { referencesOf, shortPower, type KnowledgeEntry } from './knowledge.js';

/** Something that a unit did, which only some assets can do. */
export interface Ability {
  /** Completes "it was ordered to …". */
  deed: string;
  heldBy: (entry: KnowledgeEntry) => boolean;
}

const PRODUCING: readonly Command[] = ['start_production', 'hold_production', 'start_upgrade', 'cancel_upgrade'];
const BUILDING: readonly Command[] = ['start_construction', 'cancel_construction', 'place_building'];
const STANDING: readonly Command[] = ['rally_point', 'sell', 'repair'];

const same = (one: string, other: string): boolean => one.toLowerCase() === other.toLowerCase();

export const hasPower = (entry: KnowledgeEntry, power: string): boolean =>
  referencesOf(entry, 'specialPower').some((known) => same(shortPower(known), shortPower(power)));

/** What an order shows of the units that it names. */
export function abilitiesShownBy({ command, asset, specialPower }: OperationFact): Ability[] {
  const makes = (name: string): Ability => ({
    deed: `make ${name}`,
    heldBy: (entry) => referencesOf(entry, 'produces').some((made) => same(made, name)),
  });
  if (specialPower) return [{ deed: `use ${specialPower}`, heldBy: (entry) => hasPower(entry, specialPower) }];
  if (asset && PRODUCING.includes(command)) return [makes(asset)];
  if (asset && BUILDING.includes(command)) {
    return [{ deed: 'construct a building', heldBy: ({ tags }) => tags.includes('builder') }, makes(asset)];
  }
  if (!STANDING.includes(command)) return [];
  return [{ deed: `do what only a structure does (${command})`, heldBy: ({ tags }) => tags.includes('structure') }];
}
