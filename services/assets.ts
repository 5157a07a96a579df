import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

export const PACKAGE_ROOT = dirname(createRequire(import.meta.url).resolve('reins/package.json'));

/** Where the build puts the pages and the charts' layouts. */
export const ASSETS = join(PACKAGE_ROOT, 'dist', 'assets');

export const readAsset = (name: string): Promise<string> =>
  readFile(join(ASSETS, name), 'utf8').catch((cause: unknown) => {
    throw new Error(`${name} is missing from ${ASSETS}. Run: npm run build`, { cause });
  });
