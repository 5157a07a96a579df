import type { Work } from '../../../../guards/interruptible.js';
import type { Language } from '../../../../guards/language.js';
import { perLanguage } from '../../cache.js';
import { LANGUAGE_PACKS } from '../../languages.js';
import type { Pattern } from '../../templates/pattern.js';
import { sharedCompiler } from '../../templates/shared.js';
import { isPunctuation } from '../../text/tokens.js';
import { hasCue, type Match } from '../match/match.js';
import { reach } from '../match/reach.js';
import type { Utterance } from '../match/utterance.js';

const compilerOf = perLanguage((language) => {
  const { conversation, parts, writing } = LANGUAGE_PACKS[language];
  return sharedCompiler(language, { ...parts, ...conversation.parts }, writing.readings);
});

/** One of the templates in a language's `conversation`. */
export const patternOf = (language: Language, template: string): Pattern => compilerOf(language)(template);

/** Whether one of those templates matches anywhere in an utterance. */
export function mentions(utterance: Utterance, template: string): boolean {
  const pattern = patternOf(utterance.context.lexicon.language, template);
  return utterance.tokens.some((_, at) => utterance.strict.match(pattern, at).length > 0);
}

export function* prepareConversation(language: Language): Work<void> {
  const { asking, topics, followUps, withdrawal, resumption, praise, lessons, clauses } =
    LANGUAGE_PACKS[language].conversation;
  const tables = [topics, followUps, lessons, clauses].flatMap((table) => Object.values(table).flat(2));
  for (const template of [asking, withdrawal, resumption, praise, ...tables]) yield void patternOf(language, template);
}

/** Each position that can be reached by skipping punctuation, fillers, courtesies and whatever `more` matches. */
export function idleFrom(utterance: Utterance, from: number, more?: Pattern): Set<number> {
  const { tokens, context, strict } = utterance;
  const misplaced = from === 0 ? '_trails' : '_leads';
  return reach([from], (at, ends) => {
    if (isPunctuation(tokens[at])) ends.add(at + 1);
    const matches = [...utterance.shared('fillers', at), ...utterance.shared('courtesy', at)];
    for (const match of more ? [...matches, ...strict.match(more, at)] : matches)
      if (!hasCue(match, misplaced) && match.bindings.every(({ type }) => type !== 'offer')) ends.add(match.end);
    for (const end of context.names.ownNameAt(tokens, at)) ends.add(end);
  });
}

/** Makes a function that matches a pattern against all of an utterance but such words, the cheapest match first. */
export function wholeMatcher(utterance: Utterance, more?: Pattern): (pattern: Pattern) => Match[] {
  const starts = [...idleFrom(utterance, 0, more)];
  return (pattern) =>
    starts
      .flatMap((from) => utterance.match(pattern, from).filter(({ end }) => end > from))
      .filter(({ end }) => idleFrom(utterance, end, more).has(utterance.tokens.length))
      .sort((a, b) => a.cost - b.cost);
}
