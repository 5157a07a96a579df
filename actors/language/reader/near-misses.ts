import { distance } from 'fastest-levenshtein';
import type { Language } from '../../../guards/language.js';
import type { Target } from '../../body/definition.js';
import { soundOf } from '../text/sounds.js';
import { foldName, labelsOf, type Name } from './names.js';

const SIMILAR_FROM = 0.6;
const MOST_OFFERED = 3;
const SOUNDS_ALIKE = 0.95;
const SHARES_A_WORD = 0.6;

const likeness = (a: string, b: string): number => 1 - distance(a, b) / Math.max(a.length, b.length, 1);

/** Two letters swapped are one slip, though they are two edits. */
export const isSwap = (a: string, b: string): boolean =>
  a.length === b.length && distance(a, b) === 2 && String(Array.from(a).sort()) === String(Array.from(b).sort());

function similarity(said: Name, name: Name, language: Language): number {
  const spelled = isSwap(said.key, name.key) ? 1 - 1 / said.key.length : likeness(said.key, name.key);
  if (Math.abs(said.key.length - name.key.length) > 2 && language !== 'en')
    return said.key.includes(name.key) ? SHARES_A_WORD : spelled;
  if (language === 'en') {
    const shared = name.words.some(
      (word) => word.length > 3 && said.words.some((other) => likeness(word, other) >= 0.75),
    );
    return Math.max(spelled, shared ? SHARES_A_WORD : 0);
  }
  const heard = SOUNDS_ALIKE * likeness(soundOf(said.key, language), soundOf(name.key, language));
  return Math.max(spelled, heard, said.key.includes(name.key) ? SHARES_A_WORD : 0);
}

/** The targets whose names look or sound most like what was said. */
export function nearMisses(
  said: string,
  targets: readonly Target[],
  language: Language,
  from = SIMILAR_FROM,
): Target[] {
  const name = foldName(said, language);
  return targets
    .map((target) => ({
      target,
      score: Math.max(...labelsOf(target).map((label) => similarity(name, foldName(label, language), language))),
    }))
    .filter(({ score }) => score >= from)
    .sort((a, b) => b.score - a.score)
    .filter(({ score }, _, [best]) => score >= (best?.score ?? 0) - 0.15)
    .slice(0, MOST_OFFERED)
    .map(({ target }) => target);
}
