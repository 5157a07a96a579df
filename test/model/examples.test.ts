import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { forward } from './rig.js';
import { reply, scriptedServer, type Received } from './scripted-server.js';

const example = (path: string, url: string) => promisify(execFile)(process.execPath, ['--import', 'tsx', path, url]);

test("the local model example says the model's reading back", async () => {
  const { url } = await scriptedServer([{ steps: [forward(50)] }]);
  expect((await example('docs/examples/local-model.ts', url)).stdout).toMatch(/^asked .*50 cm/);
});

test("in the agent's tool loop, a plan near people runs once the person approves", async () => {
  const call = { id: 'a', type: 'function', function: { name: 'run', arguments: '{"text":"move forward 2 cm"}' } };
  const calling = (received: Received) =>
    reply(received, { choices: [{ message: { role: 'assistant', tool_calls: [call] } }] });
  const { url, requests } = await scriptedServer([calling, 'I have moved.']);
  const running = example('docs/examples/agent-loop.ts', url);
  running.child.stdout!.once('data', () => running.child.stdin!.write('y\n'));
  expect((await running).stdout).toMatch(/\[y\/N\] .*I have moved/s);
  expect(JSON.parse(requests[1]!.body.messages.at(-1).content).status).toBe('done');
});

test('`npm run test:model` grades a model that gives one answer to everything', async () => {
  const { url } = await scriptedServer([{ steps: [forward(50)] }]);
  const { stdout } = await example('test/model/main.ts', url);
  for (const row of ['right at first', 'wrong at first', 'caught by review']) {
    expect(stdout).toMatch(new RegExp(`${row} +│ [1-9]`));
  }
});
