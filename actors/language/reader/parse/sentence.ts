import { isPunctuation, type Span } from '../../text/tokens.js';
import { allowForClause, spend } from '../../budget.js';
import { SENTENCE_JOBS, type Job } from '../../lexicon.js';
import { reach } from '../match/reach.js';
import { clausesAt, endsInBareText, meaningOfClause, opensWithBareText, type ClauseMatch } from './clause.js';
import { COST, emptyMatch, hasCue, type Match } from '../match/match.js';
import type { Utterance } from '../match/utterance.js';

/** A stretch of a sentence, and the job that it does there. */
export type Piece = Span & ({ job: 'clause'; match: ClauseMatch } | { job: Job | 'comma' | 'period'; match: Match });

/**
 * What came last, which decides what may come next:
 * - `start`: no word yet. `greeted`: only a greeting.
 * - `closed`: a whole clause. `paused`: a clause and then punctuation.
 * - `joined`: a verb form that may lead on. `linked`: one that must, or a connector.
 * - `led`: words that announce a clause, such as "I want you to".
 * - `open`: bare text, which only punctuation or a connector can end.
 */
type State = 'start' | 'greeted' | 'closed' | 'joined' | 'linked' | 'led' | 'paused' | 'open';

interface Path {
  state: State;
  cost: number;
  piece?: Piece;
  previous?: Path;
}

const MOST_TIES = 4;
const LONGEST_COMPARED = 32;
/** In tokens. Only a longer text gets a larger budget for each clause. */
const LONGEST_SHORT_TEXT = 100;
const DANGLING_CONNECTOR = 30;

const FOLLOWING: readonly State[] = ['closed', 'paused', 'joined'];

const offered = (match: Match): Match => ({ ...match, bindings: [...match.bindings, { type: 'offer' }] });

const saysNothing = ({ bindings }: Match): boolean =>
  bindings.every((binding) => binding.type === 'cue' && binding.cue === '_request');

export function piecesAt(utterance: Utterance, from: number): Piece[] {
  const token = utterance.tokens[from];
  if (isPunctuation(token)) {
    return [{ job: token?.kind === 'end' ? 'period' : 'comma', from, to: from + 1, match: emptyMatch(from + 1) }];
  }
  const pieces: Piece[] = clausesAt(utterance, from).map((match) => ({ job: 'clause', from, to: match.end, match }));
  for (const job of utterance.strict.candidates(utterance.context.lexicon.jobIndex, from)) {
    for (const match of utterance.shared(job, from)) pieces.push({ job, from, to: match.end, match });
  }
  for (const match of utterance.asides(from)) {
    if (saysNothing(match)) pieces.push({ job: 'courtesy', from, to: match.end, match: { ...match, cost: 0 } });
  }
  return pieces;
}

/** The state after a piece, and what the piece costs there. Undefined where it cannot stand. */
function advance(utterance: Utterance, state: State, piece: Piece): [State, number] | undefined {
  const starting = state === 'start' || state === 'greeted';
  if (state === 'open' && piece.job !== 'comma' && piece.job !== 'period' && piece.job !== 'connector')
    return undefined;
  switch (piece.job) {
    case 'clause': {
      const { match } = piece;
      if (['greeted', 'closed', 'led'].includes(state) && opensWithBareText(match, piece.from)) return undefined;
      const next = match.signs.includes('_links') ? 'linked' : match.signs.includes('_joins') ? 'joined' : 'closed';
      return [endsInBareText(match) ? 'open' : next, state === 'closed' || state === 'led' ? COST.unjoined : 0];
    }
    case 'comma':
      return [starting ? 'start' : state === 'closed' || state === 'open' ? 'paused' : state, 0];
    case 'period':
      return [starting ? 'start' : state === 'linked' || state === 'led' ? state : 'paused', 0];
    case 'opening':
      return starting ? ['greeted', COST.outside] : undefined;
    case 'courtesy':
      if (hasCue(piece.match, '_trails')) return starting || state === 'led' ? undefined : [state, COST.outside];
      if (hasCue(piece.match, '_leads') && (state === 'closed' || state === 'paused')) return ['led', COST.outside];
      return [starting ? 'greeted' : state, COST.outside];
    case 'first':
      return [starting ? 'greeted' : state, COST.outside];
    case 'connector':
      return [starting ? 'start' : 'linked', COST.outside / 2];
    case 'before':
    case 'after':
      return ['linked', COST.outside];
    case 'earlier': {
      const follows = utterance.context.lexicon.words.syntax.earlierFollows;
      const fits = !hasCue(piece.match, '_afterVerb') || follows?.test(utterance.tokens[piece.from - 1]?.text ?? '');
      return !starting && fits ? ['linked', 0] : undefined;
    }
    case 'repeat':
    case 'again':
      return ['closed', COST.clause / 2];
    case 'closing':
      return state === 'linked' || state === 'joined' ? ['closed', COST.clause / 2] : undefined;
  }
}

const ORDERING: readonly Piece['job'][] = ['before', 'after', 'earlier', 'repeat', 'again'];

const meaningOf = (piece: Piece): string =>
  piece.job === 'clause' ? meaningOfClause(piece.match) : ORDERING.includes(piece.job) ? piece.job : '';

/** Only the pieces since the two paths parted are compared, from the last, up to the first that differs. */
function meanTheSame(a: Path | undefined, b: Path | undefined): boolean {
  for (let compared = 0; a !== b && compared < LONGEST_COMPARED; compared++) {
    spend(2);
    const [mine, theirs] = [a?.piece && meaningOf(a.piece), b?.piece && meaningOf(b.piece)];
    if (mine === '' && (theirs !== '' || (a?.piece?.to ?? 0) >= (b?.piece?.to ?? 0))) a = a?.previous;
    else if (theirs === '') b = b?.previous;
    else if (mine === theirs) [a, b] = [a?.previous, b?.previous];
    else return false;
  }
  return a === b;
}

function keepBest(paths: Path[], path: Path): Path[] {
  const rivals = paths.filter(({ state }) => state === path.state);
  const least = rivals[0]?.cost ?? Infinity;
  if (path.cost < least) return [...paths.filter(({ state }) => state !== path.state), path];
  const ties = path.cost === least && rivals.length < MOST_TIES;
  return ties && !rivals.some((rival) => meanTheSame(rival, path)) ? [...paths, path] : paths;
}

function piecesOf(path: Path): Piece[] {
  const pieces: Piece[] = [];
  for (let each: Path | undefined = path; each?.piece; each = each.previous) pieces.push(each.piece);
  return pieces.reverse();
}

const hasJustPartedClauses = ({ piece, previous }: Path): boolean =>
  previous?.piece?.job === 'clause' &&
  (piece?.job === 'connector' || piece?.job === 'comma' || piece?.job === 'period');

/** The cheapest ways to account for every token. There is more than one only if they cost the same. */
export function parseSentence(utterance: Utterance): Piece[][] {
  const { length } = utterance.tokens;
  const reached: (Path[] | undefined)[] = [[{ state: 'start', cost: 0 }]];
  for (let at = 0; at < length; at++) {
    const paths = reached[at];
    if (!paths) continue;
    if (length > LONGEST_SHORT_TEXT && paths.some(hasJustPartedClauses)) allowForClause();
    const pieces = piecesAt(utterance, at);
    spend(SENTENCE_JOBS.length + 3 * paths.length * pieces.length);
    for (const previous of paths) {
      for (const piece of pieces) {
        const next = piece.to > at ? advance(utterance, previous.state, piece) : undefined;
        // A greeting that is also a command is the command after a connector: "sit, then hello".
        const isCommand = () =>
          pieces.some(({ job, to, match }) => job === 'clause' && to === piece.to && match.cost <= COST.clause);
        if (!next || (piece.job === 'courtesy' && previous.state === 'linked' && isCommand())) continue;
        const cost = previous.cost + piece.match.cost + next[1];
        // Straight after a clause it could be either, so it is not passed over unasked: "sit hello".
        const isDoubtful = piece.job === 'courtesy' && FOLLOWING.includes(previous.state) && isCommand();
        const taken = isDoubtful ? { ...piece, match: offered(piece.match) } : piece;
        reached[piece.to] = keepBest(reached[piece.to] ?? [], { state: next[0], cost, piece: taken, previous });
      }
    }
  }
  const total = ({ cost, state }: Path): number => cost + (state === 'linked' ? DANGLING_CONNECTOR : 0);
  const complete = (reached[length] ?? []).filter(({ state }) => !['start', 'greeted', 'led'].includes(state));
  const least = Math.min(...complete.map(total));
  return complete.filter((path) => total(path) === least).map(piecesOf);
}

/** Each position reached by skipping words without meaning. With `padding`, words round an answer are skipped too. */
export function idleEnds(utterance: Utterance, from: number, padding = false): number[] {
  const reached = reach([from], (at, ends) => {
    spend(4);
    if (isPunctuation(utterance.tokens[at])) ends.add(at + 1);
    for (const { end } of utterance.shared('courtesy', at)) ends.add(end);
    for (const aside of utterance.asides(at)) if (saysNothing(aside)) ends.add(aside.end);
    if (padding) for (const { end } of utterance.shared('answerPadding', at)) ends.add(end);
  });
  return [...reached].sort((a, b) => a - b);
}

/** Each position at which the first clause could begin. */
export function afterOpening(utterance: Utterance, padding = false): number[] {
  const starts: number[] = [];
  for (const at of idleEnds(utterance, 0, padding)) {
    starts.push(at);
    for (const { end } of utterance.shared('opening', at)) starts.push(...idleEnds(utterance, end, padding));
  }
  return starts;
}
