import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { createEngine } from '../../index.js';
import { policySchema } from '../../guards/policy.js';
import { reins } from '../cli/reins.js';
import { hoist, recordingDriver } from '../engine/hoist.js';

const { exports: entries } = JSON.parse(readFileSync('package.json', 'utf8'));

/** Values and types alike, from the declarations that are shipped. */
function exportsOf(file: string): string[] {
  const declarations = readFileSync(resolve(file).replace(/\.js$/, '.d.ts'), 'utf8');
  const listed = [...declarations.matchAll(/^export (?:type )?\{([^}]*)\}/gm)].flatMap(([, names]) => names.split(','));
  const declared = [
    ...declarations.matchAll(/^export (?:declare )?(?:function|const|class|interface|type) (\w+)/gm),
  ].map(([, name]) => name);
  expect(declarations).not.toMatch(/^export \*/m);
  return [...new Set([...listed.map((name) => name.trim().split(' ').at(-1)!), ...declared])].filter(Boolean).sort();
}

// What is released must keep working. Add to this snapshot with care, and never take from it.
test('the public surface is as it was released', async () => {
  const engine = createEngine({ body: hoist(recordingDriver()) });
  const commands = [...(await reins(['--help'])).stdout.matchAll(/^ {2}(?!help)([a-z]+) /gm)].map(([, name]) => name);
  const flags = await Promise.all(
    commands.map(async (name) => [
      `reins ${name}`,
      (await reins([name, '--help'])).stdout.match(/(?<=^ {2})--[\w-]+/gm) ?? [],
    ]),
  );
  const surface = [
    ...Object.entries<string>(entries)
      .filter(([, file]) => file.endsWith('.js'))
      .map(([name, file]) => [`reins${name.slice(1)}`, exportsOf(file)]),
    ['Engine', Object.keys(engine).sort()],
    ['Policy', Object.keys(policySchema.parse({})).sort()],
    ...flags,
  ];
  await expect(
    surface.map(([name, members]: any) => `${name}\n${members.map((member) => `  ${member}\n`).join('')}`).join(''),
  ).toMatchFileSnapshot('surface.txt');
});
