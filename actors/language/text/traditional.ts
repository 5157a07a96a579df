// @ts-expect-error The dictionaries ship without types.
import simplifiedForms from 'opencc-js/dict/TSCharacters';
// @ts-expect-error The dictionaries ship without types.
import taiwanForms from 'opencc-js/dict/TWVariantsRev';

/** The characters of a two-byte encoding, from one lead byte to another. */
function charactersOf(encoding: string, firstLead: number, lastLead: number, firstTrail: number): Set<string> {
  const bytes: number[] = [];
  for (let lead = firstLead; lead <= lastLead; lead++) {
    for (let trail = firstTrail; trail < 0xff; trail++) bytes.push(lead, trail, 0x20);
  }
  return new Set(new TextDecoder(encoding).decode(Uint8Array.from(bytes)));
}

function commonPairs(): [traditional: number, simplified: number][] {
  const pairsIn = (dictionary: string) => dictionary.split('|').map((pair) => pair.split(' ') as [string, string]);
  const table = new Map(pairsIn(simplifiedForms));
  for (const [taiwan, standard] of pairsIn(taiwanForms)) {
    // 么 is a simplified character in its own right.
    if (taiwan !== '么' && !table.has(taiwan)) table.set(taiwan, table.get(standard) ?? standard);
  }
  const commonSimplified = charactersOf('gbk', 0xb0, 0xd7, 0xa1);
  const commonTraditional = charactersOf('big5', 0xa4, 0xc6, 0x40);
  return [...table]
    .filter(([from, to]) => from !== to && from.length + to.length === 2)
    .filter(([from, to]) => commonSimplified.has(to) || commonTraditional.has(from))
    .map(([from, to]): [number, number] => [from.charCodeAt(0), to.charCodeAt(0)])
    .sort(([a], [b]) => a - b);
}

const pairs = commonPairs();
const steps = (side: 0 | 1): number[] => pairs.map((pair, index) => pair[side] - (pairs[index - 1]?.[side] ?? 0));

/**
 * The common traditional characters and their simplified forms, each as the step from the code point before it, which
 * compresses to a third of the whole dictionary. The build replaces this module with the two arrays.
 */
export const TRADITIONAL_STEPS = steps(0);
export const SIMPLIFIED_STEPS = steps(1);
