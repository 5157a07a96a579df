import type { Language } from '../../guards/language.js';
import { LANGUAGE_PACKS } from './languages.js';
import { amountsIn, quantitiesAt } from './numbers/quantities.js';
import { tidy, type Dimension } from './numbers/units.js';
import { languagesOf } from './text/script.js';
import { isPunctuation, tokenize, type Token } from './text/tokens.js';

interface SaidQuantity {
  /** As it was written. */
  text: string;
  /** In its dimension's base unit, or as said for a bare number. */
  value: number;
  dimension?: Dimension;
}

/** Every number and amount in a text, outside quotations. */
export function quantitiesIn(text: string, language: Language): SaidQuantity[] {
  const tokens = tokenize(text, language);
  const amounts = amountsIn(tokens, (at) => quantitiesAt(tokens, at, LANGUAGE_PACKS[language].measures));
  // How long a step is depends on the body, so "3 steps" is the bare number 3 here, and "a step" is left out.
  const said = amounts.filter(({ dimension, needsUnit }) => dimension !== 'steps' || !needsUnit);
  return said.map(({ from, end, value, dimension }) => ({
    text: text.slice(tokens[from]?.from, tokens[end - 1]?.to),
    value: tidy(value),
    ...(dimension && dimension !== 'steps' && { dimension }),
  }));
}

/** A text cut at its punctuation and its connectors, whatever its words mean. An amount is never cut. */
export function clausesOf(text: string, language: Language = languagesOf(text, 'en')[0]): string[] {
  const tokens = tokenize(text, language);
  const { measures, syntax } = LANGUAGE_PACKS[language];
  const clauses: Token[][] = [[]];
  for (let at = 0; at < tokens.length;) {
    const amountEnd = quantitiesAt(tokens, at, measures)[0]?.end;
    const cutEnd = isPunctuation(tokens[at]) ? at + 1 : syntax.clauseBreaks(tokens, at)?.end;
    const kept =
      cutEnd === undefined ? (amountEnd ?? at + 1) : syntax.verbEnding?.test(tokens[at]?.text ?? '') ? at + 1 : at;
    clauses.at(-1)?.push(...tokens.slice(at, kept));
    if (cutEnd !== undefined) clauses.push([]);
    at = cutEnd ?? kept;
  }
  return clauses.filter((clause) => clause.length > 0).map((clause) => text.slice(clause[0]?.from, clause.at(-1)?.to));
}
