import assert from 'node:assert/strict';
import { Agent, Runner, setTracingDisabled, tool, Usage, type Model } from '@openai/agents';
import * as z from 'zod';
import type { Contestant } from '../contest.js';

/** The model answers at once, the run is resumed from memory, and it ends at the tool with no second model call. */
export function prepare(): Contestant {
  setTracingDisabled(true);
  let sent = 0;
  const drop = tool({
    name: 'drop',
    description: 'Drops the table',
    parameters: z.object({ distance_cm: z.number().min(1).max(80) }),
    needsApproval: true,
    execute: () => String(++sent),
  });
  const model: Model = {
    getResponse: async () => ({
      usage: new Usage(),
      output: [{ type: 'function_call', callId: 'call', name: 'drop', arguments: '{"distance_cm":20}' }],
    }),
    getStreamedResponse: () => assert.fail('nothing is streamed'),
  };
  const agent = new Agent({ name: 'lift', model, tools: [drop], toolUseBehavior: 'stop_on_first_tool' });
  const runner = new Runner({ tracingDisabled: true });
  return {
    async work() {
      sent = 0;
      const { state, interruptions } = await runner.run(agent, 'drop the table by 20 cm');
      assert.ok(interruptions.length === 1 && sent === 0);
      state.approve(interruptions[0]);
      await runner.run(agent, state);
      assert.equal(sent, 1);
    },
  };
}
