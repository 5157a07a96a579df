import type { Language } from '../../../guards/language.js';
import type { Target } from '../../body/definition.js';
import type { Lexicon } from '../lexicon.js';
import { isHan } from '../text/script.js';
import { isPunctuation, tokenize, type Token } from '../text/tokens.js';
import type { Scene } from '../types.js';
import { NUMBER_WORDS } from '../en/numerals.js';

/** `key` is the words run together, so that "key card" is "keycard". */
export interface Name {
  words: readonly string[];
  key: string;
}

export interface NameMatch {
  end: number;
  how: 'whole' | 'part';
  ids: string[];
}

const MOST_CACHED_NAMES = 20_000;
const cache: Record<Language, Map<string, Name>> = { zh: new Map(), ja: new Map(), en: new Map() };

/** "Door two" is "Door 2". */
const nameWord = (token: Token): string =>
  (token.kind === 'word' ? NUMBER_WORDS.get(token.text)?.toString() : undefined) ?? token.text;

/** Inside a name these may be said or left out: 蓝色的舱门 is 蓝色舱门. */
const isParticle = (word: string): boolean => word === '的' || word === 'の';

/** The same names come back with every command, and folding them is most of what a large world costs. */
export function foldName(text: string, language: Language): Name {
  const names = cache[language];
  let name = names.get(text);
  if (!name) {
    const all = tokenize(text, language).flatMap((token) => (isPunctuation(token) ? [] : [nameWord(token)]));
    const words = all.filter((word, at) => at === 0 || at === all.length - 1 || !isParticle(word));
    if (names.size >= MOST_CACHED_NAMES) names.clear();
    names.set(text, (name = { words, key: words.join('') }));
  }
  return name;
}

export const labelsOf = (target: Target): readonly string[] => [target.name, ...(target.aliases ?? [])];

const isPlural = (key: string, of: string): boolean => key === `${of}s` || key === `${of}es`;

/** What can be named during one command: the targets, and the body itself. */
export class Names {
  #targets?: readonly Target[];
  #entries?: { target: Target; name: Name }[];
  readonly #own: readonly Name[];

  constructor(
    private readonly lexicon: Lexicon,
    private readonly scene: Pick<Scene, 'names' | 'targets'>,
  ) {
    this.#own = [...lexicon.names, ...scene.names].map((name) => foldName(name, lexicon.language));
  }

  targets(kind: string | undefined): Target[] {
    return (this.#targets ??= this.scene.targets()).filter((target) => target.kind === kind);
  }

  /** Where a name for the body ends, if one starts here. */
  ownNameAt(tokens: readonly Token[], at: number): number[] {
    const ends: number[] = [];
    for (const { words } of this.#own) {
      const said = (word: string, offset: number): boolean => {
        const token = tokens[at + offset];
        return token !== undefined && nameWord(token) === word;
      };
      if (words.length > 0 && words.every(said)) ends.push(at + words.length);
    }
    return ends;
  }

  /** Each run of tokens from a position that is a name, or part of one. A whole name hides the names it is part of. */
  at(tokens: readonly Token[], at: number, kind: string | undefined): NameMatch[] {
    const found: NameMatch[] = [];
    let candidates = this.#all();
    let before: string[] = [];
    for (let end = at + 1; end <= tokens.length && candidates.length > 0; end++) {
      const token = tokens[end - 1];
      if (!token || token.kind === 'quote' || (isPunctuation(token) && end === at + 1)) break;
      if (isPunctuation(token)) continue;
      const words = [...before, nameWord(token)];
      const key = words.join('');
      const singular = key.length > 3 ? key.replace(/e?s$/, '') : key;
      const holding = candidates.filter(({ target, name }) => target.kind === kind && name.key.includes(singular));
      if (end === at + 1 || !isParticle(token.text)) [before, candidates] = [words, holding];
      const fitting = (fits: (name: Name) => boolean) => [
        ...new Set(holding.filter(({ name }) => fits(name)).map(({ target }) => target.id)),
      ];
      const whole = fitting((name) => name.key === key);
      const ids = whole.length > 0 ? whole : fitting((name) => this.#isPart(words, key, name));
      if (ids.length > 0) found.push({ end, how: whole.length > 0 ? 'whole' : 'part', ids });
    }
    return found;
  }

  /** Whole English words; of CJK, the tail, which is the noun, or a beginning that is a word's length. */
  #isPart(words: readonly string[], key: string, name: Name): boolean {
    if (isPlural(key, name.key) || isPlural(name.key, key)) return true;
    const start = name.words.findIndex((_, from) => words.every((word, offset) => name.words[from + offset] === word));
    if (start < 0 || this.lexicon.words.functionWords.test(words.join(this.lexicon.words.saying.space))) return false;
    if (/^[a-z\d]/.test(key)) return key.length > 1 || /\d/.test(key);
    if (name.key.endsWith(key)) return key.length > 1 || isHan(key);
    return key.length > (isHan(key) ? 1 : 2) && (start === 0 || isHan(key));
  }

  #all(): { target: Target; name: Name }[] {
    if (this.#entries) return this.#entries;
    const entries: { target: Target; name: Name }[] = [];
    for (const target of (this.#targets ??= this.scene.targets())) {
      for (const label of labelsOf(target)) entries.push({ target, name: foldName(label, this.lexicon.language) });
    }
    return (this.#entries = entries);
  }
}
