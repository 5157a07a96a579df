import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';

/** Runs Node from the project's root, with `input` as all of its standard input. */
export function node(args: string[], input = '') {
  const child = spawn(process.execPath, args, { cwd: new URL('../../..', import.meta.url) });
  child.stdin.end(input);
  const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]).then(
    ([stdout, stderr, [code, signal]]) => ({ stdout, stderr, code, signal }),
  );
  return { child, ended };
}

/** Runs the built command line. */
export const reins = (args: string[], input?: string) => node(['dist/services/cli/main.js', ...args], input);
