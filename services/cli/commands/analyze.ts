import { InvalidArgumentError, Option, type Command } from 'commander';
import { LONGEST_DELAY_MS } from '../../../guards/policy.js';

interface Flags {
  facts?: boolean;
  json?: boolean;
  names?: boolean;
  knowledge?: string;
  model?: string;
  modelName?: string;
  modelTimeout?: number;
}

function milliseconds(seconds: string): number {
  const delay = Number(seconds) * 1000;
  if (!(delay > 0 && delay <= LONGEST_DELAY_MS)) throw new InvalidArgumentError('It must be a number of seconds.');
  return delay;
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

  const { openaiModel } = await import('../../openai/index.js');
  const { reportOf } = await import('../../../actors/ra3/report.js');
  const analysis = await analyzeReplay(replay, {
    knowledge: await loadKnowledge(replay.mod, flags.knowledge),
    model: flags.model === undefined ? undefined : openaiModel({ url: flags.model, name: flags.modelName }),
    timeoutMs: flags.modelTimeout,
    onProgress: (message) => console.error(`${message}…`),
  });
  console.log(flags.json ? JSON.stringify(analysis) : reportOf(analysis));
  for (const failure of analysis.failures) console.error(failure);
  if (analysis.failures.length > 0) process.exitCode = 1;
}

export function register(program: Command): void {
  program
    .command('analyze')
    .description("read a Red Alert 3 replay, and hold a model's claims about it against its facts")
    .argument('<file>', 'a .RA3Replay file')
    .addOption(new Option('--facts', 'print the Operation Facts, one a line').conflicts('model'))
    .option('--json', 'print JSON')
    .option('--names', "show the players' names (a model never gets them)")
    .option('--knowledge <dir>', 'a folder of knowledge sets, one folder for each mod')
    .option('--model <url>', 'an OpenAI-compatible server, such as http://127.0.0.1:8080/v1')
    .option('--model-name <name>', 'the model to ask that server for')
    .option('--model-timeout <seconds>', 'how long each request may take (default: 120)', milliseconds)
    .action(analyze);
}
