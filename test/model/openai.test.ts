import { once } from 'node:events';
import { afterEach, expect, test, vi } from 'vitest';
import { openaiModel } from '../../services/openai/index.js';
import { reply, say, scriptedServer, type Received } from './scripted-server.js';

const schema = { type: 'object' };
const ask = (model, signal = new AbortController().signal) =>
  model({ messages: [{ role: 'user', content: 'hello' }], schema, signal });
const failing =
  (status: number, message = 'no', headers = {}) =>
  (received: Received) =>
    reply(received, { error: { message } }, status, headers);

afterEach(() => vi.unstubAllEnvs());

test('a local server is asked for structured output, by its only model, with no key', async () => {
  vi.stubEnv('OPENAI_API_KEY', '');
  const { url, requests } = await scriptedServer(['{"a":1}']);
  expect(await ask(openaiModel({ url }))).toBe('{"a":1}');
  expect(requests[0]!.body).toMatchObject({ model: 'scripted', response_format: { json_schema: { schema } } });
  expect(requests[0]!.headers.authorization).toBeUndefined();
});

test.each(['', '/', '/v1/', '/v1/chat/completions'])('a URL that ends in "%s" finds the API', async (path) => {
  const { url } = await scriptedServer(['found']);
  expect(await ask(openaiModel({ url: new URL(url).origin + path }))).toBe('found');
});

test('the key comes from the environment, and never comes back in an error', async () => {
  vi.stubEnv('OPENAI_API_KEY', 'sk-made-up');
  const { url, requests } = await scriptedServer([failing(401, 'Incorrect key: sk-made-up')]);
  await expect(ask(openaiModel({ url, name: 'mine' }))).rejects.toThrow('401 Incorrect key: [key]');
  expect(requests).toMatchObject([{ headers: { authorization: 'Bearer sk-made-up' }, body: { model: 'mine' } }]);
});

test('a bad option throws at once', () => {
  expect(() => openaiModel({ url: 'localhost:8080' })).toThrow('url: must be an http or https URL');
  expect(() => openaiModel({ url: 'http://me:secret@127.0.0.1/v1' })).toThrow('Set OPENAI_API_KEY');
  expect(() => openaiModel({ url: 'http://127.0.0.1/v1', apiKey: 'x' } as any)).toThrow('apiKey');
});

test('a server with several models must be told which', async () => {
  const { url } = await scriptedServer(['{}'], ['small', 'large']);
  await expect(ask(openaiModel({ url }))).rejects.toThrow('Name one, such as small');
});

test('a server with no structured output is asked without it, from then on', async () => {
  const picky = (received: Received) => (received.body.response_format ? failing(400)(received) : say(received, 'ok'));
  const { url, requests } = await scriptedServer([picky]);
  const model = openaiModel({ url });
  expect(await ask(model)).toBe('ok');
  const probes = requests.length;
  expect(await ask(model)).toBe('ok');
  expect(requests).toHaveLength(probes + 1);
});

test('a busy server is tried again, twice at most', async () => {
  const recovering = await scriptedServer([failing(429), 'ok']);
  expect(await ask(openaiModel({ url: recovering.url }))).toBe('ok');
  const broken = await scriptedServer([failing(500, 'no', { 'retry-after': '0.001' })]);
  await expect(ask(openaiModel({ url: broken.url }))).rejects.toThrow('500');
  expect(broken.requests).toHaveLength(3);
});

test('a server that asks for a long wait is not waited for', async () => {
  const { url, requests } = await scriptedServer([failing(429, 'slow down', { 'retry-after': '3600' })]);
  await expect(ask(openaiModel({ url }))).rejects.toThrow('slow down');
  expect(requests).toHaveLength(1);
});

test('an abort closes the connection', async () => {
  const controller = new AbortController();
  let closed: Promise<unknown> | undefined;
  const { url } = await scriptedServer([
    ({ response }: Received) => {
      closed = once(response, 'close');
      controller.abort();
    },
  ]);
  await expect(ask(openaiModel({ url }), controller.signal)).rejects.toThrow('aborted');
  await closed;
});

test.each([
  ['cut off', (received: Received) => say(received, '{"steps":[]}', 'length')],
  ['refused', (received: Received) => reply(received, { choices: [{ message: { refusal: 'I cannot' } }] })],
  ['choices', (received: Received) => reply(received, { hello: 'world' })],
])('an answer that is no answer fails with "%s"', async (cause, turn) => {
  const { url } = await scriptedServer([turn]);
  await expect(ask(openaiModel({ url }))).rejects.toThrow(cause);
});
