import assert from 'node:assert/strict';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { engineOn } from '../bodies.js';
import { rounded, type Row } from '../contest.js';

const MOST_GROWTH_MB = 5;

/** One engine with a listener, and commands of every ending, most of them with a text of their own. */
export async function measure(): Promise<Row[]> {
  const engine = engineOn('lift');
  const agent = engine.agent('agent');
  const { signal } = new AbortController();
  let ended = 0;
  engine.on('ended', () => ended++);
  const askAndAnswer = async (text: string, yes: boolean) =>
    engine.answer((await engine.submit(text)).question!.id, yes);
  const commands = [
    (cm: number) => engine.submit(`raise the table by ${cm} cm`, { signal }),
    (cm: number) => agent.submit({ steps: [{ action: 'raise', params: { distance_cm: cm } }] }),
    (cm: number) => askAndAnswer(`drop the table by ${cm} cm`, true),
    (cm: number) => askAndAnswer(`drop the table by ${cm} cm`, false),
    (cm: number) => engine.submit(`raise the table by ${cm} m`),
    (cm: number) => engine.submit(`polish table ${cm}`),
    (cm: number) => engine.submit(`lift ${cm} cm`, { id: String(cm) }),
    () => engine.submit('stop').then(engine.resume),
  ];

  let given = 0;
  async function heapAfter(total: number): Promise<number> {
    for (; given < total; given++) await commands[given % commands.length](1 + given / 10_000);
    assert.equal(ended, total);
    await nextTurn();
    assert.ok(globalThis.gc, 'run with --expose-gc');
    globalThis.gc();
    return process.memoryUsage().heapUsed / 1e6;
  }

  const [early, late] = [await heapAfter(20_000), await heapAfter(200_000)];
  await engine.close();
  return [
    {
      measure: 'Heap, 20,000 to 200,000 commands',
      found: `${(late - early).toFixed(2)} MB more (${rounded(early)} MB, ${rounded(late)} MB)`,
      target: `at most ${MOST_GROWTH_MB}`,
      met: late - early <= MOST_GROWTH_MB,
    },
  ];
}
