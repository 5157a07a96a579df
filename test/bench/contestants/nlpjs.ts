import { containerBootstrap } from '@nlpjs/core';
import { Nlp } from '@nlpjs/nlp';
import { go2 } from '../../../dist/actors/bodies/go2/index.js';
import { sampleUtterances } from '../../../dist/actors/testing/index.js';
import type { Contestant } from '../contest.js';
import { ratesOf, utterancesIn } from '../utterances.js';

const PHRASES_AN_ACTION = 60;

/** Only its classifier is timed: no entities, sentiment or answers, though Reins reads the amounts as well. */
export async function prepare(language: string, ...files: string[]): Promise<Contestant<unknown>> {
  const { negatives, utterances } = await utterancesIn(language, files);
  const container = await containerBootstrap();
  const pack = await import(`@nlpjs/lang-${language}`);
  container.use(pack.LangEn ?? pack.LangZh ?? pack.LangJa);
  const nlp = new Nlp({ container, languages: [language], autoSave: false, autoLoad: false, nlu: { log: false } });
  for (const sample of sampleUtterances(go2(), { count: PHRASES_AN_ACTION })) {
    if (sample.language === language) nlp.addDocument(language, sample.text, sample.step.action);
  }
  for (const text of negatives) nlp.addDocument(language, text, 'None');
  await nlp.train();

  async function classify(text: string): Promise<string | undefined> {
    const { intent, score } = await nlp.classify(language, text);
    return intent === 'None' || score < nlp.settings.threshold ? undefined : intent;
  }

  /** It remembers the tokens of each whole utterance, and would only look them up from the second pass on. */
  function forgetUtterances(): void {
    container.get(`tokenizer-${language}`).cache = undefined;
    for (const nlu of Object.values<any>(nlp.nluManager.domainManagers[language].domains)) {
      if (nlu.cache) nlu.cache.results = {};
    }
  }

  return {
    facts: await ratesOf(classify, utterances),
    times: utterances.length,
    async work() {
      forgetUtterances();
      for (const { text } of utterances) await classify(text);
    },
  };
}
