// @ts-expect-error The dictionaries ship without types.
import simplifiedForms from 'opencc-js/dict/TSCharacters';
// @ts-expect-error The dictionaries ship without types.
import taiwanForms from 'opencc-js/dict/TWVariantsRev';

/** The first level of GB 2312: the 3,755 commonest simplified characters. */
function commonCharacters(): Set<string> {
  const bytes: number[] = [];
  for (let lead = 0xb0; lead <= 0xd7; lead++) for (let trail = 0xa1; trail < 0xff; trail++) bytes.push(lead, trail);
  return new Set(new TextDecoder('gbk').decode(Uint8Array.from(bytes)));
}

function commonPairs(): [traditional: number, simplified: number][] {
  const pairsIn = (dictionary: string) => dictionary.split('|').map((pair) => pair.split(' ') as [string, string]);
  const table = new Map(pairsIn(simplifiedForms));
  for (const [taiwan, standard] of pairsIn(taiwanForms)) {
    // 么 is a simplified character in its own right.
    if (taiwan !== '么' && !table.has(taiwan)) table.set(taiwan, table.get(standard) ?? standard);
  }
  const commonSimplified = commonCharacters();
  return [...table]
    .filter(([from, to]) => from !== to && from.length + to.length === 2)
    .filter(([, to]) => commonSimplified.has(to))
    .map(([from, to]): [number, number] => [from.charCodeAt(0), to.charCodeAt(0)])
    .sort(([a], [b]) => a - b);
}

const pairs = commonPairs();
const steps = (side: 0 | 1): number[] => pairs.map((pair, index) => pair[side] - (pairs[index - 1]?.[side] ?? 0));

/**
 * The common traditional characters and their simplified forms, each as the step from the code point before it, which
 * compresses to a quarter of the whole dictionary. The build replaces this module with the two arrays.
 */
export const TRADITIONAL_STEPS = steps(0);
export const SIMPLIFIED_STEPS = steps(1);
