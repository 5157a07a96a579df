import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, STATUS_CODES, type IncomingMessage, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { WebSocketServer, type WebSocket } from 'ws';
import * as z from 'zod';
import { explain, parseOrThrow } from '../guards/explain.js';

const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;
/** Far past the longest utterance, so that it is the engine that refuses one, and a stop inside it still stops. */
const LONGEST_MESSAGE = 8_000_000;

export const addressSchema = z.object({
  /** Without one, or with 0, a free port is picked. */
  port: z.int().min(0).max(65_535).optional(),
  /** The secret in the URL. Without one it is random; with one, the URL outlives a restart. */
  token: z.string().min(16).optional(),
});
export type Address = z.infer<typeof addressSchema>;

/** A page, and the socket that it opens at the same URL. */
export interface Route {
  html: string;
  /** The one origin that the page may show in a frame. */
  frames?: string;
  /** It may load the server's scripts. */
  loadsScripts?: boolean;
  connect(this: void, socket: WebSocket, query: URLSearchParams): void;
}

/** What cannot be part of a page's one file, such as an audio worklet. It needs the token too. */
export interface Script {
  script: string;
}

export interface Served {
  /** With the token in it. Whoever has it can do all that the page can. */
  readonly url: string;
  close(this: void): Promise<void>;
}

const sha256 = (text: string): Buffer => createHash('sha256').update(text).digest();

/** Only the page's own script and style may run, and it may speak only to where it came from. */
function policyFor({ html, frames, loadsScripts }: Route): string {
  const inline = (tag: string): string =>
    `'sha256-${sha256(new RegExp(`<${tag}>(.*?)</${tag}>`, 's').exec(html)?.[1] ?? '').toString('base64')}'`;
  return [
    "default-src 'none'",
    `script-src ${inline('script')}${loadsScripts ? " 'self'" : ''}`,
    `style-src ${inline('style')}`,
    'img-src data:',
    "connect-src 'self'",
    ...(frames ? [`frame-src ${frames}`] : []),
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
  ].join('; ');
}

type Refusal = { status: number; why: string };

/** Host stops a rebound DNS name, Origin stops other pages, and the token stops other users of this machine. */
function admit({ headers, method, url = '' }: IncomingMessage, token: string, routes: Map<string, Route | Script>) {
  const refuse = (status: number, why: string): Refusal => ({ status, why });
  const { host = '', origin = `http://${host}` } = headers;
  if (!LOOPBACK_HOST.test(host)) return refuse(403, 'This page answers only to 127.0.0.1 and localhost.');
  if (origin !== `http://${host}`) return refuse(403, 'This page does not answer to other sites.');
  const [path = '', query] = url.split('?');
  if (!timingSafeEqual(sha256(new URLSearchParams(query).get('token') ?? ''), sha256(token)))
    return refuse(403, 'The token is missing or wrong. Open the whole URL that was printed when Reins last started.');
  if (method !== 'GET') return refuse(405, 'Only GET is served.');
  return routes.get(path) ?? refuse(404, 'There is no such page.');
}

/** Resolves with the port, which is a free one if 0 was given. */
export async function listenOn(server: Server, port: number, host = '127.0.0.1'): Promise<number> {
  await once(server.listen(port, host), 'listening').catch((cause: NodeJS.ErrnoException) => {
    const why = cause.code === 'EADDRINUSE' ? 'it is in use. Give another, or 0 for a free one' : explain(cause);
    throw new Error(`Cannot listen on port ${port}: ${why}`, { cause });
  });
  return (server.address() as AddressInfo).port;
}

export const closeServer = (server: Server): Promise<void> =>
  new Promise((resolve) => {
    server.close(() => resolve());
    server.closeAllConnections();
  });

/** Serves pages and their sockets, by path, to this machine alone. */
export async function serveOnLoopback(routes: Map<string, Route | Script>, address: Address): Promise<Served> {
  const { port = 0, token = randomBytes(18).toString('base64url') } = parseOrThrow(addressSchema, address, 'address');
  const sockets = new WebSocketServer({ noServer: true, maxPayload: LONGEST_MESSAGE });
  const server = createServer((request, response) => {
    const route = admit(request, token, routes);
    const isPage = 'html' in route;
    const [type, body] = isPage
      ? ['html', route.html]
      : 'script' in route
        ? ['javascript', route.script]
        : ['plain', `${route.why}\n`];
    response.writeHead('status' in route ? route.status : 200, {
      'content-type': `text/${type}; charset=utf-8`,
      'content-security-policy': isPage ? policyFor(route) : "default-src 'none'",
      'cache-control': 'no-store',
      'referrer-policy': 'no-referrer',
      'x-content-type-options': 'nosniff',
    });
    response.end(body);
  });
  server.on('upgrade', (request, stream, head) => {
    stream.on('error', () => stream.destroy());
    const route = admit(request, token, routes);
    const status = 'status' in route ? route.status : 404;
    const query = new URLSearchParams(request.url?.split('?')[1]);
    if ('connect' in route)
      sockets.handleUpgrade(request, stream, head, (socket) =>
        route.connect(
          socket.on('error', () => {}),
          query,
        ),
      );
    else stream.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n\r\n`, () => stream.destroy());
  });

  const bound = await listenOn(server, port);
  return {
    url: `http://127.0.0.1:${bound}/?token=${encodeURIComponent(token)}`,
    close() {
      const closed = closeServer(server);
      for (const socket of sockets.clients) socket.terminate();
      return closed;
    },
  };
}
