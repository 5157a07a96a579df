import assert from 'node:assert/strict';
import { engineOn } from '../bodies.js';
import type { Contestant } from '../contest.js';

export function prepare(): Contestant {
  let sent = 0;
  const engine = engineOn('lift', { perform: () => sent++ });
  return {
    async work() {
      sent = 0;
      const { question } = await engine.submit('drop the table by 20 cm');
      assert.ok(question && sent === 0);
      await engine.answer(question.id, true);
      assert.equal(sent, 1);
    },
  };
}
