import { type TestContext, vi } from 'vitest';
import { go2 } from '../../../actors/bodies/go2/index.js';
import { createEngine } from '../../../index.js';
import { openDriver } from '../../../services/drivers/go2/open.js';
import type { Peer } from '../../peers/go2/start.js';
import { startNode } from '../../peers/process.js';

export const until = (isSo: () => unknown) => vi.waitUntil(isSo, { timeout: 30_000, interval: 20 });

/** What the sport service got: `walk`, `zero` (a Move with no velocity), `stop`, or another API's id. */
export const heardBy = (peer: Peer) =>
  peer.received
    .filter(({ service }) => service === 'sport')
    .map(({ apiId, parameter }) => {
      if (apiId === 1008) return Object.values(JSON.parse(parameter)).some(Boolean) ? 'walk' : 'zero';
      return apiId === 1003 ? 'stop' : apiId;
    });

export const walksHeardBy = (peer: Peer) => heardBy(peer).filter((request) => request === 'walk').length;
export const untilWalking = (peer: Peer) => until(() => walksHeardBy(peer) >= 3);
export const heardSinceLastWalk = (peer: Peer) => heardBy(peer).slice(heardBy(peer).lastIndexOf('walk') + 1);

/** An engine on the peer's link, which is closed when the test ends. */
export async function connect(peer: Peer, { onTestFinished }: TestContext) {
  const engine = createEngine({ body: go2({ driver: await openDriver(peer.url) }) });
  const faults: string[] = [];
  engine.on('fault', ({ code }) => faults.push(code));
  onTestFinished(() => engine.close());
  return { engine, faults };
}

/** Runs Node in another process, which does not outlive the test. */
export function runNode(args: string[], { onTestFinished }: TestContext, env = {}) {
  const running = startNode(args, env);
  onTestFinished(() => void running.child.kill('SIGKILL'));
  return running;
}
