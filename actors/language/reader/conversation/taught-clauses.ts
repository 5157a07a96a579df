import type { ActionWords, Lexicon } from '../../lexicon.js';
import { inOrder, wordsPattern, type Pattern } from '../../templates/pattern.js';
import { isPunctuation, wordsOf } from '../../text/tokens.js';
import type { Reference } from '../../types.js';
import type { Utterance } from '../match/utterance.js';
import { mentions, patternOf } from './patterns.js';

/** Whether "come back", or the like, stands anywhere in an utterance. */
export function mentionsWayBack(utterance: Utterance): boolean {
  const { clauses, partWay } = utterance.context.lexicon.words.conversation;
  return mentions(utterance, clauses.back) && !partWay.test(utterance.plainText());
}

export function clausesIn(utterance: Utterance): string[] {
  const { tokens } = utterance;
  const clauses: string[] = [];
  for (let from = 0, at = 0; at <= tokens.length; at++) {
    const isBreak = at === tokens.length || isPunctuation(tokens[at]);
    const next = Math.max(isBreak ? at + 1 : at, ...utterance.shared('connector', at).map(({ end }) => end));
    if (next === at) continue;
    if (at > from) clauses.push(utterance.rawText(from, at));
    [from, at] = [next, next - 1];
  }
  return clauses;
}

function clauseFor({ kind, name }: Reference, { language, words }: Lexicon): Pattern {
  const { clauses } = words.conversation;
  if (kind === 'back') return patternOf(language, clauses.back);
  const [before, after] = clauses[kind];
  return inOrder([
    patternOf(language, before),
    wordsPattern(name, wordsOf(name, language)),
    patternOf(language, after),
  ]);
}

/**
 * The lexicon with an action for each routine, taught place or way back. Counts, order, conditions, corrections and
 * negations then apply to those as they do to any action. The engine replaces them with real steps afterwards.
 */
export function withReferences(lexicon: Lexicon, references: readonly Reference[]): Lexicon {
  return lexicon.including(
    references.map((reference): ActionWords => {
      const pattern = clauseFor(reference, lexicon);
      return {
        name: reference.action,
        signature: undefined,
        templates: [pattern],
        texts: [reference.name],
        pattern,
        needsTarget: () => false,
      };
    }),
  );
}
