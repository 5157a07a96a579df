import type { Work } from '../../guards/interruptible.js';
import { LANGUAGES, type Language } from '../../guards/language.js';
import { refuseStopsAsCommands } from './body-words.js';
import { cached } from './cache.js';
import { compileConditions, compileShapes, compileWords, type CompiledWords } from './compile-words.js';
import { exampleFinder, plainestOf } from './examples.js';
import { prepareConversation } from './reader/conversation/patterns.js';
import { parseQueries } from './reader/conversation/queries.js';
import { conversationReader } from './reader/conversation/talk.js';
import { prepareRemarks } from './reader/interjections/remarks.js';
import { stopFinder } from './reader/interjections/stops.js';
import { createReader } from './reader/read.js';
import { prepareTrees } from './reader/trees/read-trees.js';
import { samplesOf } from './samples.js';
import { commandFor, nameIn, naturalAmount, sayPlan } from './say.js';
import { languagesOf } from './text/script.js';
import type { ConversationReader, Grammar, QueryWords, Vocabulary } from './types.js';

export { clausesOf, quantitiesIn } from './text-facts.js';
export { loosest } from './reader/resolve/plan.js';
export { defaultRounds } from './reader/trees/bounds.js';
export { readerMessages } from './messages.js';

const NO_QUERIES = {};
/** How much of a text tells its language. */
const LONGEST_JUDGED = 4_000;

const samplerOf =
  ({ lexiconOf }: Pick<CompiledWords, 'lexiconOf'>): Grammar['samples'] =>
  (language, scene, options) =>
    lexiconOf(language).actions.flatMap((action) => samplesOf(action, lexiconOf(language), scene.targets(), options));

/** Queries have templates as actions do, so they can be walked in the same way. */
export const querySampler = ({ words = {} }: Vocabulary, queries: QueryWords): Grammar['samples'] =>
  samplerOf(compileConditions({ actions: {}, conditions: queries, words }));

/** The lexicons are for `explain`, which is not a method so that an engine's bundle can leave it out. */
export interface CompiledGrammar extends Grammar, Pick<CompiledWords, 'lexiconOf'> {
  /** Throws for a query's template that is malformed, naming it. */
  checkQueries(queries?: QueryWords): void;
}

/**
 * Throws for a template that is malformed, naming it. A language is compiled only when it is first needed. A vocabulary
 * that `isTested` is not even parsed until then, and must declare which of its actions take a target.
 */
export function compileGrammar(vocabulary: Vocabulary, isTested = false): CompiledGrammar {
  const { wordsIn, lexiconOf, targetUse } = compileWords(vocabulary, isTested);
  const conditions = compileConditions(vocabulary);
  const findStop = stopFinder(vocabulary);
  const shapes = compileShapes(vocabulary);
  for (const language of isTested ? [] : LANGUAGES)
    for (const parsed of [wordsIn, conditions.wordsIn, shapes.wordsIn]) refuseStopsAsCommands(parsed(language));
  const lexiconsOf = (language: Language) => ({
    steps: lexiconOf(language),
    condition: conditions.lexiconOf(language),
    shape: shapes.lexiconOf(language),
  });
  const readerOf = (stepsOf: typeof lexiconOf): Grammar['read'] =>
    createReader(stepsOf, findStop, {
      lexiconsOf: (language) => ({ ...lexiconsOf(language), steps: stepsOf(language) }),
      shapes: vocabulary.shapes,
    });
  const read = readerOf(lexiconOf);
  const prepared = new Set<Language>();
  const checked = new WeakSet<object>();
  const conversations = new WeakMap<object, ConversationReader>();

  const conversation: Grammar['conversation'] = (queries = NO_QUERIES) =>
    cached(conversations, queries, () => conversationReader(queries, { wordsIn, lexiconOf, readerOf }));

  function checkQueries(queries: QueryWords = NO_QUERIES): void {
    if (!checked.has(queries)) for (const language of LANGUAGES) parseQueries(queries, wordsIn(language));
    checked.add(queries);
  }

  function* prepare(text?: string): Work<void> {
    const needed = text === undefined ? LANGUAGES : languagesOf(text.slice(0, LONGEST_JUDGED), 'en');
    const left = needed.filter((language) => !prepared.has(language));
    // A stop needs only this much of its language.
    for (const language of left) yield void wordsIn(language);
    // An expression is compiled on its first use, and again to machine code on its second.
    for (const phrase of [...left, ...left].flatMap((language) => [...wordsIn(language).stopPhrases]))
      yield void findStop(phrase);
    // All are compiled before any is read, since a text in one language may be tried in another.
    for (const language of left) {
      yield* lexiconOf(language).prepare();
      yield* prepareRemarks(language);
      yield* prepareTrees(lexiconsOf(language));
      yield* prepareConversation(language);
    }
    // A few readings warm up the tables, the expressions and the reader's code. English is cheapest, so it is first.
    for (const language of left.toSorted((a, b) => Number(b === 'en') - Number(a === 'en'))) {
      const scene = { language, names: [], targets: () => [] };
      const own = vocabulary.words?.[language]?.examples ?? [];
      for (const sample of [...lexiconOf(language).words.warmUpTexts, ...own]) {
        const reading = read(sample, scene);
        yield;
        yield void conversation().talkIn(sample, scene, reading);
      }
      prepared.add(language);
    }
  }

  return {
    read,
    checkQueries,
    prepare,
    lexiconOf,
    conversation,
    findStop,
    examples: exampleFinder(vocabulary, lexiconOf, read),
    targetUse,
    nameOf: nameIn,
    languageOf: (text, otherwise) => languagesOf(text.slice(0, LONGEST_JUDGED), otherwise)[0],
    say: (steps, language, scene) => sayPlan(steps, lexiconOf(language), scene),
    command: (step, language, filler) => commandFor(step, lexiconOf(language), filler),
    conditions: {
      targetUse: conditions.targetUse,
      samples: samplerOf(conditions),
      command: (step, language, filler) => commandFor(step, conditions.lexiconOf(language), filler),
    },
    amount: (param, value, language) => naturalAmount(param, value, lexiconOf(language)),
    abilities: (language) =>
      lexiconOf(language).actions.flatMap((action) => plainestOf(action, lexiconOf(language), []).slice(0, 1)),
    samples: samplerOf({ lexiconOf }),
  };
}
