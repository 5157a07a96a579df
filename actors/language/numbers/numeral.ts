import type { Token } from '../text/tokens.js';

export interface Numeral {
  value: number;
  /** The position after its last token. */
  end: number;
  /** It is a number only before a unit, as "a" and "half" are. */
  needsUnit?: boolean;
  /** Its first syllable could as well be a particle. */
  doubtful?: boolean;
}

/** Reads the whole of the number that starts at a position, or nothing. */
export type NumeralReader = (tokens: readonly Token[], at: number) => Numeral | undefined;

/** "1,500" has a thousands separator, and "1,5" a decimal comma. */
export function digitsValue(token: Token | undefined): number | undefined {
  if (token?.kind !== 'digits') return undefined;
  const grouped = /^[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(token.text);
  const value = Number(grouped ? token.text.replaceAll(',', '') : token.text.replace(',', '.'));
  return Number.isFinite(value) ? value : undefined;
}

/** A fraction in figures, such as 3/4. */
export function slashFraction(tokens: readonly Token[], at: number): Numeral | undefined {
  const slash = tokens[at + 1]?.text;
  if (slash !== '/' && slash !== '⁄') return undefined;
  const [above, below] = [digitsValue(tokens[at]), digitsValue(tokens[at + 2])];
  return above && below && above < below ? { value: above / below, end: at + 3 } : undefined;
}
