import type { Swaps } from './actors.js';
import type { Bounds } from './bounds.js';
import { Broken } from './promises.js';
import { System, type World } from './system.js';

interface Exploration {
  states: number;
  moves: number;
  /** The first promise found broken, and a shortest way to break it. */
  violation?: { promise: string; trace: string[] };
}

/** A state that lies on a cycle or after one, if there is any: what is left when states with no way in are peeled off. */
function stateAfterCycle(firstEdge: number[], edges: number[]): number | undefined {
  const waysIn = new Int32Array(firstEdge.length - 1);
  for (const to of edges) waysIn[to]++;
  const free = waysIn[0] === 0 ? [0] : [];
  for (const from of free)
    for (let edge = firstEdge[from]; edge < firstEdge[from + 1]; edge++)
      if (--waysIn[edges[edge]] === 0) free.push(edges[edge]);
  return free.length === waysIn.length ? undefined : waysIn.findIndex((count) => count > 0);
}

/** Visits every reachable state, breadth first. The outside has only so many moves, so any cycle is a livelock. */
export function explore(bounds: Bounds, swaps?: Swaps): Exploration {
  const system = new System(bounds, swaps);
  const worlds: (World | undefined)[] = [system.start()];
  const known = new Map([[system.key(worlds[0]!), 0]]);
  const [cameFrom, cameBy, firstEdge, edges]: number[][] = [[-1], [-1], [], []];
  const traceTo = (state: number): string[] =>
    state === 0 ? [] : [...traceTo(cameFrom[state]), system.describe(cameBy[state])];
  const result = (violation?: Exploration['violation']) => ({ states: worlds.length, moves: edges.length, violation });

  for (const [state, world] of worlds.entries()) {
    worlds[state] = undefined;
    firstEdge.push(edges.length);
    let move: number | undefined;
    try {
      const moves = system.nextMoves(world!);
      system.check(world!, moves);
      for (move of moves) {
        const next = system.apply(world!, move);
        const key = system.key(next);
        if (!known.has(key)) {
          known.set(key, worlds.push(next) - 1);
          cameFrom.push(state);
          cameBy.push(move);
        }
        edges.push(known.get(key)!);
      }
    } catch (error) {
      const promise = error instanceof Broken ? error.message : `crash: ${(error as Error).stack}`;
      return result({ promise, trace: [...traceTo(state), ...(move === undefined ? [] : [system.describe(move)])] });
    }
  }
  const looping = stateAfterCycle([...firstEdge, edges.length], edges);
  return result(
    looping === undefined
      ? undefined
      : { promise: 'livelock: the engine can go round for ever', trace: traceTo(looping) },
  );
}
