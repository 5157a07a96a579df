import type { Language } from '../../../../guards/language.js';
import type { Query } from '../../../../guards/reading.js';
import type { BodyWords } from '../../body-words.js';
import { perLanguage } from '../../cache.js';
import { LANGUAGE_PACKS } from '../../languages.js';
import { signatureOf } from '../../signatures.js';
import { templateCompiler } from '../../templates/compile.js';
import { foreignParameter } from '../../templates/parameters.js';
import { oneOf } from '../../templates/pattern.js';
import { leavesOf, type Template } from '../../templates/template.js';
import { phraseMatcher } from '../../templates/whole-phrases.js';
import { TOPICS } from '../../pack/conversation-words.js';
import type { QueryWords } from '../../types.js';
import type { Match } from '../match/match.js';
import type { Utterance } from '../match/utterance.js';
import { patternOf, wholeMatcher } from './patterns.js';

const compilerFor = (language: Language) => templateCompiler(language, LANGUAGE_PACKS[language].writing.readings);

/** Checks a query's templates as an action's are checked. Free text could hide a stop, so a query takes none. */
function parsed(name: string, query: QueryWords[string], { language, parse, stopPhrases }: BodyWords): Template[] {
  const signature = signatureOf(query);
  return (query.say?.[language] ?? []).map((text) => {
    const invalid = (why: string): TypeError => new TypeError(`Invalid ${language} template "${text}": ${why}`);
    const template = parse(text);
    const foreign = foreignParameter(template, (param) => signature?.has(param) ?? true);
    if (foreign !== undefined) throw invalid(`the query "${name}" has no parameter "${foreign}"`);
    if (leavesOf([template]).some((leaf) => leaf.kind === 'slot' && leaf.slot.type === 'text'))
      throw invalid('a query cannot take free text');
    const stop = phraseMatcher(stopPhrases, compilerFor(language))(template);
    if (stop) throw new TypeError(`"${stop}" is a stop phrase, so it cannot be a way to ask ${name}`);
    return template;
  });
}

/** Throws for a query's template that is malformed, naming it. */
export const parseQueries = (queries: QueryWords, words: BodyWords): { name: string; templates: Template[] }[] =>
  Object.entries(queries).map(([name, query]) => ({ name, templates: parsed(name, query, words) }));

/** Undefined if a name in it is unknown or fits several things. */
function queryFrom(name: string, { bindings }: Match): Query | undefined {
  const params: Query['params'] = {};
  for (const binding of bindings) {
    if (binding.type === 'unitless') return undefined;
    if (binding.type === 'value' && !binding.aside) params[binding.param] = binding.value;
    if (binding.type !== 'names') continue;
    const [id, another] = binding.references.flatMap((reference) => ('ids' in reference ? reference.ids : []));
    if (id === undefined || another !== undefined) return undefined;
    params[binding.param] = id;
  }
  const { target, ...rest } = params;
  return { kind: 'query', name, params: rest, ...(typeof target === 'string' && { target }) };
}

type QueryReader = (utterance: Utterance) => { query: Query; inOwnWords: boolean } | undefined;

/** Makes the function that finds a query: by the body's own words, or else by those that every body knows. */
export function queryReader(queries: QueryWords, wordsIn: (language: Language) => BodyWords): QueryReader {
  const patternsOf = perLanguage((language) => {
    const compile = compilerFor(language);
    return parseQueries(queries, wordsIn(language)).map(({ name, templates }) => ({
      name,
      pattern: oneOf(templates.map(compile)),
    }));
  });

  return (utterance) => {
    const { language, words } = utterance.context.lexicon;
    const { asking, topics } = words.conversation;
    const whole = wholeMatcher(utterance, patternOf(language, asking));
    for (const { name, pattern } of patternsOf(language)) {
      const [query] = whole(pattern).flatMap((match) => queryFrom(name, match) ?? []);
      if (query) return { query, inOwnWords: true };
    }
    const name = TOPICS.find((topic) => whole(patternOf(language, topics[topic])).length > 0);
    return name && { query: { kind: 'query', name, params: {} }, inOwnWords: false };
  };
}
