import type { UnitIdGuess } from './claims.js';
import type { Evidence, Sightings } from './evidence.js';
import type { OperationFact } from './facts.js';
import { referencesOf, type KnowledgeEntry } from './knowledge.js';
import { hasPower } from './abilities.js';
import { FEW_CANDIDATES } from './rules.js';

/** The game selects a packed-up unit at once, under its new id. */
const SUCCESSION_S = 2;
const MOST_FACTS_BETWEEN = 50;

/** The order to pack from which a unit seems to have come, and what it then is. */
function succession(
  { first, owner }: Sightings,
  candidates: readonly KnowledgeEntry[],
  evidence: Evidence,
): { entry: KnowledgeEntry; fact: OperationFact } | undefined {
  const before = evidence.replay.facts.slice(Math.max(0, first.id - 1 - MOST_FACTS_BETWEEN), first.id - 1);
  for (const fact of before.reverse()) {
    const { player, specialPower, time } = fact;
    if (player !== owner || !specialPower || first.time - time > SUCCESSION_S) continue;
    const packers = evidence.entries.filter((entry) => entry.tags.includes('pack') && hasPower(entry, specialPower));
    const entry = candidates.find(({ id }) => packers.some((packer) => referencesOf(packer, 'becomes').includes(id)));
    if (entry) return { entry, fact };
  }
  return undefined;
}

function guessAt(unitId: number, unit: Sightings, evidence: Evidence): UnitIdGuess | undefined {
  if (unit.abilities.size === 0) return undefined;
  const { candidates } = evidence.assess(unit);
  const successor = succession(unit, candidates, evidence);
  const entry = successor?.entry ?? candidates[0];
  if (!entry || candidates.length > FEW_CANDIDATES) return undefined;

  const shown = [successor?.fact, ...[...unit.abilities.values()].map(({ fact }) => fact)];
  const open = candidates.length === 2 ? 'possible' : 'uncertain';
  return {
    unitId,
    asset: entry.id,
    level: candidates.length === 1 ? 'confirmed' : successor ? 'highlyLikely' : open,
    facts: [...new Set(shown.flatMap((fact) => fact?.id ?? []))],
    alternatives: candidates.filter((other) => other !== entry).map(({ id }) => id),
  };
}

/** The guesses that the facts support by themselves, in the order in which their units were first seen. */
export function deduceGuesses(evidence: Evidence): UnitIdGuess[] {
  return [...evidence.units].flatMap(([unitId, unit]) => guessAt(unitId, unit, evidence) ?? []);
}
