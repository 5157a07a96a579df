import { declareFactoryPlugin, PluginKind } from '@stryker-mutator/api/plugin';
import { DryRunStatus, MutantRunStatus, TestStatus } from '@stryker-mutator/api/test-runner';
import { bundleTests } from './bundle.js';
import { loops, probe } from './probe.js';
import { collect, OutOfReach, run } from './suite.js';

/**
 * A chart is a constant, so most of its mutants are active while its module loads. Stryker's runner for vitest starts
 * a worker and imports everything again for each of them. This one stays in one process, and evaluates a bundle again.
 */
class WarmRunner {
  #bundle;
  #unmutated;
  /** The ids of the tests that have killed, the latest first. Neighbouring mutants tend to fall to the same test. */
  #killers = [];

  constructor(prefixes) {
    this.prefixes = prefixes;
  }

  capabilities() {
    return { reloadEnvironment: true };
  }

  async init() {
    this.#bundle = await bundleTests(this.prefixes);
    // A broken engine can throw after the test that it failed has ended.
    process.removeAllListeners('unhandledRejection');
    process.on('unhandledRejection', () => {}).on('uncaughtException', () => {});
  }

  async dryRun() {
    const tests = [];
    for (const { body, ...test } of await collect(this.#bundle)) {
      probe.currentTestId = test.id;
      const start = performance.now();
      let failure;
      // Such a test would count every mutant that reaches it as killed.
      if (await loops(async () => (failure = await run({ body })))) failure = new Error('It is too slow: see TOO_SLOW');
      const status = failure ? TestStatus[failure instanceof OutOfReach ? 'Skipped' : 'Failed'] : TestStatus.Success;
      tests.push({ ...test, status, timeSpentMs: performance.now() - start, failureMessage: failure?.stack });
    }
    probe.currentTestId = undefined;
    return { status: DryRunStatus.Complete, tests, mutantCoverage: probe.mutantCoverage };
  }

  async mutantRun({ activeMutant, mutantActivation, testFilter }) {
    probe.activeMutant = undefined;
    if (mutantActivation !== 'static') this.#unmutated ??= await collect(this.#bundle);
    probe.activeMutant = activeMutant.id;
    let tests;
    try {
      tests = mutantActivation === 'static' ? await collect(this.#bundle) : this.#unmutated;
    } catch (error) {
      return killed([], `It does not load: ${String(error)}`, 0);
    }
    return this.#firstKill(testFilter ? tests.filter(({ id }) => testFilter.includes(id)) : tests);
  }

  async #firstKill(tests) {
    const rankOf = ({ id }) => (this.#killers.includes(id) ? this.#killers.indexOf(id) : this.#killers.length);
    for (const [index, test] of tests.toSorted((a, b) => rankOf(a) - rankOf(b)).entries()) {
      let failure;
      if (await loops(async () => (failure = await run(test)))) return { status: MutantRunStatus.Timeout };
      if (!failure || failure instanceof OutOfReach) continue;
      this.#killers = [test.id, ...this.#killers.filter((id) => id !== test.id)];
      return killed([test.id], String(failure).slice(0, 200), index + 1);
    }
    return { status: MutantRunStatus.Survived, nrOfTests: tests.length };
  }
}

function killed(killedBy, failureMessage, nrOfTests) {
  return { status: MutantRunStatus.Killed, killedBy, failureMessage, nrOfTests };
}

const create = Object.assign((options) => new WarmRunner(options.warm.tests), { inject: ['options'] });

export const strykerPlugins = [declareFactoryPlugin(PluginKind.TestRunner, 'warm', create)];
