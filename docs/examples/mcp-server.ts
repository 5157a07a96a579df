import { createEngine } from 'reins';
import { go2 } from 'reins/go2';
import { serveMcp } from 'reins/mcp';

const engine = createEngine({ body: go2(), policy: { confirmTimeoutMs: 60_000 } });
const { closed } = await serveMcp(engine);
await closed;
await engine.close();
