import { fork } from 'node:child_process';
import { once } from 'node:events';
import type { Order } from './main.js';
import type { Handshake } from './webrtc-signalling.js';

export interface PeerOptions {
  link: 'dds' | 'webrtc' | 'rosbridge';
  firmware?: 'mode' | 'error_code';
  state?: object;
  handshake?: Handshake;
  port?: number;
  /** ROS topics' types, over those of `unitree_ros2`. Null takes a topic away. */
  types?: Record<string, string | null>;
}

export type Peer = Awaited<ReturnType<typeof startPeer>>;

/** Starts a simulated Go2 in another process, behind a real link on loopback. */
export async function startPeer(options: PeerOptions) {
  const child = fork(new URL('main.ts', import.meta.url), [JSON.stringify(options)], { execArgv: ['--import', 'tsx'] });
  const exited = once(child, 'exit');
  const received: { service: string; apiId: number; parameter: string }[] = [];
  child.on('message', ({ request }: any) => request && received.push(request));

  const next = (key: string) =>
    new Promise<string>((resolve, reject) => {
      const hear = (message) => key in message && child.off('message', hear) && resolve(message[key]);
      child.on('message', hear);
      void exited.then(([code, signal]) => reject(new Error(`The ${options.link} peer ended: ${code ?? signal}`)));
    });

  return {
    url: await next('url'),
    /** Every request that has reached the robot. */
    received,
    /** Once it resolves, `received` has all that came before the order. */
    async order(order: Order) {
      child.send(order);
      await next('obeyed');
    },
    async stop() {
      if (child.connected) child.disconnect();
      await exited;
    },
  };
}
