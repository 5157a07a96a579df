import { fork } from 'node:child_process';
import type { RobotRecord, RobotSettings } from './robot.js';

/** Starts one process, in which each test makes a robot of its own. */
export function startPeer() {
  const child = fork(new URL('main.ts', import.meta.url), { execArgv: ['--import', 'tsx'] });
  const waiting = new Map<number, (result: any) => void>();
  let count = 0;
  child.on('message', ({ id, result }: any) => waiting.get(id)?.(result));

  async function robot(settings: RobotSettings = {}) {
    const name = ++count;
    const ask = <Result = void>(method: string, argument?: unknown) =>
      new Promise<Result>((resolve) => {
        waiting.set(++count, resolve);
        child.send({ id: count, robot: name, method, argument });
      });
    return {
      url: `rosbridge://127.0.0.1:${await ask<number>('create', settings)}`,
      set: (changes: RobotSettings) => ask('set', changes),
      record: () => ask<RobotRecord>('record'),
      close: () => ask('close'),
    };
  }
  return { robot, stop: () => child.disconnect() };
}

export type Robot = Awaited<ReturnType<ReturnType<typeof startPeer>['robot']>>;
