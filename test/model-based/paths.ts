import { fromTransition } from 'xstate';
import { getShortestPaths } from 'xstate/graph';
import type { Bounds } from '../verify/outside.js';
import { System } from '../verify/system.js';

/** One thing done from outside, and how the model says that things stand once every letter has been delivered. */
export interface Beat {
  did: any;
  values: Record<string, unknown>;
  /** Calls to the driver, in order. */
  calls: string[];
  /** Each command's final status, if it has one. */
  ended: (string | undefined)[];
}

/** The real desk lets no stale or unentitled answer through, and a real clock fires equal timers in order. */
function isPossible(system: System, world, moves: number[], move: number): boolean {
  const didOf = (id: number) => system.happening(system.moves.values[id].did);
  const did = didOf(move);
  const watcher = system.watchers.values[world.watcher];
  if (did.act === 'answer') return did.entitled && watcher.questions[did.question].isOpen;
  if (did.act === 'draft') return !watcher.draft.late;
  if (did.act === 'submit') return watcher.hazard !== 'private';
  return did.act !== 'timer' || moves.find((id) => didOf(id).delay === did.delay) === move;
}

/**
 * Paths through the composed charts, by xstate/graph. Each ends in a move that makes some chart take a step that no
 * earlier path had made it take.
 */
export function pathsWithin(bounds: Bounds, taken: Set<string>): Beat[][] {
  const system = new System(bounds);
  const valueOf = (state: number) => system.parts.states.values[state].snapshot?.value;

  const logic = fromTransition(
    ({ world }: any, { move }: any) => {
      const steps: string[] = [];
      const calls: string[] = [];
      const onStep = (part, from, input, { via, posted, seen }) => {
        const { type, timer, call } = system.inputs.values[input].input;
        const sights = seen.map((id) => system.happening(id));
        const results = [...posted.map((id) => system.inputs.values[id].input), ...sights].map((letter) => [
          letter.type,
          letter.ending?.code,
          letter.plan?.confidence,
        ]);
        steps.push(JSON.stringify([part, valueOf(from), type ?? timer ?? call, via, results]));
        for (const { saw, step, reason } of sights)
          if (saw === 'perform' || saw === 'halt') calls.push(`${saw} ${step?.action ?? reason}`);
      };
      return { world: system.settle(system.apply(world, move, onStep), onStep), steps, calls, move };
    },
    { world: system.start(), steps: [], calls: [] },
  );

  const paths = getShortestPaths(logic, {
    events: ({ context: { world } }) => {
      const moves = system.otherMoves(world);
      return moves.filter((move) => isPossible(system, world, moves, move)).map((move) => ({ type: 'move', move }));
    },
    serializeState: ({ context }) => `${system.key(context.world)};${context.move};${context.steps.join()}`,
  });

  return paths.flatMap(({ state, steps }) => {
    const fresh = state.context.steps.filter((step) => !taken.has(step));
    for (const step of fresh) taken.add(step);
    if (fresh.length === 0) return [];
    const beats = steps.slice(1).map(({ state: { context } }) => ({
      did: system.happening(system.moves.values[context.move].did),
      values: system.values(context.world),
      calls: context.calls,
      ended: system.watchers.values[context.world.watcher].commands.map(({ ended }) => ended),
    }));
    return [beats];
  });
}
