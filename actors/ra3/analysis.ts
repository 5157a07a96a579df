import type { AnalysisSegment, Claim, TacticalClaim, UnitIdGuess, ValidationIssue } from '../../guards/ra3/claims.js';
import { deduceGuesses } from '../../guards/ra3/deduce.js';
import { Evidence } from '../../guards/ra3/evidence.js';
import { printable, type Command, type OperationFact, type Player, type Replay } from '../../guards/ra3/facts.js';
import type { KnowledgeSet } from '../../guards/ra3/knowledge.js';
import { salvage, segmentIssues } from '../../guards/ra3/rules.js';
import type { Adviser, ReviewResult, Validation } from '../../guards/review.js';
import type { Model } from '../model/model.js';
import { review, type ReviewOptions } from '../review.js';
import { claimsAdviser, segmentsAdviser } from './advisers.js';

const BUILD_ORDER: readonly Command[] = ['place_building', 'start_production', 'start_upgrade', 'protocol'];
const DEFAULT_TIMEOUT_MS = 120_000;

export interface AnalysisOptions extends Partial<Omit<ReviewOptions, 'onPhase'>> {
  knowledge: KnowledgeSet;
  model?: Model;
  /** Told what is being worked on. A revision is not told apart from a first draft. */
  onProgress?: (message: string) => void;
}

export interface AnalysedSegment extends AnalysisSegment {
  guesses: UnitIdGuess[];
  claims: TacticalClaim[];
  /** What was still wrong after the last revision, and what became of it. */
  unresolved: (ValidationIssue & { action: 'downgraded' | 'dropped' })[];
}

export interface Analysis extends Pick<Replay, 'mod' | 'map' | 'duration'> {
  players: (Omit<Player, 'faction'> & { faction?: string; buildOrder: OperationFact[] })[];
  /** Deduced by the rules alone. */
  guesses: (UnitIdGuess & { player?: number })[];
  /** The model's, if there is one. */
  segments: AnalysedSegment[];
  /** The facts that the guesses and claims cite. */
  evidence: OperationFact[];
  warnings: string[];
  /** Where the model gave no answer that could be used. */
  failures: string[];
}

const whyUnanswered = ({ failure, issues }: ReviewResult): string => printable(failure ?? issues[0]?.message ?? '');

/** A revision that cannot be read must not cost the sound claims of the draft before it. */
async function reviewKeepingLast<Value>(
  adviser: Adviser<Value, ValidationIssue>,
  options: ReviewOptions,
): Promise<ReviewResult<Value, ValidationIssue>> {
  let readable: Validation<Value, ValidationIssue> | undefined;
  const validate = (draft: unknown): Validation<Value, ValidationIssue> => {
    const validation = adviser.validate(draft);
    if (validation.value) readable = validation;
    return validation;
  };
  return { ...(await review({ ...adviser, validate }, options)), ...readable };
}

async function consult(
  model: Model,
  evidence: Evidence,
  { timeoutMs = DEFAULT_TIMEOUT_MS, clock, signal, inspect, onProgress }: AnalysisOptions,
): Promise<Pick<Analysis, 'segments' | 'failures'>> {
  const options = { timeoutMs, clock, signal, inspect };
  const { duration } = evidence.replay;
  onProgress?.('Choosing segments');
  const choice = await review(segmentsAdviser(model, evidence), options);
  const chosen = (choice.value?.segments ?? [])
    .filter((segment) => segmentIssues([segment], duration).length === 0)
    .map((segment) => ({ ...segment, end: Math.min(segment.end, duration) }));
  const failures = chosen.length === 0 ? [`The model chose no segments: ${whyUnanswered(choice)}`] : [];
  const segments: AnalysedSegment[] = [];

  for (const [index, segment] of chosen.entries()) {
    onProgress?.(`Analysing segment ${index + 1} of ${chosen.length}: ${segment.title}`);
    const result = await reviewKeepingLast(claimsAdviser(model, evidence, segment), options);
    if (!result.value) failures.push(`The model did not analyse segment ${index + 1}: ${whyUnanswered(result)}`);
    const unresolved: AnalysedSegment['unresolved'] = [];
    const settle = <C extends Claim>(claim: C): C[] => {
      const issues = result.issues.filter((issue) => issue.claim === claim);
      const kept = salvage(claim, issues);
      unresolved.push(...issues.map((issue) => ({ ...issue, action: kept ? 'downgraded' : 'dropped' }) as const));
      return kept ? [kept] : [];
    };
    const { guesses = [], claims = [] } = result.value ?? {};
    segments.push({ ...segment, guesses: guesses.flatMap(settle), claims: claims.flatMap(settle), unresolved });
  }
  return { segments, failures };
}

/** Build orders and the guesses that the facts support; with a model, its claims too, once the rules have had them. */
export async function analyzeReplay(replay: Replay, options: AnalysisOptions): Promise<Analysis> {
  const { mod, map, duration, facts } = replay;
  const evidence = new Evidence(replay, options.knowledge);
  const players = replay.players.map((player) => ({
    ...player,
    faction: evidence.factionOf(player.id),
    buildOrder: facts.filter((fact) => fact.player === player.id && BUILD_ORDER.includes(fact.command)),
  }));
  const guesses = deduceGuesses(evidence).map((guess) => ({
    player: evidence.units.get(guess.unitId)?.owner,
    ...guess,
  }));
  const { segments, failures } = options.model
    ? await consult(options.model, evidence, options)
    : { segments: [], failures: [] };

  const claims = [...guesses, ...segments.flatMap((segment) => [...segment.guesses, ...segment.claims])];
  const cited = new Set(claims.flatMap((claim) => claim.facts));
  const shown = facts.filter(({ id }) => cited.has(id));
  return { mod, map, duration, players, guesses, segments, evidence: shown, warnings: [...replay.warnings], failures };
}
