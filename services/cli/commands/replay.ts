import { setTimeout as delay } from 'node:timers/promises';
import type { Command } from 'commander';
import { asBody, type Body } from '../../../actors/body/define.js';
import type { Difference } from '../../journal/comparison.js';
import type { Entry, Run } from '../../journal/format.js';
import { readJournal } from '../../journal/read.js';
import { Replay } from '../../journal/replay.js';
import { BODY_HELP, BUILT_IN_BODIES, loadBody } from '../bodies.js';
import { closeBeforeExit } from '../session.js';
import { print, printable, stepLine, styled, UsageError } from '../terminal.js';

interface Flags {
  body?: string;
  run?: string;
  console?: boolean;
}

/** In the console, a long silence is cut to this. */
const LONGEST_PAUSE_MS = 2_000;

function lineFor(entry: Entry): string | undefined {
  switch (entry.type) {
    case 'received':
      return `${entry.source}: ${JSON.stringify(entry.input)}${entry.redacted ? ' (not kept whole, so not read again)' : ''}`;
    case 'drafted':
      return `  the model: ${entry.failure ?? JSON.stringify(entry.draft)}`;
    case 'decided':
      return `  ${entry.decision.verdict}, risk ${entry.decision.risk}`;
    case 'asked':
      return `  asks: ${entry.question.prompt}`;
    case 'answered':
      return `${entry.by} answers: ${JSON.stringify(entry.answer)}`;
    case 'step_started':
      return `  sends ${stepLine(entry.step)}${entry.attempt > 1 ? ` (attempt ${entry.attempt})` : ''}`;
    case 'step_ended':
      return entry.step.status === 'done' ? undefined : `  ${entry.step.action}: ${entry.step.status}`;
    case 'ended':
      return `  ${entry.outcome.status}: ${entry.outcome.reply}`;
    case 'stopped':
      return `${entry.emergency ? 'emergency stop' : 'stop'} by ${entry.source} (${entry.reason})`;
    case 'fault':
      return `fault: ${entry.message}`;
    case 'state':
      return undefined;
    default:
      return entry.type.replace('_', ' ');
  }
}

function tell({ header, entries }: Run, number: number, differences: readonly Difference[]): void {
  const byEntry = new Map<Entry, Difference>(differences.map((difference) => [difference.entry, difference]));
  print(styled('bold', `Run ${number}: ${printable(header.body)}`));
  for (const entry of entries) {
    const line = lineFor(entry);
    const difference = byEntry.get(entry);
    if (line)
      print(`${styled('gray', `${((entry.time - header.time) / 1000).toFixed(1).padStart(8)} s`)}  ${printable(line)}`);
    if (difference)
      print(
        styled(
          'red',
          `  DIFFERS\n    recorded: ${printable(difference.recorded)}\n    replayed: ${printable(difference.replayed)}`,
        ),
      );
  }
}

/** A built-in body gets the limits that it had. One given with `--body` is taken as it is, to see what it would change. */
async function bodyOf({ header }: Run, given: string | undefined): Promise<Body> {
  if (given !== undefined) return loadBody(given);
  // A journal never chooses what code is loaded.
  if (!BUILT_IN_BODIES.includes(header.body))
    throw new UsageError(`The journal is of the body "${header.body}". Give its module with --body`);
  const body = await loadBody(header.body);
  return header.limits === undefined ? body : asBody({ ...body, limits: header.limits });
}

async function playInConsole(run: Run, body: Body): Promise<Difference[]> {
  const { serveConsole, traceCharts } = await import('../../console/index.js');
  const trace = traceCharts();
  const replay = new Replay(run, body, trace);
  const served = await serveConsole(replay.engine, {
    trace,
    body,
    clock: replay.clock,
    simulated: true,
    watchOnly: true,
  });
  closeBeforeExit(() => Promise.all([replay.close(), served.close()]));
  print(`${served.url}\nIt plays when the page is open. Ctrl+C ends it.`);
  await served.firstPage;
  return replay.play((gapMs) => delay(Math.min(gapMs, LONGEST_PAUSE_MS)));
}

async function playAtOnce(run: Run, body: Body): Promise<Difference[]> {
  const replay = new Replay(run, body);
  return replay.play().finally(() => replay.close());
}

async function replayFile(path: string, flags: Flags): Promise<void> {
  const { runs, torn } = readJournal(path);
  if (runs.length === 0) throw new Error(`${path} holds no run`);
  for (const line of torn) process.stderr.write(`reins: line ${line} was cut short by a crash, and is left out\n`);
  const only = flags.run === undefined ? (flags.console ? runs.length : undefined) : Number(flags.run);
  if (only !== undefined && !runs[only - 1]) throw new UsageError(`--run must be from 1 to ${runs.length}`);

  let differing = 0;
  for (const [index, run] of runs.entries()) {
    if (only !== undefined && only !== index + 1) continue;
    const differences = await (flags.console ? playInConsole : playAtOnce)(run, await bodyOf(run, flags.body));
    tell(run, index + 1, differences);
    differing += differences.length;
  }
  print(differing === 0 ? 'Every decision came out the same.' : `${differing} decision(s) or outcome(s) differ.`);
  if (differing > 0) process.exitCode = 1;
}

export function register(program: Command): void {
  program
    .command('replay')
    .summary('run a journal again, and see whether any decision differs')
    .description(
      'Runs a journal again on simulated time, prints its story, and exits 1 if a decision differs. Nothing moves.',
    )
    .argument('<file>', 'a journal')
    .option('--body <body>', `${BODY_HELP}. By default, the built-in that the journal names`)
    .option('--run <number>', 'only this run of the journal, counted from 1')
    .option('--console', 'play it in the console: the last run, unless --run names another')
    .action(replayFile);
}
