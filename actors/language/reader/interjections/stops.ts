import { LANGUAGES } from '../../../../guards/language.js';
import { stopsOf } from '../../body-words.js';
import { LANGUAGE_PACKS } from '../../languages.js';
import { phraseSearch, searchable } from '../../text/phrase-search.js';
import { wordsOf } from '../../text/tokens.js';
import type { Grammar, Vocabulary } from '../../types.js';

const without = (text: string, exceptions: readonly RegExp[]): string =>
  exceptions.reduce((rest, exception) => rest.replace(exception, ' | '), text);

/** A stop is heard in any language, whatever the rest of the utterance is in. It needs no lexicon. */
export function stopFinder(vocabulary: Vocabulary): Grammar['findStop'] {
  const hasStop = phraseSearch(LANGUAGES.flatMap((language) => stopsOf(language, vocabulary)));
  const hasEmergency = phraseSearch(
    LANGUAGES.flatMap((language) => LANGUAGE_PACKS[language].emergencies.map((phrase) => wordsOf(phrase, language))),
  );
  const packs = Object.values(LANGUAGE_PACKS);
  const notStops = packs.map((pack) => pack.notStops);
  const notEmergencies = packs.flatMap(({ interjections }) => interjections.notEmergencies ?? []);

  return (text) => {
    const plain = searchable(text);
    if (!hasStop(plain)) return undefined;
    const meant = without(plain, notStops);
    return hasStop(meant) ? { emergency: hasEmergency(without(meant, notEmergencies)) } : undefined;
  };
}
