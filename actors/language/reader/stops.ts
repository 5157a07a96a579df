import { LANGUAGES } from '../../../guards/language.js';
import { SHARED_WORDS } from '../lexicon.js';
import { spellingsOf } from '../text/script.js';
import { wordsOf } from '../text/tokens.js';
import type { Grammar, Vocabulary } from '../types.js';

const escaped = (text: string): string => text.replace(/[^\p{L}\d]/gu, '\\$&');

/** One expression for some phrases, however they are spaced and spelled. It needs no tokens, so no text is too long. */
function expressionFor(phrases: readonly (readonly string[])[]): RegExp {
  const spellings = spellingsOf(phrases.flat());
  const sources = phrases.map((words) => {
    const parts = words.map((word) =>
      /^[a-z]/.test(word)
        ? word.replace(/(?<=n)t$|(?<=t)s$/, "['’]?$&")
        : word.length === 1
          ? `[${escaped(spellings.get(word) ?? word)}]`
          : escaped(word),
    );
    const source = parts.join('[\\s-]{0,3}');
    // A word may be drawn out: "stoooop".
    return /^[a-z]/.test(words[0] ?? '') ? `(?<![a-z])${source.replace('stop', 's+t+o+p+')}(?![a-z])` : source;
  });
  return new RegExp(sources.join('|'), 'i');
}

export const stopPhrasesOf = (vocabulary: Vocabulary, language: (typeof LANGUAGES)[number]): string[] => [
  ...SHARED_WORDS[language].stops,
  ...SHARED_WORDS[language].emergencies,
  ...(vocabulary.words?.[language]?.stops ?? []),
];

/** A stop is heard in any language, whatever the rest of the utterance is in. */
export function stopFinder(vocabulary: Vocabulary): Grammar['findStop'] {
  const compile = (phrasesOf: (language: (typeof LANGUAGES)[number]) => readonly string[]): RegExp =>
    expressionFor(
      LANGUAGES.flatMap((language) => phrasesOf(language).map((phrase) => wordsOf(phrase, language))).filter(
        (words) => words.length > 0,
      ),
    );
  const anyStop = compile((language) => stopPhrasesOf(vocabulary, language));
  const emergency = compile((language) => SHARED_WORDS[language].emergencies);

  return (text) => {
    const plain = text.normalize('NFKC');
    if (!anyStop.test(plain)) return undefined;
    const meant = LANGUAGES.reduce((rest, language) => rest.replace(SHARED_WORDS[language].negatedStop, ' | '), plain);
    return anyStop.test(meant) ? { emergency: emergency.test(meant) } : undefined;
  };
}
