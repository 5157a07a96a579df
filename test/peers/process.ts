import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';

export const CLI = 'dist/services/cli/main.js';

/** Runs Node from the project's root. It needs no test runner, so concurrent tests and scripts can use it. */
export function startNode(args: string[], env = {}) {
  const child = spawn(process.execPath, args, {
    cwd: new URL('../..', import.meta.url),
    env: { ...process.env, ...env },
  });
  const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]).then(
    ([stdout, stderr, [code, signal]]) => ({ stdout, stderr, code, signal }),
  );
  return { child, ended };
}

/** The same, with `input` as all of its standard input. */
export function node(args: string[], input = '') {
  const running = startNode(args);
  running.child.stdin.end(input);
  return running;
}

/** Runs the built command line. */
export const reins = (args: string[], input?: string) => node([CLI, ...args], input);
