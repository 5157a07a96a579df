// @ts-expect-error The dictionaries ship without types.
import simplifiedForms from 'opencc-js/dict/TSCharacters';
// @ts-expect-error The dictionaries ship without types.
import taiwanForms from 'opencc-js/dict/TWVariantsRev';
import type { Language } from '../../../guards/language.js';

const KANA = /[\u3041-\u3096\u30a1-\u30fa\uff66-\uff9d]/;
const HAN = /[\u3400-\u9fff]/;
const LATIN = /[a-zａ-ｚ]/i;
const QUOTED = /"[^"]{0,500}"|“[^”]{0,500}”|「[^」]{0,500}」/g;
const KATAKANA_OFFSET = 0x60;

let simplified: Map<string, string> | undefined;

function simplifications(): Map<string, string> {
  if (simplified) return simplified;
  const pairs = (dictionary: string) => dictionary.split('|').map((pair) => pair.split(' ') as [string, string]);
  const table = new Map(pairs(simplifiedForms));
  for (const [taiwan, standard] of pairs(taiwanForms)) {
    // 么 is a simplified character in its own right.
    if (taiwan !== '么' && !table.has(taiwan)) table.set(taiwan, table.get(standard) ?? standard);
  }
  return (simplified = table);
}

export const isHan = (text: string): boolean => HAN.test(text);

/** Simplifying would corrupt Japanese, so only Chinese is simplified. */
export function foldCharacter(character: string, language: Language): string {
  const code = character.charCodeAt(0);
  if (code >= 0x30a1 && code <= 0x30f6) return String.fromCharCode(code - KATAKANA_OFFSET);
  return language === 'zh' && code >= 0x3400 ? (simplifications().get(character) ?? character) : character;
}

/** For each of these folded characters, all that fold to it. */
export function spellingsOf(characters: Iterable<string>): Map<string, string> {
  const spellings = new Map<string, string>();
  for (const character of characters) {
    const code = character.charCodeAt(0);
    const katakana = code >= 0x3041 && code <= 0x3096 ? String.fromCharCode(code + KATAKANA_OFFSET) : '';
    spellings.set(character, character + katakana);
  }
  for (const [traditional, simple] of simplifications()) {
    const known = traditional.length === 1 ? spellings.get(simple) : undefined;
    if (known) spellings.set(simple, known + traditional);
  }
  return spellings;
}

/** The languages that a text could be in, the likeliest first. What is quoted may be in any, and does not count. */
export function languagesOf(text: string, conversation: Language): [Language, ...Language[]] {
  const unquoted = text.replace(QUOTED, '');
  const words = KANA.test(unquoted) || HAN.test(unquoted) || LATIN.test(unquoted) ? unquoted : text;
  const english: Language[] = LATIN.test(words) ? ['en'] : [];
  if (KANA.test(words)) return HAN.test(words) ? ['ja', 'zh', ...english] : ['ja', ...english];
  if (!HAN.test(words)) return [english[0] ?? conversation];
  const looksJapanese = () => Array.from(words.slice(0, 8)).some((character) => simplifications().has(character));
  const japanese = conversation === 'ja' || (conversation === 'en' && words.length <= 4 && looksJapanese());
  return japanese ? ['ja', 'zh', ...english] : ['zh', 'ja', ...english];
}
