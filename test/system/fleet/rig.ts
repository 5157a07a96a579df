import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { connect } from '@nats-io/transport-node';
import { vi, type TestContext } from 'vitest';
import { createEngine } from '../../../index.js';
import { connectFleet, joinFleet } from '../../../services/fleet/index.js';
import { startServer } from '../../../services/fleet/local-server.js';
import { hoist, recordingDriver } from '../../engine/hoist.js';
import { startProxy } from './proxy.js';

export { setTimeout as sleep } from 'node:timers/promises';

/** Waits until something is so, and gives it. */
export const until = <Value>(look: () => Value | Promise<Value>, timeout = 20_000) =>
  vi.waitUntil(look, { timeout, interval: 10 });

export async function collect<Item>(items: AsyncIterable<Item>): Promise<Item[]> {
  const all: Item[] = [];
  for await (const item of items) all.push(item);
  return all;
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Real servers, bodies and callers on loopback. They go, last first, when the test ends. */
export function rig({ onTestFinished }: Pick<TestContext, 'onTestFinished'>) {
  const keep = <Thing>(thing: Thing, end: (thing: Thing) => unknown): Thing => {
    onTestFinished(async () => {
      await end(thing);
    });
    return thing;
  };
  const folder = () => keep(mkdtempSync(join(tmpdir(), 'reins-fleet-')), (path) => rmSync(path, { recursive: true }));
  const server = async (args = ['-js', '-sd', folder()]) => keep(await startServer(args), ({ stop }) => stop());

  return {
    keep,
    folder,
    server,
    async cluster() {
      const ports = [await freePort(), await freePort(), await freePort()];
      const routes = ports.map((port) => `"nats://127.0.0.1:${port}"`).join();
      return Promise.all(
        ports.map((port, at) => {
          const home = folder();
          const cluster = `cluster { name: test, listen: "127.0.0.1:${port}", routes: [${routes}] }`;
          writeFileSync(join(home, 'nats.conf'), `server_name: n${at}\n${cluster}\n`);
          return server(['-c', join(home, 'nats.conf'), '-js', '-sd', home]);
        }),
      );
    },
    proxy: async ({ port }: { port: number }) => keep(await startProxy(port), ({ close }) => close()),
    /** A hoist whose steps run until the test ends them. */
    async body(url: string, name: string, { driver: overrides = {}, model, ...options }: any = {}) {
      const driver = recordingDriver({}, overrides);
      const engine = keep(createEngine({ body: hoist(driver), model }), ({ close }) => close());
      const [events, notices]: [any[], string[]] = [[], []];
      engine.events$.subscribe((event) => events.push(event));
      const member = await joinFleet(engine, { url, name, onNotice: (notice) => notices.push(notice), ...options });
      keep(member, ({ close }) => close());
      return { engine, driver, member, events, notices };
    },
    caller: async (url: string, as = 'dispatcher', options = {}) =>
      keep(await connectFleet({ url, as, ...options }), ({ close }) => close()),
    operator: async (url: string, as = 'ada', options = {}) =>
      keep(await connectFleet({ url, as, role: 'operator', ...options }), ({ close }) => close()),
    /** A bare NATS client, as a program in another language would have. */
    async bare(url: string, name = 'script', options = {}) {
      const nats = keep(await connect({ servers: url, ...options }), (each) => each.close());
      const replies: any[] = [];
      nats.subscribe(`reins.reply.${name}.s.*.*`, {
        callback: (error, message) => {
          if (!error) replies.push({ number: Number(message.subject.split('.')[4]), ...message.json<object>() });
        },
      });
      const send = (to: string, verb: string, number: number, payload: unknown = '', role = 'caller') =>
        nats.publish(
          `reins.request.${role}.${name}.${to}.${verb}`,
          typeof payload === 'string' ? payload : JSON.stringify(payload),
          {
            reply: `reins.reply.${name}.s.${number}`,
          },
        );
      const ask = (...args: Parameters<typeof send>) => {
        const before = replies.length;
        send(...args);
        return until(() => replies.slice(before).find(({ number }) => number === args[2]));
      };
      const timing = async (to: string) => {
        const { run, now } = await ask(to, 'ping', 0);
        return { run, heardAt: now, expiresAt: now + 1_500 };
      };
      return { nats, replies, send, ask, timing };
    },
  };
}
