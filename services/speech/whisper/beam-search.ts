import { present } from '../../../guards/explain.js';
import type { Decoding } from './whisper.js';

interface Hypothesis {
  tokens: number[];
  /** The log probability of the whole. */
  score: number;
  isEnded: boolean;
}

export interface Search {
  signal: AbortSignal;
  width: number;
  mostTokens: number;
  /** The token that ends a text. Those above it are special, and are never chosen. */
  end: number;
  /** The log probability that the text ends here, from the scores of the next token. */
  endingIn(scores: Float32Array): number;
  /** Tokens that `endingIn` counts as an end, so that no text goes on with one. */
  closers: readonly number[];
  /** A hypothesis is dropped once it is less likely than this share of the best. */
  leastShare: number;
}

/** The likeliest texts, best first. One that has not ended was cut off at `mostTokens`. */
export async function beamSearch(start: Decoding, search: Search): Promise<Hypothesis[]> {
  const { signal, width, mostTokens, end, closers, leastShare } = search;
  let decoding = start;
  let open: Hypothesis[] = [{ tokens: [], score: 0, isEnded: false }];
  let ended: Hypothesis[] = [];
  for (let length = 1; ; length++) {
    signal.throwIfAborted();
    const candidates = ended.map((hypothesis) => ({ ...hypothesis, parent: 0 }));
    let floor = -Infinity;
    for (const [parent, { tokens, score: before }] of open.entries()) {
      const scores = present(decoding.scores[parent]);
      for (let token = 0; token <= end; token++) {
        const score = before + (token === end ? search.endingIn(scores) : (scores[token] ?? -Infinity));
        if (score <= floor || closers.includes(token)) continue;
        floor = Math.max(floor, score + Math.log(leastShare));
        const isEnded = token === end;
        candidates.push({ parent, tokens: isEnded ? tokens : [...tokens, token], score, isEnded });
      }
    }
    candidates.sort((a, b) => b.score - a.score);
    const least = present(candidates[0]).score + Math.log(leastShare);
    const best = candidates.slice(0, width).filter(({ score }) => score >= least);
    const going = best.filter(({ isEnded }) => !isEnded);
    if (going.length === 0 || length === mostTokens) return best;
    [open, ended] = [going, best.filter(({ isEnded }) => isEnded)];
    const rows = going.map(({ tokens }) => tokens.slice(-1));
    decoding = await decoding.extend(rows, { parents: going.map(({ parent }) => parent) });
  }
}
