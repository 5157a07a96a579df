import { BODIES } from '../bodies.js';
import { contest, rounded, type Row } from '../contest.js';

const MOST_TRANSITIONS = 80;

/** From text to outcome, with a driver that takes no time. */
export async function measure(): Promise<Row[]> {
  const names = Object.keys(BODIES);
  const [bare, ...commands] = await contest(['transition'], ...names.map((name) => ['reins-command', name]));
  return commands.map(({ us, facts: steps }, at) => ({
    measure: `Plain command, ${names[at]}${steps > 1 ? ` (${steps} steps)` : ''}`,
    found: `${rounded(us / bare.us)} transitions (${rounded(us)} µs, ${rounded(bare.us)} µs)`,
    target: `at most ${MOST_TRANSITIONS}`,
    met: us / bare.us <= MOST_TRANSITIONS,
  }));
}
