import { cached } from '../cache.js';
import { groupBy } from '../group-by.js';
import { spellingsOf } from './script.js';

type Phrase = readonly string[];

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|-]/g, '\\$&');

const isLatin = (word = ''): boolean => /^[a-z]/.test(word);

function sourceOf(words: Phrase): string {
  const parts = words.map((word) => {
    // A word may be drawn out: "stoooop".
    if (isLatin(word)) return word.replace(/(?<=n)t$|(?<=t)s$/, "['’]?$&").replace('stop', 's+t+o+p+');
    return word.length === 1 ? `[${escaped(spellingsOf(word))}]` : escaped(word);
  });
  return parts.join(' ?');
}

/** Matches only at its `lastIndex`. The phrases start with the same character. */
function expressionOf(phrases: readonly Phrase[]): RegExp {
  const any = phrases.map(sourceOf).join('|');
  return new RegExp(isLatin(phrases[0]?.[0]) ? `(?<![a-z])(?:${any})(?![a-z])` : any, 'y');
}

/**
 * Makes a test for some phrases, however they are spaced and spelled. It needs no tokens, so no text is too long.
 *
 * One expression for them all would take some 20 ms to compile, and a stop must not wait for that. So there is a small
 * one for each first character. Case and spacing are folded in the text for the same reason.
 */
export function phraseSearch(phrases: readonly Phrase[]): (text: string) => boolean {
  const spoken = phrases.map((words) => words.filter((word) => word !== '-'));
  const byFirst = groupBy(
    spoken.flatMap((words) => Array.from(spellingsOf(words[0]?.charAt(0) ?? ''), (first) => ({ first, words }))),
    ({ first }) => first,
  );
  const expressions = new Map<string, RegExp>();
  return (text) => {
    const folded = text.toLowerCase().replace(/[\s-]+/g, ' ');
    for (let at = 0; at < folded.length; at++) {
      const first = folded.charAt(at);
      const group = byFirst.get(first);
      if (!group) continue;
      const expression = cached(expressions, first, () => expressionOf(group.map(({ words }) => words)));
      expression.lastIndex = at;
      if (expression.test(folded)) return true;
    }
    return false;
  };
}

/** How much of each end of a longer text is searched. */
const SEARCHED = 32_000;

/** Normalising a run of marks takes quadratic time, and each of these ligatures becomes a whole word. */
const COSTLY = /[\p{M}\uff9e\uff9f]{4,}|[\u3300-\u33ff\ufdfa\ufdfb]+/gu;

/** Text of any length, made fit for such a search. */
export function searchable(text: string): string {
  const ends = text.length > 2 * SEARCHED ? `${text.slice(0, SEARCHED)} | ${text.slice(-SEARCHED)}` : text;
  return ends
    .replace(/\p{Cf}+/gu, '')
    .replace(COSTLY, ' ')
    .normalize('NFKC')
    .replace(/\s{2,}/g, ' ');
}
