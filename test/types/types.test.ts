import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';

const TSC = resolve('node_modules/typescript/bin/tsc');

// Vitest strips types without checking them, so the compiler is run on the other files of this folder.
test('the public types allow what they should, and refuse the rest', () => {
  const { stdout, status } = spawnSync(process.execPath, [TSC, '--project', 'test/types'], { encoding: 'utf8' });
  expect({ stdout, status }).toEqual({ stdout: '', status: 0 });
});

test("the manual's examples type-check against the built package", () => {
  const examples = readdirSync('docs/examples', { recursive: true, encoding: 'utf8' }).filter((name) =>
    name.endsWith('.ts'),
  );
  const flags = '--ignoreConfig --noEmit --strict --skipLibCheck --module nodenext --types node'.split(' ');
  const { stdout, status } = spawnSync(process.execPath, [TSC, ...flags, ...examples], {
    cwd: 'docs/examples',
    encoding: 'utf8',
  });
  expect({ stdout, status }).toEqual({ stdout: '', status: 0 });
});
