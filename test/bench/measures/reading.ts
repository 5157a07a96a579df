import { contest, rounded, type Row } from '../contest.js';

const TIMES_AS_FAST = 2;

const inWords = ({ right, wrong, of }): string =>
  `${rounded((100 * right) / of)}% right, ${rounded((100 * wrong) / of)}% wrong, of ${of}`;

/** From an utterance to the action that it asks for. */
export async function measure(files: string[]): Promise<Row[]> {
  const rows: Row[] = [];
  for (const language of ['en', 'zh', 'ja']) {
    const [reins, peer] = await contest(['reins-reader', language, ...files], ['nlpjs', language, ...files]);
    rows.push(
      {
        measure: `Reading ${language}, against NLP.js`,
        found: `${rounded(peer.us / reins.us)} times as fast (${rounded(reins.us)} µs, ${rounded(peer.us)} µs)`,
        target: `at least ${TIMES_AS_FAST}`,
        met: peer.us / reins.us >= TIMES_AS_FAST,
      },
      { measure: '  Reins', found: inWords(reins.facts) },
      { measure: '  NLP.js', found: inWords(peer.facts) },
    );
  }
  return rows;
}
