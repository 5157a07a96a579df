import { spend } from '../../budget.js';
import type { Pattern } from '../../templates/pattern.js';
import type { Utterance } from '../match/utterance.js';

/** How far a pattern gets, and what would have let it go on from there. */
interface Progress {
  end: number;
  expected: readonly string[];
}

function furthestOf(all: readonly Progress[], from: number): Progress {
  const end = Math.max(from, ...all.map((each) => each.end));
  return { end, expected: [...new Set(all.flatMap((each) => (each.end === end ? each.expected : [])))] };
}

/** Makes the function that follows a pattern into an utterance for as long as it fits. */
export function progressIn(utterance: Utterance): (pattern: Pattern, at: number) => Progress {
  const known: Map<Pattern, Progress>[] = [];
  const endsOf = (pattern: Pattern, at: number): number[] => [
    ...new Set(utterance.match(pattern, at).map(({ end }) => end)),
  ];

  function inOrder([item, ...rest]: readonly Pattern[], at: number): Progress[] {
    return item ? [progress(item, at), ...endsOf(item, at).flatMap((end) => inOrder(rest, end))] : [];
  }

  function inAnyOrder(items: readonly Pattern[], at: number): Progress[] {
    return items.flatMap((item, index) => [
      progress(item, at),
      ...endsOf(item, at).flatMap((end) => (end > at ? inAnyOrder(items.toSpliced(index, 1), end) : [])),
    ]);
  }

  function tries(pattern: Pattern, at: number): Progress[] {
    if (pattern.kind === 'part') return [progress(pattern.pattern, at)];
    if (pattern.kind === 'mark') return [];
    if (pattern.kind === 'words' || pattern.kind === 'slot') {
      const ends = endsOf(pattern, at);
      if (ends.length > 0) return ends.map((end) => ({ end, expected: [] }));
      return [{ end: at, expected: [pattern.kind === 'words' ? pattern.text : `{${pattern.slot.param}}`] }];
    }
    if (pattern.kind === 'choice') return pattern.items.map((item) => progress(item, at));
    return (pattern.kind === 'sequence' ? inOrder : inAnyOrder)(pattern.items, at);
  }

  function progress(pattern: Pattern, at: number): Progress {
    spend(1);
    const here = (known[at] ??= new Map());
    const found = here.get(pattern) ?? furthestOf(tries(pattern, at), at);
    here.set(pattern, found);
    return found;
  }
  return progress;
}
