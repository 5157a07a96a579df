import type { Language } from '../../../../guards/language.js';
import type { Model } from '../model.js';

export interface Size {
  width: number;
  height: number;
}

/** A body as it is now: a picture, and a few figures to go under it. */
export interface Scene {
  picture: Element;
  facts: Record<string, string | false | undefined>;
}

export type Painter<State> = (state: State, setting: { size: Size; model: Model; language: Language }) => Scene;

const HAN_ONLY = /^\p{sc=Han}+$/u;

/** Of the names that a thing answers to, the one most likely to be in this language. */
export function nameIn(language: Language, { name, aliases = [] }: { name: string; aliases?: string[] }): string {
  const names = [name, ...aliases];
  if (language === 'en') return names.find((each) => /^[ -~]+$/.test(each)) ?? name;
  if (language === 'zh') return names.find((each) => HAN_ONLY.test(each)) ?? name;
  const withKana = names.find((each) => /[\p{sc=Hiragana}\p{sc=Katakana}]/u.test(each));
  return withKana ?? names.findLast((each) => HAN_ONLY.test(each)) ?? name;
}
