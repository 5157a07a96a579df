import { execFileSync } from 'node:child_process';
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { afterAll, beforeAll, expect, test } from 'vitest';

const folder = mkdtempSync(join(tmpdir(), 'reins user '));
const project = join(folder, 'project');
const tool = (name: string) => resolve('node_modules/.bin', name);
const run = (command: string, args: string[], cwd = project, input = '') =>
  execFileSync(command, args, { cwd, input, encoding: 'utf8', stdio: 'pipe' });
let tarball: string;

beforeAll(() => {
  tarball = join(
    folder,
    run('npm', ['pack', '--silent', '--ignore-scripts', '--pack-destination', folder], '.').trim().split('\n').at(-1)!,
  );
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
  run('npm', ['install', '--no-audit', '--no-fund', '--prefer-offline', tarball]);
}, 240_000);
afterAll(() => rmSync(folder, { recursive: true }));

test('publint and attw pass on the packed package', () => {
  expect(run(tool('publint'), ['run', '--strict', tarball])).toContain('All good');
  // It exits 1 on any problem. The profile in .attw.json leaves out CommonJS, which the package does not offer.
  expect(run(tool('attw'), ['--no-definitely-typed', tarball], '.')).toContain('node16 (from ESM): 🟢');
}, 180_000);

test('installed with no optional peer, the command does the main job, and serves and guards MCP', () => {
  const reins = join(project, 'node_modules/.bin/reins');
  expect(
    JSON.parse(run(reins, ['run', '--body', 'cart', '--fast', '--json'], project, 'go forward 1 m')).state.pose.x_cm,
  ).toBeCloseTo(100);
  expect(run(reins, ['charts', '--out', 'charts'])).toContain('charts');
  expect(run(reins, ['guard', '--init', '--', reins, 'mcp', '--body', 'cart'])).toContain('describe: high');
});

test('a first plan leaves compiled code for later starts, and a cache that is damaged or unreadable does no harm', () => {
  const bundle = join(project, 'node_modules/reins/dist/bundle');
  const caches = () => readdirSync(bundle).filter((name) => name.endsWith('.cache'));
  const plan = () => run(join(project, 'node_modules/.bin/reins'), ['plan', '--body', 'cart', '右に曲がって']);
  expect(caches()).toEqual([]);
  const first = plan();
  const cache = join(bundle, caches()[0]);
  const { ino, size } = statSync(cache);
  expect(first).toContain('turn');
  expect([plan(), statSync(cache).ino]).toEqual([first, ino]);
  truncateSync(cache, size >> 1);
  expect(plan()).toBe(first);
  expect(statSync(cache).size).toBeGreaterThan(size >> 1);
  // Root can read any file, so a folder stands for one that belongs to another user.
  rmSync(cache);
  mkdirSync(cache);
  expect(plan()).toBe(first);
  rmSync(cache, { recursive: true });
});

test('a command that lacks its optional packages names them all at once', () => {
  const reins = join(project, 'node_modules/.bin/reins');
  expect(() => run(reins, ['fleet', 'nats://127.0.0.1:1', 'list'])).toThrow(
    'npm install @nats-io/transport-node @nats-io/jetstream @nats-io/kv',
  );
});

test("the README's links lead somewhere in the installed package, and an example runs from there", () => {
  const root = join(project, 'node_modules/reins');
  const links = [...readFileSync(join(root, 'README.md'), 'utf8').matchAll(/\]\((docs[^)#]+)/g)].map(
    ([, link]) => link,
  );
  expect(links).toContain('docs/tutorial.md');
  expect(links.filter((link) => !existsSync(join(root, link)))).toEqual([]);
  expect(run(process.execPath, [join(root, 'docs/examples/map.js')])).toContain('keep-out zone');
});

test("the tutorial's body runs and passes its checks there", () => {
  for (const name of ['arm.js', 'arm.check.js']) copyFileSync(join('docs/examples', name), join(project, name));
  expect(run(process.execPath, ['arm.check.js'])).toContain('Nothing is broken');
});

test("a step's type follows from its action", () => {
  writeFileSync(
    join(project, 'typed.ts'),
    `import { createEngine, defineBody } from 'reins';
    import { cart } from 'reins/cart';
    import * as z from 'zod';
    const lift = defineBody({
      name: 'lift',
      actions: { raise: { params: z.object({ distance_cm: z.number() }), risk: 'low' }, release: { risk: 'high' } },
      driver: {
        state: () => ({ height: 0 }),
        perform: (step) => {
          if (step.action === 'raise') step.params.distance_cm.toFixed();
          // @ts-expect-error There is no such action.
          if (step.action === 'fly') return;
        },
        halt: () => {},
      },
    });
    export const height: number | undefined = createEngine({ body: lift }).status().state?.height;
    // @ts-expect-error The state is the cart's.
    createEngine({ body: cart() }).status().state?.height;`,
  );
  expect(run(tool('tsc'), ['--noEmit', '--strict', '--skipLibCheck', '--module', 'nodenext', 'typed.ts'])).toBe('');
});

// These are a little above the sizes in docs/figures.md, so that growth is noticed. They are not the aim, which is 150 kB.
test.each([
  ['cart', 285_000],
  ['desktop', 270_000],
  ['go2', 285_000],
  ['cargo', 293_000],
])('a page with the engine and the %s bundles for a browser in under %d bytes gzipped', (body, limit) => {
  const stdin = {
    contents: `export { createEngine } from 'reins'; export { ${body} } from 'reins/${body}';`,
    resolveDir: project,
  };
  const { outputFiles } = buildSync({
    stdin,
    bundle: true,
    minify: true,
    format: 'esm',
    charset: 'utf8',
    write: false,
  });
  expect(gzipSync(outputFiles[0].contents, { level: 9 }).length).toBeLessThan(limit);
});

test('reins/testing bundles for a browser too', () => {
  const stdin = { contents: "export * from 'reins/testing';", resolveDir: project };
  expect(buildSync({ stdin, bundle: true, format: 'esm', write: false }).outputFiles[0].text).toContain('checkBody');
});
