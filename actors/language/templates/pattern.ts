import type { Unit, UnitName } from '../numbers/quantities.js';
import { A_NUMBER, ANY_WORD, either, NO_OPENING, openingOf, type Opening } from './opening.js';

export type Constant = string | number | boolean;

/** What a template says without words. */
export type Mark =
  | { type: 'value'; param: string; value: Constant; assumed?: boolean }
  | { type: 'cue'; cue: string; silent: boolean }
  | { type: 'offer' };

/** For a target slot, `param` is `target` or the parameter that takes the id. A negated quantity's unit has a negative size. */
export type Slot =
  | { type: 'quantity'; param: string; unit: Unit; unitName: UnitName; unitRequired: boolean }
  | { type: 'number'; param: string }
  | { type: 'text'; param: string; form: 'quoted' | 'bare' | 'either' }
  | { type: 'target'; param: string; targetKind?: string; unsaid?: 'it' | 'ask' };

/** `empty` says that it can match no words at all. */
export type Pattern = { opening: Opening; empty: boolean } & (
  | { kind: 'words'; text: string; words: readonly string[] }
  | { kind: 'sequence' | 'choice' | 'shuffle'; items: readonly Pattern[] }
  | { kind: 'part'; pattern: Pattern }
  | { kind: 'slot'; slot: Slot }
  | { kind: 'mark'; mark: Mark }
);

function group(kind: 'sequence' | 'choice' | 'shuffle', items: readonly Pattern[]): Pattern {
  if (items.length === 1 && items[0]) return items[0];
  const empty = kind === 'choice' ? items.some((item) => item.empty) : items.every((item) => item.empty);
  let opening = NO_OPENING;
  for (const item of items) {
    opening = either(opening, item.opening);
    if (kind === 'sequence' && !item.empty) break;
  }
  return { kind, opening, empty, items };
}

export const oneOf = (items: readonly Pattern[]): Pattern => group('choice', items);
export const inOrder = (items: readonly Pattern[]): Pattern => group('sequence', items);
export const inAnyOrder = (items: readonly Pattern[]): Pattern => group('shuffle', items);
export const NOTHING = inOrder([]);

export const wordsPattern = (text: string, words: readonly string[]): Pattern =>
  words[0] === undefined ? NOTHING : { kind: 'words', opening: openingOf(words[0]), empty: false, text, words };

export const markPattern = (mark: Mark): Pattern => ({ kind: 'mark', opening: NO_OPENING, empty: true, mark });

export const partPattern = (pattern: Pattern): Pattern => ({
  kind: 'part',
  opening: pattern.opening,
  empty: pattern.empty,
  pattern,
});

export function slotPattern(slot: Slot): Pattern {
  const empty = slot.type === 'target' && slot.unsaid !== undefined;
  const opening = empty ? NO_OPENING : slot.type === 'quantity' || slot.type === 'number' ? A_NUMBER : ANY_WORD;
  return { kind: 'slot', opening, empty, slot };
}

/** The words, slots and marks of some patterns. A part is visited once, however often it is used. */
export function leavesOf(patterns: readonly Pattern[]): Pattern[] {
  const leaves: Pattern[] = [];
  const seen = new Set<Pattern>();
  const visit = (pattern: Pattern): void => {
    if ('items' in pattern) pattern.items.forEach(visit);
    else if (pattern.kind !== 'part') leaves.push(pattern);
    else if (seen.size < seen.add(pattern).size) visit(pattern.pattern);
  };
  patterns.forEach(visit);
  return leaves;
}
