import { readdirSync, readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';

const AsyncFunction = (async () => {}).constructor;

const LOADED_ONCE = /^(node:|(ajv|fast-check|pino|rxjs|vitest|xstate|zod)\b)/;

const wiring = {
  name: 'wiring',
  setup(bundler) {
    bundler.onResolve({ filter: LOADED_ONCE }, ({ path }) => ({ path, namespace: 'package' }));
    bundler.onLoad({ filter: /./, namespace: 'package' }, ({ path }) => ({
      contents: `module.exports = host.load(${JSON.stringify(path)});`,
    }));
    bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => {
      const source = readFileSync(path, 'utf8').replaceAll('import.meta.url', JSON.stringify(pathToFileURL(path)));
      const heading = path.endsWith('.test.ts') ? `host.enter(${JSON.stringify(path)});` : '';
      return { contents: heading + source, loader: 'ts' };
    });
  },
};

/**
 * The test files whose paths begin with one of the prefixes, and all of the project that they import, as one function.
 * Each call of it evaluates every module afresh. Large packages stay outside, and come from `host.load(name)`.
 */
export async function bundleTests(prefixes) {
  const files = readdirSync('test', { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .flatMap(({ name }) => readdirSync(`test/${name}`).map((file) => `test/${name}/${file}`));
  const chosen = prefixes.flatMap((prefix) =>
    files.filter((file) => file.startsWith(prefix) && file.endsWith('.test.ts')),
  );
  const { outputFiles } = await build({
    stdin: { contents: chosen.map((file) => `import './${file}';`).join('\n'), resolveDir: process.cwd() },
    bundle: true,
    write: false,
    format: 'esm',
    platform: 'node',
    ignoreAnnotations: true,
    plugins: [wiring],
  });
  return new AsyncFunction('host', `'use strict';\n${outputFiles[0].text}`);
}
