import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { Script } from 'node:vm';

const BUNDLE = new URL('../../bundle/program.js', import.meta.url);
const require = createRequire(BUNDLE);
// An import would read every export of `fs`, and so load its streams and promises.
const { readFileSync } = require('node:fs') as typeof import('node:fs');

/** What the build wraps the bundle in. A script that comes from a cache cannot use `import()` or `import.meta` itself. */
type Program = (require: NodeJS.Require, importPackage: (name: string) => Promise<unknown>, url: string) => void;

/**
 * Runs the bundled program, with the bytecode that V8 compiled on an earlier run. That saves a third of a start, and
 * Node 20 has no `enableCompileCache`. The cache lies beside the bundle, so it is replaced with it, and only those who
 * could change the code can change it.
 */
export function runBundle(): void {
  const filename = fileURLToPath(BUNDLE);
  const cache = `${filename}.${process.version}-${process.arch}.cache`;
  const script = new Script(readFileSync(filename, 'utf8'), { filename, cachedData: load(cache) });

  // A cache holds only the functions that ran, and `plan` runs those that most commands start with.
  if (script.cachedDataRejected !== false && process.argv[2] === 'plan')
    process.once('exit', (code) => code === 0 && save(cache, script.createCachedData()));
  (script.runInThisContext() as Program)(require, (name) => import(name), BUNDLE.href);
}

function load(path: string): Buffer | undefined {
  try {
    return readFileSync(path);
  } catch {
    // There is none yet, or another user wrote one that this user may not read.
    return undefined;
  }
}

function save(path: string, bytecode: Buffer): void {
  try {
    (require('write-file-atomic') as typeof import('write-file-atomic')).sync(path, bytecode);
  } catch {
    // The package is installed where this user cannot write. It then starts without a cache.
  }
}
