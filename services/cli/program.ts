import { Command, CommanderError } from 'commander';
import { explain } from '../../guards/explain.js';
import { VERSION } from '../version.js';
import { exitWhenOutputCloses } from './exit.js';
import { printError, UsageError } from './terminal.js';

const COMMANDS = [
  'plan',
  'run',
  'validate',
  'console',
  'charts',
  'replay',
  'mcp',
  'serve',
  'fleet',
  'guard',
  'doctor',
  'windows',
  'analyze',
];

async function run(): Promise<void> {
  const program = new Command('reins')
    .description('Reads a command, checks it, asks when it should, runs it step by step, and can always be stopped.')
    .version(VERSION)
    .showHelpAfterError('Add --help to see how it is used.')
    .configureOutput({ outputError: (text) => text.trimEnd().split('\n').forEach(printError) })
    .exitOverride();

  // Only the command that is asked for is loaded, which keeps start-up short.
  const asked = COMMANDS.filter((name) => name === process.argv[2]);
  for (const name of asked.length > 0 ? asked : COMMANDS) {
    const { register } = (await import(`./commands/${name}.js`)) as { register: (program: Command) => void };
    register(program);
  }
  await program.parseAsync();
}

exitWhenOutputCloses();
run().catch((error: unknown) => {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else {
    printError(`reins: ${explain(error)}`);
    process.exitCode = error instanceof UsageError ? 2 : 1;
  }
});
