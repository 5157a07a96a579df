import { Option, type Command } from 'commander';
import { openModel, withModelFlags, type ModelFlags } from '../model-flags.js';

interface Flags extends ModelFlags {
  facts?: boolean;
  json?: boolean;
  names?: boolean;
  knowledge?: string;
}

async function analyze(file: string, flags: Flags): Promise<void> {
  const { analyzeReplay, loadKnowledge, readReplay } = await import('../../ra3/index.js');
  const replay = await readReplay(file, flags);
  for (const warning of replay.warnings) console.error(`Warning: ${warning}`);
  if (flags.facts) {
    const { lineOf } = await import('../../../actors/ra3/prompts.js');
    for (const fact of replay.facts) console.log(flags.json ? JSON.stringify(fact) : lineOf(fact));
    return;
  }

  const { reportOf } = await import('../../../actors/ra3/report.js');
  const analysis = await analyzeReplay(replay, {
    knowledge: await loadKnowledge(replay.mod, flags.knowledge),
    model: await openModel(flags),
    timeoutMs: flags.modelTimeout,
    onProgress: (message) => console.error(`${message}…`),
  });
  console.log(flags.json ? JSON.stringify(analysis) : reportOf(analysis));
  for (const failure of analysis.failures) console.error(failure);
  if (analysis.failures.length > 0) process.exitCode = 1;
}

export function register(program: Command): void {
  const command = program
    .command('analyze')
    .description("read a Red Alert 3 replay, and hold a model's claims about it against its facts")
    .argument('<file>', 'a .RA3Replay file')
    .addOption(new Option('--facts', 'print the Operation Facts, one a line').conflicts('model'))
    .option('--json', 'print JSON')
    .option('--names', "show the players' names (a model never gets them)")
    .option('--knowledge <dir>', 'a folder of knowledge sets, one folder for each mod');
  withModelFlags(command).action(analyze);
}
