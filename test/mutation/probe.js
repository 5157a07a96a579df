/** Far more than any test takes, which the dry run checks. It is processor time, so a busy machine does not make a survivor look killed. */
const MOST_US_A_TEST = 1_500_000;
const READS_BETWEEN_CHECKS = 50_000;

let active;
let reads = 0;
let start;
let isLooping = false;

/**
 * What the instrumented code reads and writes. It reads `activeMutant` at every turn, so a loop without end can be
 * broken from there, which is far quicker than Stryker's own way of ending the process.
 */
export const probe = Object.defineProperty((globalThis.__stryker__ ??= {}), 'activeMutant', {
  set(id) {
    active = id;
  },
  get() {
    if (start && ++reads % READS_BETWEEN_CHECKS === 0) isLooping ||= process.cpuUsage(start).user > MOST_US_A_TEST;
    if (isLooping) throw new Error('It loops for ever');
    return active;
  },
});

/** Runs a test, and says whether it had to be broken off. */
export async function loops(test) {
  start = process.cpuUsage();
  await test();
  const didLoop = isLooping;
  [start, isLooping] = [undefined, false];
  return didLoop;
}
