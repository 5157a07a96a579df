import { setImmediate as nextTurn } from 'node:timers/promises';

export interface Stall {
  input: string;
  ms: number;
}

/** Gives an input, and waits for what it sets off. */
export type Trial = [input: string, run: () => unknown];

function now(): { wall: number; cpu: number } {
  const { user, system } = process.cpuUsage();
  return { wall: performance.now(), cpu: (user + system) / 1e3 };
}

/**
 * The longest turn of the event loop until `run` settles. A turn counts for the lesser of its wall time, which other
 * processes add to, and its processor time, which this one's other threads add to. A wait for the disk is left out.
 */
async function longestTurn(run: () => unknown): Promise<number> {
  await nextTurn();
  let [longest, last, isOver] = [0, now(), false];
  const done = Promise.resolve(run()).finally(() => (isOver = true));
  do {
    await nextTurn();
    const next = now();
    longest = Math.max(longest, Math.min(next.wall - last.wall, next.cpu - last.cpu));
    last = next;
  } while (!isOver);
  await done;
  return longest;
}

/** Longest first. Each trial is run once, since a second run would find warm code and caches. */
export async function stallsOf(trials: AsyncIterable<Trial>): Promise<Stall[]> {
  const stalls: Stall[] = [];
  for await (const [input, run] of trials) stalls.push({ input, ms: await longestTurn(run) });
  return stalls.sort((a, b) => b.ms - a.ms);
}
