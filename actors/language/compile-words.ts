import { LANGUAGES, type Language } from '../../guards/language.js';
import { checkWords, type BodyWords } from './body-words.js';
import { cached, perLanguage } from './cache.js';
import { Lexicon } from './lexicon.js';
import { signatureOf } from './signatures.js';
import { alwaysHasTarget, leavesOf } from './templates/template.js';
import type { Grammar, Vocabulary } from './types.js';

/** A set of templates. Each language is parsed, and then compiled, when it is first needed. */
export interface CompiledWords {
  /** Throws for a template that is malformed, naming it. */
  wordsIn: (language: Language) => BodyWords;
  lexiconOf: (language: Language) => Lexicon;
  targetUse: Grammar['targetUse'];
}

/** With `declaresTargets`, an action that has no `target` takes none, and its templates need not be parsed to tell. */
export function compileWords(vocabulary: Vocabulary, declaresTargets = false): CompiledWords {
  const signatures = new Map(Object.entries(vocabulary.actions).map(([name, action]) => [name, signatureOf(action)]));
  const targetUses = new Map<string, ReturnType<Grammar['targetUse']>>();
  const wordsIn = perLanguage((language) => checkWords(language, vocabulary, signatures));
  const lexiconOf = perLanguage(
    (language) => new Lexicon(wordsIn(language), (action) => targetUse(action) === 'required'),
  );

  function useInTemplates(action: string): ReturnType<Grammar['targetUse']> {
    const templates = LANGUAGES.flatMap(
      (language) => wordsIn(language).actions.find(({ name }) => name === action)?.templates ?? [],
    );
    if (!leavesOf(templates).some(alwaysHasTarget)) return 'none';
    return templates.every(alwaysHasTarget) ? 'required' : 'optional';
  }

  function targetUse(action: string): ReturnType<Grammar['targetUse']> {
    if (!signatures.has(action)) return 'none';
    return (
      vocabulary.actions[action]?.target ?? (declaresTargets ? 'none' : cached(targetUses, action, useInTemplates))
    );
  }
  return { wordsIn, lexiconOf, targetUse };
}

/** Conditions are matched as actions are, by a lexicon of their own. Of the body's words it shares only the parts. */
export const compileConditions = ({ conditions = {}, words = {} }: Vocabulary): CompiledWords =>
  compileWords({
    actions: conditions,
    words: Object.fromEntries(LANGUAGES.map((language) => [language, { parts: words[language]?.parts }])),
  });

/** So are shapes, with all of the body's words. Its actions are there, with no templates, for their parameters. */
export function compileShapes({ actions, shapes, words }: Vocabulary): CompiledWords {
  if (!shapes) return compileWords({ actions: {} });
  const silent = Object.entries(actions).map(([name, { params }]) => [name, { params }] as const);
  return compileWords({ actions: { ...Object.fromEntries(silent), ...shapes }, words });
}
