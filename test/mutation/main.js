// npm run mutation -- [SUBJECT...]. The reports go to reports/mutation/, and a later run tries only what has changed.
// Stryker keeps the verdict on a static mutant even when tests are added: delete that folder to try it again.
import { availableParallelism } from 'node:os';
import { Stryker } from '@stryker-mutator/core';
import { SUBJECTS } from './subjects.js';

const TARGET_PERCENT = 90;

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SUBJECTS);
const unknown = names.find((name) => !Object.hasOwn(SUBJECTS, name));
if (unknown) {
  console.error(`There is no subject "${unknown}". There are: ${Object.keys(SUBJECTS).join(', ')}`);
  process.exit(2);
}

const mutantsOf = (name) =>
  new Stryker({
    mutate: SUBJECTS[name].mutate,
    warm: { tests: SUBJECTS[name].tests },
    plugins: [new URL('runner.js', import.meta.url).href],
    testRunner: 'warm',
    coverageAnalysis: 'perTest',
    concurrency: availableParallelism(),
    // The probe breaks most loops. A shorter wait would count a slow test on a busy machine as a kill.
    timeoutMS: 20_000,
    dryRunTimeoutMinutes: 15,
    maxTestRunnerReuse: 200,
    incremental: true,
    incrementalFile: `reports/mutation/${name}.json`,
    reporters: ['progress-append-only', 'html'],
    htmlReporter: { fileName: `reports/mutation/${name}.html` },
    warnings: { unknownOptions: false, slow: false },
    ignorePatterns: ['/dist', '/docs', '/reports'],
    disableTypeChecks: false,
    // Stryker would rewrite this file through an API that TypeScript 7 no longer has.
    tsconfigFile: 'none',
  }).runMutationTest();

function scoreOf(mutants) {
  const count = (...statuses) => mutants.filter(({ status }) => statuses.includes(status)).length;
  return {
    mutants: mutants.length,
    killed: count('Killed'),
    'timed out': count('Timeout'),
    survived: count('Survived'),
    'not covered': count('NoCoverage'),
    'score (%)': Number(((100 * count('Killed', 'Timeout')) / mutants.length).toFixed(1)),
  };
}

const results = new Map();
for (const name of names) results.set(name, await mutantsOf(name));
results.set('all', [...results.values()].flat());
const scores = Object.fromEntries([...results].map(([name, mutants]) => [name, scoreOf(mutants)]));
console.table(scores);
if (scores.all['score (%)'] < TARGET_PERCENT) process.exitCode = 1;
