import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { delimiter } from 'node:path';
import { createInterface } from 'node:readline';

const HOW_TO_INSTALL =
  'nats-server is not installed. Install it with "sudo apt install nats-server" on Debian or Ubuntu, or with ' +
  '"brew install nats-server" on macOS. Other systems: https://docs.nats.io/running-a-nats-service/introduction/installation';

const running = new Set<ChildProcess>();
process.on('exit', () => running.forEach((child) => child.kill('SIGKILL')));

interface LocalServer {
  readonly url: string;
  readonly port: number;
  /** Resolves when it has exited. */
  stop(this: void, signal?: NodeJS.Signals): Promise<void>;
}

/** Starts nats-server on loopback, on a free port unless `args` give one. It is for the demo, tests and benchmarks. */
export async function startServer(args: readonly string[] = [], program = 'nats-server'): Promise<LocalServer> {
  // Debian puts it in /usr/sbin, which is not on an ordinary user's path.
  const env = { ...process.env, PATH: [process.env['PATH'], '/usr/sbin'].join(delimiter) };
  const child = spawn(program, ['--addr', '127.0.0.1', '--port', '-1', ...args], {
    env,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  await once(child, 'spawn').catch((cause: NodeJS.ErrnoException) => {
    throw cause.code === 'ENOENT' ? new Error(HOW_TO_INSTALL, { cause }) : cause;
  });
  const exited = once(child, 'close');
  running.add(child);
  void exited.then(() => running.delete(child));

  const port = await new Promise<number>((resolve, reject) => {
    let lastLine = '';
    createInterface(child.stderr).on('line', (line) => {
      const found = /Listening for client connections on .*:(\d+)/.exec((lastLine = line));
      if (found) resolve(Number(found[1]));
    });
    void exited.then(() => reject(new Error(`nats-server did not start: ${lastLine}`)));
  });
  return {
    url: `nats://127.0.0.1:${port}`,
    port,
    async stop(signal = 'SIGKILL') {
      child.kill(signal);
      await exited;
    },
  };
}
