import type { Language } from '../../../guards/language.js';
import { SIMPLIFIED_STEPS, TRADITIONAL_STEPS } from './traditional.js';

const KANA = /[\u3041-\u3096\u30a1-\u30fa\uff66-\uff9d]/;
const HAN = /[\u3400-\u9fff]/;
const LATIN = /[a-zａ-ｚ]/i;
const QUOTED = /"[^"]{0,500}"|“[^”]{0,500}”|「[^」]{0,500}」/g;
const KATAKANA_OFFSET = 0x60;

const simplified = new Map<string, string>();
const traditional = new Map<string, string>();
for (let [index, from, to] = [0, 0, 0]; index < TRADITIONAL_STEPS.length; index++) {
  const complex = String.fromCharCode((from += TRADITIONAL_STEPS[index] ?? 0));
  const simple = String.fromCharCode((to += SIMPLIFIED_STEPS[index] ?? 0));
  simplified.set(complex, simple);
  traditional.set(simple, (traditional.get(simple) ?? '') + complex);
}

export const isHan = (text: string): boolean => HAN.test(text);

/** Simplifying would corrupt Japanese, so only Chinese is simplified. */
export function foldCharacter(character: string, language: Language): string {
  const code = character.charCodeAt(0);
  if (code >= 0x30a1 && code <= 0x30f6) return String.fromCharCode(code - KATAKANA_OFFSET);
  return language === 'zh' ? (simplified.get(character) ?? character) : character;
}

/** All the characters that fold to this one. */
export function spellingsOf(character: string): string {
  const code = character.charCodeAt(0);
  if (code >= 0x3041 && code <= 0x3096) return character + String.fromCharCode(code + KATAKANA_OFFSET);
  return character + (traditional.get(character) ?? '');
}

/** Japanese shares these simplified forms. */
const SHARED_FORMS = /[台体来会学号国点灯机里面制御出向家布板云后干系表回折]/;

export const hasSimplified = (text: string): boolean =>
  Array.from(text).some((each) => traditional.has(each) && !SHARED_FORMS.test(each));

/** The languages that a text could be in, the likeliest first. What is quoted may be in any, and does not count. */
export function languagesOf(text: string, conversation: Language): [Language, ...Language[]] {
  const unquoted = text.replace(QUOTED, '');
  const words = KANA.test(unquoted) || HAN.test(unquoted) || LATIN.test(unquoted) ? unquoted : text;
  const english: Language[] = LATIN.test(words) ? ['en'] : [];
  if (KANA.test(words)) return HAN.test(words) ? ['ja', 'zh', ...english] : ['ja', ...english];
  if (!HAN.test(words)) return [english[0] ?? conversation];
  const looksJapanese = () => Array.from(words.slice(0, 8)).some((character) => simplified.has(character));
  const japanese = conversation === 'ja' || (conversation === 'en' && words.length <= 4 && looksJapanese());
  return japanese ? ['ja', 'zh', ...english] : ['zh', 'ja', ...english];
}
