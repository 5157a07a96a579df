import assert from 'node:assert/strict';
import { Annotation, Command, END, interrupt, MemorySaver, START, StateGraph } from '@langchain/langgraph';
import * as z from 'zod';
import type { Contestant } from '../contest.js';

const paramsSchema = z.object({ distance_cm: z.number().min(1).max(80) });

/** The smallest graph that can ask: two nodes, a plain function for a model, and checkpoints in memory, on exit only. */
export function prepare(): Contestant {
  for (const name of Object.keys(process.env)) if (/^LANG(CHAIN|SMITH)_/.test(name)) delete process.env[name];
  let sent = 0;
  const checkpointer = new MemorySaver();
  const graph = new StateGraph(Annotation.Root({ text: Annotation<string>, call: Annotation<unknown> }))
    .addNode('model', () => ({ call: { distance_cm: 20 } }))
    .addNode('tool', ({ call }) => {
      if (interrupt(paramsSchema.parse(call))) sent++;
      return {};
    })
    .addEdge(START, 'model')
    .addEdge('model', 'tool')
    .addEdge('tool', END)
    .compile({ checkpointer });
  const config = { configurable: { thread_id: 'thread' }, durability: 'exit' } as const;
  return {
    async work() {
      sent = 0;
      const asked = await graph.invoke({ text: 'drop the table by 20 cm' }, config);
      assert.ok('__interrupt__' in asked && sent === 0);
      await graph.invoke(new Command({ resume: true }), config);
      assert.equal(sent, 1);
      await checkpointer.deleteThread('thread');
    },
  };
}
