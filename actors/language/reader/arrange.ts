import { LIMITS } from '../../../guards/limits.js';
import type { CuedStep } from '../../../guards/step.js';
import type { Clause } from './clause.js';
import { hasCue, numberIn } from './match.js';
import type { Piece } from './sentence.js';
import type { Utterance } from './utterance.js';

/** The clauses of one reading, in the order in which they are to be done. */
export interface Draft {
  clauses: Clause[];
  /** Something in the way that it was said is in doubt, so it is asked about and not run. */
  offered: boolean;
}

export type Arrangement = Draft | 'too_many_steps' | 'nothing_to_repeat' | undefined;

/** A clause or a repetition, with all that stands between it and the one before. */
interface Item {
  piece: Piece;
  between: Set<Piece['job']>;
  /** A connector or a linking verb form leads to it. */
  connected: boolean;
  clauses: Clause[];
  times: number;
}

const signsOf = (piece: Piece): readonly string[] =>
  piece.job === 'clause'
    ? piece.match.signs
    : piece.match.bindings.flatMap((binding) =>
        binding.type === 'cue' ? [binding.cue] : binding.type === 'offer' ? ['?'] : [],
      );

const leadsOn = (piece: Piece): boolean => signsOf(piece).some((sign) => sign === '_joins' || sign === '_links');

function itemsOf(pieces: readonly Piece[]): { items: Item[]; trailing: Set<Piece['job']> } {
  const items: Item[] = [];
  let between = new Set<Piece['job']>();
  for (const piece of pieces) {
    if (piece.job !== 'clause' && piece.job !== 'repeat' && piece.job !== 'again' && piece.job !== 'closing') {
      between.add(piece.job);
      continue;
    }
    const last = items.at(-1)?.piece;
    const connected =
      ['connector', 'before', 'after', 'earlier'].some((job) => between.has(job as Piece['job'])) ||
      (last !== undefined && leadsOn(last));
    const said = piece.job === 'clause' ? piece.match : { clauses: [], times: numberIn(piece.match, '_times') ?? 1 };
    items.push({ piece, between, connected, clauses: said.clauses, times: said.times });
    between = new Set();
  }
  return { items, trailing: between };
}

const saidIn = ({ params, assumed }: Clause): [string, unknown][] =>
  Object.entries(params).filter(([param]) => !assumed.includes(param));

/** Whether `fuller` says all that `clause` does. */
const restates = (fuller: Clause, clause: Clause): boolean =>
  fuller.action === clause.action &&
  JSON.stringify([fuller.names, fuller.unitless]) === JSON.stringify([clause.names, clause.unitless]) &&
  saidIn(clause).every(([param, value]) => fuller.params[param] === value && !fuller.assumed.includes(param));

/** What to make of two clauses with no connector between them. */
function juxtaposition(previous: Item, item: Item): 'both' | 'first' | 'second' | 'doubt' {
  const [a, b] = [previous.clauses.at(-1), item.clauses[0]];
  if (!a || !b || item.connected) return 'both';
  const runOn = !item.between.has('comma') && !item.between.has('period');
  const single = previous.times === 1 && item.times === 1 && previous.clauses.length + item.clauses.length === 2;
  const [forward, backward] = [restates(b, a), restates(a, b)];
  if (forward && backward)
    return single && saidIn(a).every(([, value]) => typeof value !== 'number') && runOn ? 'first' : 'doubt';
  if (forward || backward) return !single || !runOn ? 'doubt' : forward ? 'second' : 'first';
  if (!runOn) return 'both';
  const alike = String(Object.keys(a.params).sort()) === String(Object.keys(b.params).sort());
  const sameWay =
    a.action === b.action &&
    saidIn(a).every(([param, value]) => typeof value === 'number' || b.params[param] === value);
  const terse = [previous, item].some(({ piece }) => signsOf(piece).includes('_terse'));
  const guessed = a.assumed.length + b.assumed.length > 0;
  const unnamed = Object.keys(a.names).length === 0;
  return (alike && (a.assumed.length > 0 || (sameWay && unnamed))) || (terse && guessed) ? 'doubt' : 'both';
}

/** Puts "before" and "after" clauses in their places. Whether more than two clauses are affected cannot be told. */
function reorder(items: Item[]): 'sure' | 'doubt' | undefined {
  let sure = true;
  for (let index = 0; index < items.length; index++) {
    const item = items[index];
    if (!item) break;
    const { between } = item;
    const fronted = index === 0 || between.has('connector') || between.has('period');
    const subordinate = between.has('before') || between.has('after');
    const rest = items.slice(index + 1).filter(({ piece }) => piece.job === 'clause');
    if (between.has('earlier') || (between.has('after') && !fronted)) {
      if (index === 0) return undefined;
      sure &&=
        (index === 1 || items[index - 1]?.between.has('connector') === true) &&
        (rest.length === 0 || rest[0]?.between.has('connector') === true);
      items.splice(index - 1, 0, ...items.splice(index, 1));
    } else if (subordinate && fronted) {
      if (rest.length === 0) return undefined;
      index++;
      if (between.has('after')) continue;
      sure &&= rest.length === 1;
      items.splice(index - 1, 0, ...items.splice(index, 1));
    } else if (subordinate) sure &&= rest.length === 0 || !between.has('comma');
    else if (between.has('first') && index > 0)
      sure &&=
        between.has('connector') && index === 1 && [...between].indexOf('first') < [...between].indexOf('connector');
  }
  return sure ? 'sure' : 'doubt';
}

const recalled = (steps: readonly CuedStep[]): Clause[] =>
  steps.map(({ action, params, target, cues = [] }, index): Clause => ({
    id: -1 - index,
    action,
    params,
    assumed: [],
    unitless: {},
    names: target === undefined ? {} : { target: { how: 'whole', said: target, ids: [target] } },
    cues: [...cues],
  }));

/** Writes repetitions out, but never past the limit. */
function expand(items: readonly Item[], lastPlan: readonly CuedStep[]): Clause[] | Exclude<Arrangement, Draft> {
  const clauses: Clause[] = [];
  let repeatFrom = 0;
  const append = (part: readonly Clause[], times: number): boolean => {
    if (clauses.length + part.length * times > LIMITS.planSteps) return false;
    for (let count = 0; count < times; count++) clauses.push(...part);
    return true;
  };
  for (const [index, { piece, clauses: said, times }] of items.entries()) {
    if (!Number.isInteger(times) || times < 1) return undefined;
    if (piece.job !== 'repeat' && piece.job !== 'again') {
      if (append(said, times)) continue;
      return 'too_many_steps';
    }
    // "Do this twice: …"
    const announces = piece.job === 'repeat' && index === 0 && items[1]?.connected === false;
    if (announces) return expand([...items.slice(1), ...items.slice(0, 1)], lastPlan);
    const earlier = clauses.slice(repeatFrom);
    const part = index === 0 ? recalled(lastPlan) : earlier;
    if (part.length === 0) return index === 0 ? 'nothing_to_repeat' : undefined;
    const inAll = piece.job === 'repeat' && index > 0 && times > 1 && !hasCue(piece.match, '_more');
    if (!append(part, inAll ? times - 1 : times)) return 'too_many_steps';
    repeatFrom = clauses.length;
  }
  return clauses.length > 0 ? clauses : undefined;
}

const isBareWait = (utterance: Utterance, { piece }: Item): boolean =>
  utterance.shared('wait', piece.from).some(({ end }) => end === piece.to);

export function arrange(
  utterance: Utterance,
  pieces: readonly Piece[],
  lastPlan: readonly CuedStep[] = [],
): Arrangement {
  const { items: said, trailing } = itemsOf(pieces);
  const signs = new Set(pieces.flatMap(signsOf));
  const last = said.at(-1);
  if (
    !last ||
    said[0]?.piece.job === 'closing' ||
    ['before', 'after', 'earlier'].some((job) => trailing.has(job as Piece['job']))
  )
    return undefined;
  if (signsOf(last.piece).includes('_links')) return undefined;
  const asked =
    signs.has('_question') || pieces.some(({ job, from }) => job === 'period' && utterance.tokens[from]?.text === '?');
  let offered = signs.has('?') || trailing.has('connector') || (asked && !signs.has('_request'));
  // "Two metres ahead there are people" has no verb, and is no command.
  offered ||= pieces.some((piece) => signsOf(piece).includes('_terse') && signsOf(piece).includes('_remark'));
  offered ||=
    said.length > 1 &&
    (signs.has('_alone') || (trailing.has('first') && !last.between.has('earlier') && !said[0]?.between.has('before')));

  const items: Item[] = [];
  for (const item of said) {
    const previous = items.at(-1);
    // "Go forward, wait" takes the command back, and does not add a wait to it.
    if (previous && !item.connected && isBareWait(utterance, item)) {
      if (item === last) return undefined;
      offered = true;
    }
    if (previous?.piece.job === 'closing' && !item.connected) return undefined;
    const relation = previous ? juxtaposition(previous, item) : 'both';
    offered ||= relation === 'doubt';
    if (previous && (relation === 'first' || relation === 'second')) {
      const [kept] = (relation === 'first' ? previous : item).clauses;
      const cues = [...new Set([...previous.clauses, ...item.clauses].flatMap((clause) => clause.cues))];
      if (kept) previous.clauses = [{ ...kept, cues }];
    } else items.push(item);
  }
  const order = reorder(items);
  const clauses = order && expand(items, lastPlan);
  return Array.isArray(clauses) ? { clauses, offered: offered || order === 'doubt' } : clauses;
}
