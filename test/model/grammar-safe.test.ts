import { expect, test } from 'vitest';
import * as z from 'zod';
import { desktop } from '../../actors/bodies/desktop/index.js';
import { grammarSafe } from '../../actors/model/grammar-safe.js';
import { toolsFor } from '../../services/mcp/tools.js';
import { rig } from './rig.js';

const LARGE_COUNT = /"(min|max)(Length|Items)":\d{4}/;

test('no large bound reaches a model or an MCP client, and the answer is still held to it', async () => {
  let asked: unknown;
  const { engine, sent } = rig(desktop(), async ({ schema }) => {
    asked = schema;
    return { steps: [{ action: 'type', params: { text: 'a'.repeat(10_001) } }] };
  });
  await engine.submit('kindly scribble gibberish');
  expect(JSON.stringify(asked)).toContain('"text"');
  expect(JSON.stringify([asked, toolsFor(engine.describe())])).not.toMatch(LARGE_COUNT);
  expect(sent).toEqual([]);
});

test('the schema of a step is never both inline and referred to, which would double its grammar', async () => {
  let asked: any;
  const { engine } = rig(desktop(), async ({ schema }) => ((asked = schema), { steps: [] }));
  await engine.submit('kindly scribble gibberish');
  const references = new Set(JSON.stringify(asked).match(/(?<="\$ref":")[^"]+/g));
  expect([...references]).toEqual(['#/$defs/node']);
  expect(asked.properties.steps.items).toEqual({ $ref: '#/$defs/node' });
});

test('bounds are dropped at any depth, and small ones and fields with their names are kept', () => {
  const params = z.object({
    rows: z.array(z.union([z.string().max(5_000), z.string().regex(/^a{1,9000}$/)])).max(3_000),
    pattern: z.string().max(50),
    count: z.int().min(1),
  });
  expect(grammarSafe(z.toJSONSchema(params)).properties).toEqual({
    rows: { type: 'array', items: { anyOf: [{ type: 'string' }, { type: 'string' }] } },
    pattern: { type: 'string', maxLength: 50 },
    count: { type: 'integer', minimum: 1 },
  });
});
