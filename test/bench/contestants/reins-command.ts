import assert from 'node:assert/strict';
import { BODIES, engineOn } from '../bodies.js';
import type { Contestant } from '../contest.js';

export async function prepare(body: string): Promise<Contestant<number>> {
  const engine = engineOn(body);
  const { plain } = BODIES[body];
  return {
    facts: (await engine.decide(plain)).steps.length,
    async work() {
      const { status, reply } = await engine.submit(plain);
      assert.equal(status, 'done', reply);
    },
  };
}
