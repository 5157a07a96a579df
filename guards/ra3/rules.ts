import type { EvidenceLevel } from '../review.js';
import type { AnalysisSegment, Claim, TacticalClaim, UnitIdGuess, ValidationIssue } from './claims.js';
import type { Evidence, Objection } from './evidence.js';
import type { OperationFact } from './facts.js';

/** Past this many candidates, the facts say too little for a list of them to be of use. */
export const FEW_CANDIDATES = 8;

type Span = Pick<AnalysisSegment, 'start' | 'end'>;
type Fault = Omit<Objection, 'kind'> & { kind: ValidationIssue['kind'] };

const fault = (kind: Fault['kind'], reason: string, facts: number[] = []): Fault => ({ kind, reason, facts });
const isStrong = (level: EvidenceLevel): boolean => level === 'confirmed' || level === 'highlyLikely';
const citedBy = ({ facts }: Claim, { replay }: Evidence): OperationFact[] =>
  facts.flatMap((id) => replay.facts[id - 1] ?? []);

function* citationFaults(claim: Claim, evidence: Evidence, { end }: Span): Generator<Fault> {
  for (const id of claim.facts) {
    const fact = evidence.replay.facts[id - 1];
    if (!fact) yield fault('contradiction', `there is no fact ${id}`);
    else if (fact.time > end) yield fault('impossibleTimeline', `fact ${id} comes after the segment's end`, [id]);
  }
}

function* guessFaults(guess: UnitIdGuess, evidence: Evidence, { end }: Span): Generator<Fault> {
  const unit = evidence.units.get(guess.unitId);
  const entry = evidence.asset(guess.asset);
  if (!unit) return yield fault('contradiction', 'no fact names that unit');
  if (!entry) return yield fault('contradiction', 'the game has no such asset');
  if (unit.first.time > end) return yield fault('impossibleTimeline', 'it is first seen later', [unit.first.id]);

  const { candidates, objections } = evidence.assess(unit);
  const objection = objections.get(entry);
  if (guess.level === 'ruledOut') return objection ? undefined : yield fault('weakEvidence', 'no fact rules it out');
  if (objection) return yield objection;

  const deeds = [...unit.abilities.values()].map(({ fact }) => fact.id);
  const others = candidates.filter((other) => other !== entry);
  const unlisted = others.filter((other) => !guess.alternatives.some((name) => evidence.asset(name) === other));
  const few = candidates.length <= FEW_CANDIDATES;
  const namesUnit = ({ unitIds, targetId }: OperationFact): boolean =>
    unitIds.includes(guess.unitId) || targetId === guess.unitId;

  if (!citedBy(guess, evidence).some(namesUnit)) {
    yield fault('weakEvidence', 'no cited fact names the unit', [deeds[0] ?? unit.first.id]);
  } else if (guess.level === 'confirmed' && others.length > 0) {
    yield fault('weakEvidence', `it is not confirmed, as the facts leave ${candidates.length} candidates`, deeds);
  } else if (isStrong(guess.level) && others.length > 0 && (deeds.length === 0 || !few)) {
    yield fault('weakEvidence', 'nothing that it did sets it apart, so that is at most possible', deeds);
  }
  if (few ? unlisted.length > 0 : unlisted.length === others.length) {
    const names = unlisted.slice(0, FEW_CANDIDATES).map(({ id }) => id);
    yield fault('missingAlternative', `it could also be ${names.join(', ')}`, deeds);
  }
}

function* tacticalFaults(claim: TacticalClaim, evidence: Evidence, { start, end }: Span): Generator<Fault> {
  const { player, level } = claim;
  if (!evidence.replay.players.some(({ id, kind }) => id === player && kind !== 'observer')) {
    return yield fault('contradiction', 'there is no such player');
  }
  for (const name of level === 'ruledOut' ? [] : claim.assets) {
    const entry = evidence.asset(name);
    if (!entry) yield fault('contradiction', `the game has no asset ${name}`);
    if (!entry || evidence.since(player, entry) <= end) continue;
    const objection = evidence.misfit(player, entry) ?? evidence.tooEarly(player, entry, end, []);
    if (objection) yield { ...objection, reason: `as for ${entry.id}, ${objection.reason}` };
  }
  const own = citedBy(claim, evidence).filter((fact) => fact.player === player);
  if (!own.some(({ time }) => time >= start)) {
    yield fault('weakEvidence', 'it cites no order that this player gave in this segment');
  } else if (level === 'confirmed') {
    yield fault('weakEvidence', 'orders cannot confirm an intention or a result, so that is at most highlyLikely');
  } else if (level === 'highlyLikely' && new Set(own).size < 2) {
    yield fault('weakEvidence', 'one order is too little for highlyLikely', claim.facts);
  }
  if (level === 'possible' && !claim.alternatives.some(Boolean)) {
    yield fault('missingAlternative', 'what is only possible needs another explanation beside it');
  }
}

/** Holds one claim, made about a span of the game, against the facts and the knowledge. */
export function issuesOf(claim: Claim, evidence: Evidence, span: Span): ValidationIssue[] {
  const [subject, faults] =
    'unitId' in claim
      ? [`Unit ${claim.unitId} as ${claim.asset}`, guessFaults(claim, evidence, span)]
      : [`Player ${claim.player}, "${claim.conclusion}"`, tacticalFaults(claim, evidence, span)];
  return [...citationFaults(claim, evidence, span), ...faults].map(({ kind, reason, facts }) => ({
    kind,
    message: `${subject}: ${reason}.`,
    claim,
    facts,
  }));
}

/** What is left of a claim whose issues were never put right: nothing if it is false, and less if it is overstated. */
export function salvage<C extends Claim>(claim: C, issues: readonly ValidationIssue[]): C | undefined {
  if (issues.length === 0) return claim;
  if (issues.some(({ kind }) => kind === 'contradiction' || kind === 'impossibleTimeline')) return undefined;
  return { ...claim, level: isStrong(claim.level) && claim.facts.length > 0 ? 'possible' : 'uncertain' };
}

export function segmentIssues(segments: readonly AnalysisSegment[], duration: number): ValidationIssue[] {
  return segments
    .filter(({ start, end }) => start < 0 || start >= end || start > duration)
    .map(({ start, end }) => ({
      kind: 'impossibleTimeline',
      message: `The segment from ${start} s to ${end} s is no part of a game that lasts ${duration} s.`,
      facts: [],
    }));
}
