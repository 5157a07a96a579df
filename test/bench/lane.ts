// One contestant's process. It runs a round for each message, and answers with the µs that one job took.
import type { Contestant } from './contest.js';

/** The compiler takes some thousands of calls to settle. */
const WARM_UP_US = 4_000_000;
const ROUND_US = 200_000;

const [name, ...args] = process.argv.slice(2);
const { prepare } = await import(`./contestants/${name}.js`);
const { work, times = 1, facts }: Contestant<unknown> = await prepare(...args);

async function round(lengthUs: number): Promise<number> {
  const start = process.cpuUsage();
  let [calls, spentUs] = [0, 0];
  while (spentUs < lengthUs) {
    // Asking for the time costs a system call, so it is done between batches.
    for (const end = Math.ceil(calls * 1.2) + 1; calls < end; calls++) await work();
    const { user, system } = process.cpuUsage(start);
    spentUs = user + system;
  }
  return spentUs / calls / times;
}

await round(WARM_UP_US);
process.on('message', () => void round(ROUND_US).then((us) => process.send?.(us)));
process.on('disconnect', () => process.exit());
process.send?.({ facts });
