import { existsSync } from 'node:fs';
import { Option, type Command } from 'commander';
import type { Decision } from '../../../guards/decision.js';
import { isStep } from '../../../guards/plan.js';
import { visible } from '../../../guards/visible.js';
import { linesOf } from '../../lines.js';
import { BODY_HELP, loadBody, nameOption, stateOption, withMapFlags, type MapFlags } from '../bodies.js';
import { DryRun } from '../dry-run.js';
import { explanationLines } from '../explanation.js';
import { outlineOf } from '../outline.js';
import { parseLine, readState } from '../request.js';
import { openMemoryAt } from '../session.js';
import { asJson, headline, print, stepLine, styled, UsageError } from '../terminal.js';

interface Flags extends MapFlags {
  body: string;
  state?: string;
  memory?: string;
  name?: string[];
  json?: boolean;
  native?: boolean;
  explain?: boolean;
}

function planLines({ steps, plan = steps }: Decision): string[] {
  if (plan.every(isStep)) {
    return steps.map((step, index) =>
      styled(step.inserted ? 'gray' : 'reset', `${String(index + 1).padStart(4)}. ${stepLine(step)}`),
    );
  }
  const count = `With every branch and round, and what the planner adds, that is ${steps.length} steps.`;
  return [...outlineOf(plan), styled('gray', count)].map((line) => `      ${line}`);
}

function decisionText(decision: Decision): string {
  const { verdict, reply, steps, risk, assumptions } = decision;
  const lines = verdict === 'refuse' ? [] : planLines(decision);
  const unsaid = assumptions.filter((assumption) => !reply.includes(assumption));
  const notes =
    steps.length > 0 ? [`Risk: ${risk}.`, ...unsaid].map((note) => styled('gray', `      ${visible(note)}`)) : [];
  return [headline(verdict, reply), ...lines, ...notes].join('\n');
}

async function plan(words: string[], flags: Flags): Promise<void> {
  const body = await loadBody(flags.body, undefined, flags);
  if (flags.native && !body.native?.write)
    throw new UsageError(`The body "${body.name}" has no native format. Use --json`);
  // `run` would make the file. Here nothing can be taught, so a missing one is a mistyped name.
  if (flags.memory !== undefined && !existsSync(flags.memory))
    throw new Error(`Cannot read ${flags.memory}: there is no such file`);
  const dryRun = new DryRun(body, await readState(flags.state), flags.name, await openMemoryAt(flags.memory));
  const indent = process.stdout.isTTY && flags.native ? 2 : undefined;

  for await (const line of words.length > 0 ? [words.join(' ').trim()] : linesOf(process.stdin)) {
    const request = parseLine(line);
    const decision = await dryRun.decide(request);
    const explanation = flags.explain ? dryRun.explain(decision, request) : undefined;
    if (flags.native) print(asJson(dryRun.native(decision, request), indent));
    else if (flags.json) print(asJson({ ...decision, explanation }));
    else print(explanation ? `${decisionText(decision)}\n${explanationLines(explanation)}` : decisionText(decision));
  }
}

export function register(program: Command): void {
  withMapFlags(program.command('plan'))
    .summary('decide what a command would do, and move nothing')
    .description(
      'Decides what a command would do, and moves nothing. With no text, reads standard input a line at a time, each ' +
        'against a fresh state. A line is text, or JSON: { "text" or "proposal", "state"? }.',
    )
    .argument('[text...]', 'the command, in Chinese, Japanese or English')
    .requiredOption('--body <body>', BODY_HELP)
    .addOption(stateOption())
    .option('--memory <file>', 'know the places and routines in this JSON file, which is only read')
    .addOption(nameOption())
    .option('--json', 'print one Decision a line')
    .addOption(new Option('--native', "print the body's own format").conflicts('json'))
    .addOption(
      new Option('--explain', 'show which words matched which template, and where reading failed').conflicts('native'),
    )
    .addHelpText('after', '\nExample:\n  reins plan --body cart "go forward 1 m, then turn right"')
    .action(plan);
}
