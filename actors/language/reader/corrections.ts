import { isPunctuation, plainText, type Token } from '../text/tokens.js';
import type { Scene } from '../types.js';
import { clauseMatches } from './arrange.js';
import { hasUnknownName, losesAmount, offer, readCommand, type Command } from './command.js';
import { idleEnds } from './sentence.js';
import { Utterance } from './utterance.js';

const MOST_CORRECTIONS = 3;
const LONGEST_TAKEN_BACK = 24;
const LONGEST_REPLACED = 8;

interface Marker {
  from: number;
  to: number;
}

/** Each run of words such as ", no, wait, I mean" that has words on both sides. */
function markersIn(utterance: Utterance): Marker[] {
  const { tokens } = utterance;
  const markers: Marker[] = [];
  const longest = (at: number, job: 'correction' | 'fillers'): number =>
    Math.max(at, ...utterance.shared(job, at).flatMap(({ end, bindings }) => (bindings.length === 0 ? [end] : [])));
  for (let at = 1; at < tokens.length && markers.length <= MOST_CORRECTIONS; at++) {
    let to = longest(at, 'correction');
    if (to === at) continue;
    for (let before = at; before < to;) {
      before = to;
      to = isPunctuation(tokens[to]) ? to + 1 : Math.max(longest(to, 'correction'), longest(to, 'fillers'));
    }
    let from = at;
    while (from > 0 && (isPunctuation(tokens[from - 1]) || longest(from - 1, 'fillers') === from)) from--;
    if (from > 0 && to < tokens.length) markers.push({ from, to });
    at = to;
  }
  return markers;
}

/** Whether a cut at a position falls inside a number, or between a number and a word that would add to it. */
function splitsNumber(utterance: Utterance, at: number): boolean {
  const { numeral } = utterance.context.lexicon.words.measures;
  for (let from = Math.max(0, at - 8); from < at; from++) {
    const found = numeral(utterance.tokens, from);
    if (found && !found.doubtful && found.end > at) return true;
  }
  return false;
}

/** Puts `right` in place of the fewest words of `left` that leave a whole command. */
function splice(left: Utterance, right: readonly Token[], scene: Scene): Command | undefined {
  const { tokens, context } = left;
  const before = readCommand(left, scene);
  const lastClause = before?.pieces.findLast(({ job }) => job === 'clause');
  const replacement = right.slice(0, right.findLastIndex((token) => !isPunctuation(token)) + 1);
  const endsInNumber = (at: number): boolean =>
    tokens
      .slice(0, at)
      .some(
        (_, from) =>
          from >= at - 8 &&
          context.lexicon.words.measures.numeral(tokens, from)?.end === at &&
          tokens[at - 1]?.text !== 'に' &&
          tokens[at - 1]?.text !== 'a',
      );
  const startsWithNumber = context.lexicon.words.measures.numeral(right, 0) !== undefined;
  let fallback: Command | undefined;

  for (let size = 1; size <= Math.min(tokens.length, LONGEST_TAKEN_BACK); size++) {
    const earliest =
      size > LONGEST_REPLACED || right.length > 2 * LONGEST_REPLACED
        ? tokens.length - size
        : Math.max(lastClause?.from ?? 0, tokens.length - LONGEST_TAKEN_BACK);
    for (let from = tokens.length - size; from >= Math.min(earliest, tokens.length - size); from--) {
      const to = from + size;
      if (splitsNumber(left, from) || splitsNumber(left, to) || (startsWithNumber && endsInNumber(from))) continue;
      const inner = to < tokens.length;
      const spliced = new Utterance(context, [
        ...tokens.slice(0, from),
        ...(inner ? replacement : right),
        ...tokens.slice(to),
      ]);
      const command = readCommand(spliced, scene);
      if (!command) continue;
      const clauses = command.pieces.filter(({ job }) => job === 'clause');
      const within = clauses.some((piece) =>
        inner ? piece.from <= from && piece.to >= from + replacement.length + 1 : piece.from < from && piece.to > from,
      );
      const earlier = clauses.filter((piece) => piece.to <= from);
      // What is left of a clause must not stand as a clause of its own: "sit down, no, lie down" is not "sit, lie down".
      const keepsEarlier = earlier.every((piece) => !before || piece.to <= (lastClause?.from ?? 0));
      if (!keepsEarlier || (inner && (!within || (before && clauses.length > clauseMatches(before.pieces).length))))
        continue;
      if (!before && !within && earlier.at(-1)?.to === from) continue;
      if (command.meaning.kind !== 'plan') {
        if (!inner && (!fallback || (hasUnknownName(fallback) && !hasUnknownName(command)))) fallback = command;
        continue;
      }
      const actions = clauseMatches(command.pieces).map(({ clauses: [clause] }) => clause?.action);
      const replaced = before && clauseMatches(before.pieces).at(-1)?.clauses[0]?.action;
      const action = actions[earlier.length];
      const mayMeanEarlier = action !== replaced && actions.slice(0, earlier.length).includes(action);
      return mayMeanEarlier || losesAmount(command, left, from, to) ? offer(command, scene) : command;
    }
  }
  return fallback;
}

/** Reads "left, no, right". Nothing that negates is ever taken back, so that no slip of the reader turns it into a command. */
export function readCorrected(utterance: Utterance, scene: Scene): Command | undefined {
  const { tokens, context } = utterance;
  const markers = markersIn(utterance).filter(({ from }) => !idleEnds(utterance, 0).includes(from));
  if (markers.length === 0 || markers.length > MOST_CORRECTIONS) return undefined;
  const { words, language } = context.lexicon;
  let said = tokens.slice(0, markers[0]?.from);
  let command: Command | undefined;
  let doubted = false;
  for (const [index, { to }] of markers.entries()) {
    const text = plainText(said, language);
    if (Object.values(words.inert).some((sign) => sign.test(text))) return undefined;
    command = splice(new Utterance(context, said), tokens.slice(to, markers[index + 1]?.from), scene);
    if (!command) return undefined;
    doubted ||= command.drafts.some(({ offered }) => offered);
    said = [...command.utterance.tokens];
  }
  return command && doubted ? offer(command, scene) : command;
}
