import { fromTransition } from 'xstate';
import { getShortestPaths } from 'xstate/graph';
import type { Bounds } from '../verify/bounds.js';
import { System } from '../verify/system.js';

/** One thing done from outside, and how the model says that things stand once every event has been delivered. */
interface Beat {
  did: any;
  values: Record<string, unknown>;
  /** Calls to the driver, in order. */
  calls: string[];
  /** Each command's final status, if it has one. */
  ended: (string | undefined)[];
}

/** The real dispatcher lets no stale or unentitled answer through, and two timers of one length cannot be told apart. */
function isPossible(system: System, world, moves: number[], move: number): boolean {
  const didOf = (id: number) => system.happening(system.moves.values[id].did);
  const did = didOf(move);
  const watcher = system.watchers.values[world.watcher];
  if (did.act === 'answer') return did.entitled && watcher.questions[did.question].isOpen;
  if (did.act === 'draft') return !watcher.draft.late;
  return did.act !== 'timer' || moves.filter((id) => didOf(id).delay === did.delay).length === 1;
}

/**
 * Paths through the composed charts, by xstate/graph. Each ends in a move that makes some chart take a step that no
 * earlier path had made it take.
 */
export function pathsWithin(bounds: Bounds, taken: Set<string>): Beat[][] {
  const system = new System(bounds);
  const stateOf = (id: number) => system.actors.states.values[id];

  const logic = fromTransition(
    ({ world }: any, { move }: any) => {
      const steps: string[] = [];
      const calls: string[] = [];
      const onStep = (from, { saw, type, timer, toSend, reason }, { next, via, effects }) => {
        if (saw === 'driver') calls.push(type === 'HALT' ? `halt ${reason}` : `perform ${toSend.step.action}`);
        if (saw) return;
        const sent = effects.flatMap(({ send }) => system.events.values[send]?.event ?? []);
        const results = sent.map((event) => [event.type, event.ending?.code, event.code, event.plan?.confidence]);
        const what = type ?? timer.replace(/\d+$/, '');
        steps.push(JSON.stringify([stateOf(next).chart, stateOf(from).snapshot?.value, what, via, results]));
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
