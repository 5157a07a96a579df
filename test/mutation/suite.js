import { createRequire } from 'node:module';
import { relative } from 'node:path';
import * as vitest from 'vitest';

/** The tests run on simulated time, so a process that has had nothing to do for this long is waiting in vain. */
const MOST_IDLE_MS = 400;

/** These take longer than the probe allows even with no mutant, so they are left out. */
const TOO_SLOW = /a flood is read in turns|commands that share nothing are refused past a limit/;

const require = createRequire(import.meta.url);

/** Thrown in place of starting a process, which would run the built package and see no mutant. */
export class OutOfReach extends Error {}

const refuse = () => {
  throw new OutOfReach();
};
const NO_PROCESSES = { spawn: refuse, spawnSync: refuse, execFile: refuse, execFileSync: refuse };

const withEach = (declare) =>
  Object.assign(declare, {
    each: (rows) => (title, body) =>
      rows.forEach((row, index) =>
        declare(`${title} [${index}]`, () => (rows.every(Array.isArray) ? body(...row) : body(row))),
      ),
  });

let cleanUps = [];

/** Evaluates a bundle, and gives the tests that it declares. The assertions are vitest's own. */
export async function collect(bundle) {
  const tests = [];
  const titles = [];
  let fileName;
  const test = withEach((title, body) => {
    const name = [...titles, title].join(' > ');
    if (!TOO_SLOW.test(name)) tests.push({ id: `${fileName}#${name}`, name, fileName, body });
  });
  const describe = withEach((title, body) => {
    titles.push(title);
    body();
    titles.pop();
  });
  const packages = {
    vitest: { ...vitest, test, it: test, describe, onTestFinished: (cleanUp) => cleanUps.unshift(cleanUp) },
    'node:child_process': NO_PROCESSES,
  };
  await bundle({ enter: (path) => (fileName = relative('.', path)), load: (name) => packages[name] ?? require(name) });
  return tests;
}

async function failureOf(act) {
  const start = performance.eventLoopUtilization();
  let fail;
  const mishap = new Promise((_, reject) => (fail = reject));
  const watch = setInterval(() => {
    if (performance.eventLoopUtilization(start).idle > MOST_IDLE_MS) fail(new Error('It waits for ever'));
  }, MOST_IDLE_MS / 4);
  process.on('unhandledRejection', fail).on('uncaughtException', fail);
  try {
    await Promise.race([mishap, Promise.resolve().then(act)]);
    return undefined;
  } catch (error) {
    return error ?? new Error('It threw nothing');
  } finally {
    clearInterval(watch);
    process.off('unhandledRejection', fail).off('uncaughtException', fail);
  }
}

/** Runs a test and what it left to clean up. Gives the first failure, if there is one. */
export async function run({ body }) {
  cleanUps = [];
  const failures = [await failureOf(body)];
  for (const cleanUp of cleanUps) failures.push(await failureOf(cleanUp));
  return failures.find(Boolean);
}
