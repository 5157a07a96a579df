import type { Language } from '../../guards/language.js';
import { SHARED_WORDS } from './lexicon.js';
import { amountsIn, quantitiesAt, tidy, type Dimension } from './numbers/quantities.js';
import { languagesOf } from './text/script.js';
import { phraseSet } from './text/phrase-table.js';
import { isPunctuation, tokenize, type Token } from './text/tokens.js';

export interface SaidQuantity {
  /** As it was written. */
  text: string;
  /** In centimetres, degrees or seconds, or as said for a bare number. */
  value: number;
  dimension?: Dimension;
}

const CONNECTORS = {
  en: phraseSet('en', 'and|then|after that|afterwards|after|before|finally|but'),
  zh: phraseSet('zh', '然后|接着|之后|以后|之前|随后|最后|并且|并|再|顺便|同时'),
  ja: phraseSet('ja', 'てから|でから|それから|そして|次に|最後に|その後|たら|た後|たあと'),
};

/** Every number and amount in a text, outside quotations. */
export function quantitiesIn(text: string, language: Language): SaidQuantity[] {
  const tokens = tokenize(text, language);
  const amounts = amountsIn(tokens, (at) => quantitiesAt(tokens, at, SHARED_WORDS[language].measures));
  return amounts.map(({ from, end, value, dimension }) => ({
    text: text.slice(tokens[from]?.from, tokens[end - 1]?.to),
    value: tidy(value),
    ...(dimension && { dimension }),
  }));
}

/** A text cut at its punctuation and its connectors, whatever its words mean. An amount is never cut. */
export function clausesOf(text: string, language: Language = languagesOf(text, 'en')[0]): string[] {
  const tokens = tokenize(text, language);
  const clauses: Token[][] = [[]];
  for (let at = 0; at < tokens.length;) {
    const amountEnd = quantitiesAt(tokens, at, SHARED_WORDS[language].measures)[0]?.end;
    const cutEnd = isPunctuation(tokens[at]) ? at + 1 : CONNECTORS[language](tokens, at)?.end;
    // The て of てから belongs to its verb.
    const kept = cutEnd === undefined ? (amountEnd ?? at + 1) : /[てでた]/.test(tokens[at]?.text ?? '') ? at + 1 : at;
    clauses.at(-1)?.push(...tokens.slice(at, kept));
    if (cutEnd !== undefined) clauses.push([]);
    at = cutEnd ?? kept;
  }
  return clauses.filter((clause) => clause.length > 0).map((clause) => text.slice(clause[0]?.from, clause.at(-1)?.to));
}
