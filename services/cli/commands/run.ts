import { createReadStream } from 'node:fs';
import { Option, type Command } from 'commander';
import type { Outcome } from '../../../guards/decision.js';
import { policySchema } from '../../../guards/policy.js';
import { unreadable } from '../../files.js';
import { Conversation } from '../conversation.js';
import { FastTime } from '../fast-time.js';
import { linesOf } from '../lines.js';
import { openModel } from '../model-flags.js';
import { openPrompt } from '../prompt.js';
import { closeBeforeExit, openSession, withEngineFlags, type EngineFlags } from '../session.js';
import { headline, print, printable } from '../terminal.js';

interface Flags extends EngineFlags {
  fast?: boolean;
  json?: boolean;
}

/** Read whole before anything moves, so that a script which cannot be read does not run half way. */
async function readScript(path: string): Promise<string[]> {
  try {
    const lines: string[] = [];
    for await (const line of linesOf(createReadStream(path), { strict: true })) lines.push(line);
    return lines;
  } catch (error) {
    throw unreadable(path, error);
  }
}

async function onFastTime(flags: Flags, time: FastTime): Promise<Parameters<typeof openSession>[1]> {
  const model = await openModel(flags);
  const timeoutMs = flags.modelTimeout ?? policySchema.parse({}).modelTimeoutMs;
  return { clock: time.clock, model: model && time.waitingFor(model, timeoutMs) };
}

async function run(scriptPath: string | undefined, flags: Flags): Promise<void> {
  const script = scriptPath === undefined ? undefined : await readScript(scriptPath);
  const time = flags.fast ? new FastTime() : undefined;
  const session = await openSession(flags, time && (await onFastTime(flags, time)));
  const { engine } = session;
  closeBeforeExit(engine.close);

  const prompt = !script && !flags.json && process.stdin.isTTY && process.stdout.isTTY ? openPrompt(engine) : undefined;
  const show = prompt?.show ?? print;
  const report = (outcome: Outcome): void =>
    show(
      flags.json
        ? JSON.stringify({ ...outcome, state: engine.status().state ?? null })
        : headline(outcome.status, outcome.reply),
    );
  const reportFault = ({ message }: { message: string }): void => {
    process.exitCode ??= 1;
    process.stderr.write(`reins: fault: ${printable(message)}\n`);
  };
  const { fault } = engine.status();
  if (fault) reportFault(fault);
  engine.on('fault', reportFault);
  // No line waits for the end of a question that nobody answered.
  engine.on('ended', ({ outcome }) => /^(confirm|clarify)_timeout$/.test(outcome.code ?? '') && report(outcome));

  const conversation = new Conversation(session);
  const open = new Set<Promise<unknown>>();
  try {
    for await (const line of script ?? prompt?.lines ?? linesOf(process.stdin)) {
      if (line.trim() === '') continue;
      const reported: Promise<unknown> = conversation
        .say(line)
        .then(report)
        .finally(() => open.delete(reported));
      open.add(reported);
      // What is said in a pause waits for the line that resumes.
      if (engine.status().control === 'paused') continue;
      if (time) await time.until(Promise.all(open));
      else if (script) await Promise.all(open);
    }
    // With nobody left to say "resume", a paused plan would wait for ever.
    if (engine.status().control !== 'paused') await Promise.all(open);
  } finally {
    await engine.close();
  }
}

export function register(program: Command): void {
  const command = program
    .command('run')
    .summary('hold a conversation with a body')
    .description(
      'Holds a conversation with a body, in lines like those of "plan". Standard input is live, so a stop is heard while ' +
        'the body moves. In a script, or with --fast, each line waits for the one before. The lines "reset", "pause" and ' +
        '"resume" are the operator\'s controls.',
    )
    .argument('[script]', 'a file of lines');
  withEngineFlags(command)
    .addOption(new Option('--fast', 'run a simulator on simulated time').conflicts('driver'))
    .option('--json', 'print one Outcome a line, with the state added')
    .addHelpText('after', '\nExample:\n  echo "go forward 1 m" | reins run --body cart --fast')
    .action(run);
}
