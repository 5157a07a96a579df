import { fork } from 'node:child_process';

/** What a file in contestants/ makes with its `prepare(...args)`. */
export interface Contestant<Facts = undefined> {
  /** Does the job, and throws if it went wrong. */
  work(): unknown;
  /** How many times one call of `work` does the job. */
  times?: number;
  facts?: Facts;
}

export interface Row {
  measure: string;
  found: string;
  target?: string;
  met?: boolean;
}

const ROUNDS = 15;

export const percentile = (values: number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length * share)] ?? NaN;
export const median = (values: number[]): number => percentile(values, 0.5);
export const rounded = (value: number): number => Number(value.toPrecision(3));

function enter([name, ...args]: string[]) {
  const child = fork(new URL('lane.ts', import.meta.url), [name, ...args]);
  const died = new Promise<never>((_, reject) => child.once('exit', () => reject(new Error(`${name} has failed`))));
  const reply = () => Promise.race([died, new Promise<any>((resolve) => child.once('message', resolve))]);
  return { child, reply, ready: reply(), rounds: [] as number[] };
}

/**
 * Gives each contestant's processor time for one job, in µs: the median of its rounds. Each has a process to itself,
 * since the agent frameworks turn on async hooks that slow every promise, and they take turns, so that a busy machine
 * slows all alike.
 */
export async function contest(...entries: string[][]): Promise<{ us: number; facts: any }[]> {
  const lanes = entries.map(enter);
  try {
    const prepared = await Promise.all(lanes.map(({ ready }) => ready));
    for (let round = 0; round < ROUNDS; round++) {
      for (const { child, reply, rounds } of lanes) {
        child.send('go');
        rounds.push(await reply());
      }
    }
    return lanes.map(({ rounds }, at) => ({ us: median(rounds), facts: prepared[at].facts }));
  } finally {
    for (const { child } of lanes) child.kill();
  }
}
