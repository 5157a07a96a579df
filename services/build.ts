// The part of `npm run build` that follows tsc. It needs dev dependencies, and is left out of the package.
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'esbuild';
import { machines } from '../machines/index.js';
import { ASSETS, PACKAGE_ROOT } from './assets.js';
import { LAYOUTS, layoutsOf } from './charts/layout.js';

async function bundle(entry: string): Promise<string> {
  const { outputFiles } = await build({ entryPoints: [entry], bundle: true, minify: true, write: false });
  return outputFiles.map(({ text }) => text).join('');
}

/** A page is one file, so that nothing of it is served without the token. */
async function buildPage(service: string): Promise<void> {
  const folder = join(PACKAGE_ROOT, 'services', service, 'page');
  const [html, style, script] = await Promise.all([
    readFile(join(folder, 'index.html'), 'utf8'),
    bundle(join(folder, 'style.css')),
    bundle(join(folder, 'main.ts')),
  ]);
  const page = html
    .replace('<link rel="stylesheet" href="style.css" />', () => `<style>${style}</style>`)
    .replace('<script src="main.ts"></script>', () => `<script>${script}</script>`);
  await writeFile(join(ASSETS, `${service}.html`), page);
}

/** What nearly every command loads. Each is given with its licence file. */
const INLINED = {
  commander: 'LICENSE',
  'fastest-levenshtein': 'LICENSE.md',
  flatbush: 'LICENSE',
  flatqueue: 'LICENSE',
  rxjs: 'LICENSE.txt',
  tslib: 'LICENSE.txt',
  xstate: 'LICENSE',
  zod: 'LICENSE',
};

/** The command line as one function, which `cli/run-bundle.ts` calls. A module in it still runs only when imported. */
async function bundleProgram(): Promise<void> {
  const outdir = join(PACKAGE_ROOT, 'dist', 'bundle');
  const manifest = JSON.parse(await readFile(join(PACKAGE_ROOT, 'package.json'), 'utf8')) as Record<string, object>;
  const packages = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies });
  const { outputFiles } = await build({
    entryPoints: [join(PACKAGE_ROOT, 'dist/services/cli/program.js')],
    bundle: true,
    format: 'cjs',
    // As for no platform, the libraries' ES modules are chosen, and what is unused in them can be left out.
    platform: 'neutral',
    conditions: ['module'],
    mainFields: ['module', 'main'],
    external: ['node:*', ...packages.filter((name) => !(name in INLINED))],
    define: { 'import.meta.url': 'moduleUrl' },
    // Names are kept, since XState describes a guard or an action to the inspector by its function's name.
    minifyWhitespace: true,
    charset: 'utf8',
    write: false,
  });
  const code = outputFiles.map(({ text }) => text.replaceAll(/\bimport\(/g, 'importPackage(')).join('');
  // This also removes the cached bytecode of the last build.
  await rm(outdir, { recursive: true, force: true });
  await mkdir(outdir);
  await writeFile(join(outdir, 'program.js'), `(function (require, importPackage, moduleUrl) {${code}})`);
  const licences = Object.entries(INLINED).map(
    async ([name, file]) => `${name}\n\n${await readFile(join(PACKAGE_ROOT, 'node_modules', name, file), 'utf8')}`,
  );
  await writeFile(join(outdir, 'LICENSES.txt'), (await Promise.all(licences)).join('\n\n'));
}

await mkdir(ASSETS, { recursive: true });
await Promise.all([buildPage('console'), buildPage('inspect'), bundleProgram()]);
await writeFile(
  join(ASSETS, 'microphone.js'),
  await bundle(join(PACKAGE_ROOT, 'services/console/page/speech/worklet.ts')),
);
await writeFile(join(ASSETS, LAYOUTS), JSON.stringify(await layoutsOf(Object.values(machines))));
