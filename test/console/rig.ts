import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile, writeFile } from 'node:fs/promises';
import { onTestFinished } from 'vitest';
import { createMachine } from 'xstate';
import * as z from 'zod';
import { cart } from '../../actors/bodies/cart/index.js';
import { simulatedClock } from '../../actors/testing/index.js';
import { createEngine, defineBody, type Body } from '../../index.js';
import { serveConsole, traceCharts, type ConsoleOptions } from '../../services/console/index.js';
import { openJournal } from '../../services/journal/index.js';
import { scratchFile } from '../cli/reins.js';

const brakeChart = createMachine({
  id: 'brake',
  initial: 'on',
  states: { on: { on: { RELEASE: { guard: 'isLevel', target: 'off' } } }, off: { after: { 500: 'on' } } },
});

/** A user's own body, on a driver that stands in for a real one: a step lasts until it is finished or halted. */
export function lift() {
  const driver = {
    sent: [] as string[],
    halts: [] as string[],
    known: { height_cm: 12, motor: { note: '<b>warm</b>' } },
    finish() {},
  };
  const body = defineBody({
    name: 'lift',
    actions: {
      raise: {
        params: z.object({ distance_cm: z.number().min(1).max(80) }),
        risk: 'low',
        say: { en: ['raise {distance_cm:length}'], zh: ['升高{distance_cm:length}'] },
      },
      release: { risk: 'high', say: { en: ['release [the] brake'] } },
      label: { params: z.object({ text: z.string() }), risk: 'high', say: { en: ['label {text:text}'] } },
    },
    conditions: { high: { say: { en: ['it is high'] }, test: ({ height_cm }: any) => height_cm > 50 } },
    charts: { brake: brakeChart },
    driver: {
      state: () => driver.known,
      perform: (step, { signal, progress }) =>
        new Promise<void>((resolve) => {
          driver.sent.push(step.action);
          driver.finish = resolve;
          signal.addEventListener('abort', () => resolve());
          progress(0.25);
        }),
      halt: ({ reason }) => void driver.halts.push(reason),
    },
  });
  return { body, driver };
}

export async function serveBody<State, Actions, Limits>(
  body: Body<State, Actions, Limits>,
  options: ConsoleOptions = {},
) {
  const trace = traceCharts();
  const engine = createEngine({ body, inspect: trace, policy: { confirmTimeoutMs: 60_000 } });
  const served = await serveConsole(engine, { body, trace, ...options } as ConsoleOptions);
  onTestFinished(async () => {
    await served.close();
    await engine.close();
  });
  return { ...served, engine };
}

export async function serveLift(options?: ConsoleOptions) {
  const { body, driver } = lift();
  return { ...(await serveBody(body, options)), driver };
}

/** Starts a program that prints a URL, and ends it with the test. */
export async function startProgram(args: string[], env = {}) {
  const child = spawn(process.execPath, args, { env: { ...process.env, ...env }, stdio: ['ignore', 'pipe', 'ignore'] });
  onTestFinished(() => void child.kill('SIGKILL'));
  let output = '';
  child.stdout.on('data', (data) => (output += data));
  const [line] = await once(child.stdout, 'data');
  return { child, output: () => output, url: String(line).split('\n')[0]! };
}

/** A journal of the cart: a walk, an approval, a command too long to keep, a risk that was altered, and a stop. */
export async function recordedRun(): Promise<string> {
  const [path, clock] = [scratchFile('cart.jsonl'), simulatedClock(Date.UTC(2026, 0, 1))];
  const engine = createEngine({ body: cart(), clock, journal: openJournal(path) });
  const say = async (text: string) => (await clock.advance(60_000), clock.runUntil(engine.submit(text)));
  await say('move forward 50 cm');
  const { question } = await say('in 5 seconds, turn left 90 degrees');
  await clock.advance(3_000);
  await clock.runUntil(engine.answer(question!.id, true));
  await say('la '.repeat(1_000));
  await say('move forward 200 m');
  await clock.advance(60_000);
  engine.emergencyStop();
  await clock.advance(60_000);
  await engine.close();
  const alter = (line: string) => (line.includes(':20000') ? line.replace(/"risk":"\w+"/, '"risk":"none"') : line);
  await writeFile(path, (await readFile(path, 'utf8')).split('\n').map(alter).join('\n'));
  return path;
}

export const REINS = 'dist/services/cli/main.js';

/** A limit that only ends a test that hangs. */
export const PATIENTLY = { timeout: 20_000 };
