import { createInterface } from 'node:readline/promises';
import OpenAI from 'openai';
import { createEngine } from 'reins';
import { cart } from 'reins/cart';

const [baseURL = 'http://127.0.0.1:8080/v1', task = 'Edge forward a little.'] = process.argv.slice(2);
const client = new OpenAI({ baseURL, apiKey: process.env['OPENAI_API_KEY'] || 'none' });
const terminal = createInterface({ input: process.stdin, output: process.stdout });

const engine = createEngine({ body: cart({ state: { people_nearby: true } }) });
const agent = engine.agent('assistant');

// The person holds the engine, which can approve. The model holds only the agent's handle, which cannot.
engine.on('asked', async ({ question }) => {
  if (question.kind !== 'confirm') return;
  const answer = await terminal.question(`${question.prompt} [y/N] `);
  await engine.answer(question.id, answer === 'y', { by: 'terminal' });
});

async function run(text: string): Promise<string> {
  const first = await agent.submit(text);
  const { status, reply } = first.question?.kind === 'confirm' ? await agent.outcome(first.id) : first;
  return JSON.stringify({ status, reply });
}

const tool: OpenAI.ChatCompletionTool = {
  type: 'function',
  function: {
    name: 'run',
    description: `Commands the cart in plain words, such as: ${agent.describe().examples.en.join('; ')}`,
    parameters: { type: 'object', properties: { text: { type: 'string' } }, required: ['text'] },
  },
};
const messages: OpenAI.ChatCompletionMessageParam[] = [{ role: 'user', content: task }];
try {
  for (let turn = 0; turn < 10; turn++) {
    const { choices } = await client.chat.completions.create({ model: 'local', messages, tools: [tool] });
    const { message } = choices[0]!;
    messages.push(message);
    if (message.content) console.log(message.content);
    if (!message.tool_calls?.length) break;
    for (const call of message.tool_calls.filter((each) => each.type === 'function')) {
      messages.push({
        role: 'tool',
        tool_call_id: call.id,
        content: await run(JSON.parse(call.function.arguments).text),
      });
    }
  }
} finally {
  terminal.close();
  await engine.close();
}
