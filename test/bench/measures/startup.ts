import { execFileSync } from 'node:child_process';
import { BODIES } from '../bodies.js';
import { median, rounded, type Row } from '../contest.js';

const ROUNDS = 15;
const MOST_TIMES = 6;

const firstDecision = (body: string): string[] => [
  '--input-type=module',
  '-e',
  `import { createEngine } from 'reins';
   import { ${body} } from 'reins/${body}';
   const { verdict } = await createEngine({ body: ${body}() }).decide('${BODIES[body].plain}');
   process.exit(verdict === 'execute' ? 0 : 1);`,
];

const plan = (body: string): string[] => ['dist/services/cli/main.js', 'plan', '--body', body, BODIES[body].plain];

function msFor(args: string[]): number {
  const start = performance.now();
  // With no environment, since one such as NODE_EXTRA_CA_CERTS slows the bare start and so flatters the ratio.
  execFileSync(process.execPath, args, { cwd: new URL('../../..', import.meta.url), env: {} });
  return performance.now() - start;
}

/** A whole process, by the wall's clock: it starts, loads Reins and a body, decides one command, and exits. */
export async function measure(): Promise<Row[]> {
  const bodies = ['cart', 'go2', 'cargo', 'desktop'];
  const programs = [['-e', '0'], ...bodies.map(plan), ...bodies.map(firstDecision)];
  const rounds = Array.from({ length: ROUNDS }, () => programs.map(msFor));
  const [bare, ...times] = programs.map((_, at) => median(rounds.map((round) => round[at])));
  return times.map((ms, at) => ({
    measure: `${at < bodies.length ? 'reins plan' : 'Import to first decision'}, ${bodies[at % bodies.length]}`,
    found: `${rounded(ms / bare)} bare starts (${rounded(ms)} ms, ${rounded(bare)} ms)`,
    ...(at < bodies.length && { target: `at most ${MOST_TIMES}`, met: ms / bare <= MOST_TIMES }),
  }));
}
