import type { Unit, UnitName } from '../numbers/quantities.js';

export type Constant = string | number | boolean;

/** What a template says without words. */
export type Mark =
  | { type: 'value'; param: string; value: Constant; assumed?: boolean }
  | { type: 'cue'; cue: string }
  | { type: 'offer' };

/** For a target slot, `param` is `target` or the parameter that takes the id. A negated quantity's unit has a negative size. */
export type Slot =
  | { type: 'quantity'; param: string; unit: Unit; unitName: UnitName; unitRequired: boolean }
  | { type: 'number'; param: string }
  | { type: 'text'; param: string; quoted: boolean }
  | { type: 'target'; param: string; targetKind?: string; unsaid?: 'it' | 'ask' };

/** What a pattern can begin with, so that most patterns are never tried. */
export interface Opening {
  words: ReadonlySet<string>;
  number: boolean;
  /** A name or free text, which can begin with any word. */
  anything: boolean;
  /** It can match no words at all. */
  empty: boolean;
}

export type Pattern = { opening?: Opening } & (
  | { kind: 'words'; text: string; words: readonly string[] }
  | { kind: 'sequence' | 'choice' | 'shuffle'; items: readonly Pattern[] }
  | { kind: 'part'; pattern: Pattern }
  | { kind: 'slot'; slot: Slot }
  | { kind: 'mark'; mark: Mark }
);

export const NOTHING: Pattern = { kind: 'sequence', items: [] };

export const oneOf = (items: readonly Pattern[]): Pattern =>
  items.length === 1 && items[0] ? items[0] : { kind: 'choice', items };

export const inOrder = (items: readonly Pattern[]): Pattern =>
  items.length === 1 && items[0] ? items[0] : { kind: 'sequence', items };

const NO_WORDS: ReadonlySet<string> = new Set();

function merge(openings: readonly Opening[], empty: boolean): Opening {
  const sets = openings.map(({ words }) => words).filter((words) => words.size > 0);
  const union = new Set<string>();
  if (sets.length > 1) for (const words of sets) for (const word of words) union.add(word);
  return {
    words: sets.length > 1 ? union : (sets[0] ?? NO_WORDS),
    number: openings.some(({ number }) => number),
    anything: openings.some(({ anything }) => anything),
    empty,
  };
}

function findOpening(pattern: Pattern): Opening {
  switch (pattern.kind) {
    case 'words':
      return { words: new Set(pattern.words.slice(0, 1)), number: false, anything: false, empty: false };
    case 'mark':
      return merge([], true);
    case 'part':
      return openingOf(pattern.pattern);
    case 'slot': {
      const { slot } = pattern;
      const number = slot.type === 'quantity' || slot.type === 'number';
      const empty = slot.type === 'target' && slot.unsaid !== undefined;
      return { words: NO_WORDS, number, anything: !number && !empty, empty };
    }
    case 'sequence': {
      const needed = pattern.items.findIndex((item) => !openingOf(item).empty);
      return merge((needed < 0 ? pattern.items : pattern.items.slice(0, needed + 1)).map(openingOf), needed < 0);
    }
    default: {
      const openings = pattern.items.map(openingOf);
      return merge(
        openings,
        openings[pattern.kind === 'choice' ? 'some' : 'every'](({ empty }) => empty),
      );
    }
  }
}

export const openingOf = (pattern: Pattern): Opening => (pattern.opening ??= findOpening(pattern));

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
