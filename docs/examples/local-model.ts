import { createEngine } from 'reins';
import { cart } from 'reins/cart';
import { openaiModel } from 'reins/openai';

const engine = createEngine({
  body: cart(),
  model: openaiModel({ url: process.argv[2] ?? 'http://127.0.0.1:8080/v1' }),
  policy: { modelTimeoutMs: 60_000 },
});
const outcome = await engine.submit('trundle forward 50 cm');
console.log(outcome.status, outcome.reply);
await engine.close();
