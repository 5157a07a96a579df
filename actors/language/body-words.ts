import type { Language } from '../../guards/language.js';
import { LANGUAGE_PACKS } from './languages.js';
import { choicesIn, type Signature } from './signatures.js';
import { templateCompiler } from './templates/compile.js';
import { foreignParameter, unknownParameter } from './templates/parameters.js';
import { templateParser } from './templates/parse.js';
import { phraseMatcher } from './templates/whole-phrases.js';
import type { Template } from './templates/template.js';
import { wordsOf } from './text/tokens.js';
import type { Vocabulary } from './types.js';

/** One language of one body, parsed and checked. A `Lexicon` compiles it when the language is first needed. */
export interface BodyWords {
  language: Language;
  actions: readonly { name: string; signature: Signature; templates: readonly Template[]; texts: readonly string[] }[];
  anywhere: readonly Template[];
  forbidden: readonly (readonly [code: string, phrases: readonly Template[]])[];
  names: readonly string[];
  stepCm: number | undefined;
  /** Each is its folded words, with spaces between. */
  stopPhrases: ReadonlySet<string>;
  /** Parses a template with the body's parts. */
  parse: (template: string) => Template;
}

/** Otherwise "stop" could start something. */
export function refuseStopsAsCommands({ language, stopPhrases, actions }: BodyWords): void {
  const stopIn = phraseMatcher(stopPhrases, templateCompiler(language, LANGUAGE_PACKS[language].writing.readings));
  for (const { name, templates } of actions) {
    const phrase = templates.map(stopIn).find((found) => found !== undefined);
    if (phrase) throw new TypeError(`"${phrase}" is a stop phrase, so it cannot be a way to say ${name}`);
  }
}

/** A language's stop phrases and the body's own, each as its folded words. */
export function stopsOf(language: Language, { words }: Vocabulary): string[][] {
  const { stops, emergencies } = LANGUAGE_PACKS[language];
  return [...stops, ...emergencies, ...(words?.[language]?.stops ?? [])]
    .map((phrase) => wordsOf(phrase, language))
    .filter(({ length }) => length > 0);
}

/** Throws for a template that is malformed, naming it. */
export function checkWords(
  language: Language,
  vocabulary: Vocabulary,
  signatures: ReadonlyMap<string, Signature>,
): BodyWords {
  const own = vocabulary.words?.[language] ?? {};
  const pack = LANGUAGE_PACKS[language];
  const parse = templateParser({
    language,
    parts: { ...pack.parts, ...own.parts },
    choicesOf: (param) => [...new Set([...signatures.values()].flatMap((each) => choicesIn(each?.get(param))))],
  });
  const actions = Object.entries(vocabulary.actions).map(([name, { say }]) => {
    const signature = signatures.get(name);
    const texts = say?.[language] ?? [];
    const templates = texts.map((text) => {
      const template = parse(text);
      const foreign = foreignParameter(template, (param) => signature?.has(param) ?? true);
      if (foreign === undefined) return template;
      throw new TypeError(
        `Invalid ${language} template "${text}": "${name}" has no parameter "${foreign}" in its params`,
      );
    });
    return { name, signature, templates, texts };
  });
  const anywhere = (own.anywhere ?? []).map(parse);
  const unknown = unknownParameter([...actions.flatMap(({ templates }) => templates), ...anywhere], (param) =>
    actions.some(({ signature }) => signature?.has(param) ?? true),
  );
  if (unknown !== undefined)
    throw new TypeError(`Invalid ${language} template: no action has a parameter "${unknown}"`);
  return {
    language,
    actions,
    anywhere,
    forbidden: Object.entries(own.forbidden ?? {}).map(([code, phrases]) => [code, phrases.map(parse)]),
    // A name is the same name in any language: "Jack、ドアを開けて".
    names: Object.values(vocabulary.words ?? {}).flatMap(({ names }) => names ?? []),
    stepCm: own.stepCm ?? Object.values(vocabulary.words ?? {}).find(({ stepCm }) => stepCm)?.stepCm,
    stopPhrases: new Set(stopsOf(language, vocabulary).map((phrase) => phrase.join(' '))),
    parse,
  };
}
