import { type ChildProcess, execFile, spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as delay } from 'node:timers/promises';
import { promisify } from 'node:util';
import { expect } from 'vitest';

const PATIENCE_MS = 30_000;

export const eventually = <T>(look: () => T) => expect.poll(look, { timeout: PATIENCE_MS });

export async function until<T>(look: () => T | Promise<T>, what = look.toString()): Promise<NonNullable<T>> {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await delay(20)) {
    const seen = await look();
    if (seen) return seen;
  }
  throw new Error(`Never came true: ${what}`);
}

const firstLine = async (child: ChildProcess): Promise<string> =>
  (await once(createInterface(child.stdout!), 'line'))[0];

/** Ends a process together with those that it started. */
async function end(child: ChildProcess): Promise<void> {
  if (child.exitCode !== null || child.signalCode !== null) return;
  process.kill(-child.pid!);
  await once(child, 'exit');
}

/** An X server, a window manager and an accessibility bus of the test's own, and the means to play the user on them. */
export async function startDisplay() {
  const folder = mkdtempSync(join(tmpdir(), 'reins-desktop-'));
  const env: NodeJS.ProcessEnv = {
    PATH: process.env.PATH,
    HOME: folder,
    XDG_RUNTIME_DIR: folder,
    LANG: 'C.UTF-8',
    GTK_IM_MODULE: 'gtk-im-context-simple',
  };
  const children: ChildProcess[] = [];
  function start(command: string, args: string[], options: SpawnOptions = {}) {
    const child = spawn(command, args, { env, stdio: ['ignore', 'pipe', 'ignore'], detached: true, ...options });
    children.push(child);
    return child;
  }
  const run = async (command: string, ...args: string[]) =>
    (await promisify(execFile)(command, args, { env })).stdout.trim();
  const xdotool = (...args: (string | number)[]) => run('xdotool', ...args.map(String));
  const windowCalled = (title: string) =>
    until(() => xdotool('search', '--onlyvisible', '--name', `^${title}$`).catch(() => ''));

  env.DISPLAY = `:${await firstLine(start('Xvfb', ['-displayfd', '1', '-screen', '0', '1100x640x24', '-nolisten', 'tcp', '-noreset']))}`;
  env.DBUS_SESSION_BUS_ADDRESS = await firstLine(
    start('dbus-daemon', ['--session', '--print-address', `--address=unix:abstract=${folder}/bus`]),
  );
  await run(
    'dbus-send',
    '--session',
    '--print-reply',
    '--dest=org.a11y.Bus',
    '/org/a11y/bus',
    'org.a11y.Bus.GetAddress',
  );
  start('openbox', []);
  await until(async () => (await run('xprop', '-root', '_NET_SUPPORTING_WM_CHECK')).includes('window id'));

  return {
    env,
    folder,
    name: env.DISPLAY,
    start,
    run,
    xdotool,
    windowCalled,

    /** A terminal that writes every key to a file as it comes. */
    async xterm(title: string, geometry: string) {
      const file = join(folder, `${title}.txt`);
      writeFileSync(file, '');
      const child = start('xterm', [
        '-u8',
        '-T',
        title,
        '-geometry',
        geometry,
        '-e',
        'sh',
        '-c',
        'stty -icanon; exec cat > "$0"',
        file,
      ]);
      return { close: () => end(child), id: await windowCalled(title), text: () => readFileSync(file, 'utf8') };
    },

    async dialog(title: string, x: number, y: number) {
      const child = start('/usr/bin/python3', [join(import.meta.dirname, 'dialog.py'), title, String(x), String(y)]);
      const events: any[] = [];
      createInterface(child.stdout!).on('line', (line) => events.push(JSON.parse(line)));
      await until(() => events.length > 0);
      return {
        close: () => end(child),
        events,
        id: await windowCalled(title),
        text: (field: string): string => events.findLast((event) => event.field === field)?.text ?? '',
        clicks: () => events.flatMap((event) => event.clicked ?? []),
      };
    },

    async stop() {
      for (const child of children.toReversed()) await end(child);
      rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}
export type Display = Awaited<ReturnType<typeof startDisplay>>;
