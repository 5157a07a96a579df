import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export interface Received {
  body: any;
  headers: IncomingHttpHeaders;
  response: ServerResponse;
}

/** What the model says, as text or as JSON; or a function that answers the request in any way it likes. */
type Turn = string | object | ((received: Received) => void);

export function reply({ response }: Received, body: object, status = 200, headers = {}) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
}

export function say(received: Received, answer: string | object, finish_reason = 'stop') {
  const content = typeof answer === 'string' ? answer : JSON.stringify(answer);
  reply(received, { choices: [{ finish_reason, message: { role: 'assistant', content } }] });
}

/** An OpenAI-compatible server on loopback that takes its turns in order, and then repeats the last. */
export async function scriptedServer(turns: Turn[], models = ['scripted']) {
  const requests: Received[] = [];
  const serve = async (request: IncomingMessage, response: ServerResponse) => {
    const { url, headers } = request;
    if (url === '/v1/models') return reply({ body: {}, headers, response }, { data: models.map((id) => ({ id })) });
    if (url !== '/v1/chat/completions') return void response.writeHead(404).end();
    const received = { body: await json(request), headers, response };
    const turn = turns[Math.min(requests.length, turns.length - 1)]!;
    requests.push(received);
    if (typeof turn === 'function') turn(received);
    else say(received, turn);
  };
  // A client may hang up in the middle of its request.
  const server = createServer((request, response) => void serve(request, response).catch(() => response.destroy()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`, requests };
}
