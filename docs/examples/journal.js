import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createEngine } from 'reins';
import { cart } from 'reins/cart';
import { openJournal, readJournal } from 'reins/journal';

const folder = mkdtempSync(join(tmpdir(), 'journal-'));
const path = join(folder, 'cart.jsonl');

const engine = createEngine({ body: cart(), journal: openJournal(path) });
const { question } = await engine.agent('planner').submit('go forward 20 m');
await engine.answer(question.id, false, { by: 'night shift' });
await engine.close();

for (const entry of readJournal(path).runs[0].entries) {
  if (entry.type === 'answered') console.log(`${entry.by} said ${entry.answer} to ${entry.source}`);
}

rmSync(folder, { recursive: true });
