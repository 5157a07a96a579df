import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { and, createMachine, not, or, stateIn } from 'xstate';
import { machines } from '../../index.js';
import { chartFiles } from '../../services/charts/files.js';
import type { Box } from '../../services/charts/graph.js';
import { layOut } from '../../services/charts/layout.js';
import { listingOf } from '../../services/charts/listing.js';
import { machineConfigOf } from '../../services/charts/machine-json.js';
import { everyState, labelOf, outlineOf } from '../../services/charts/outline.js';
import { pictureOf } from '../../services/charts/picture.js';
import { REINS } from '../console/rig.js';

const odd = createMachine({
  id: 'odd',
  type: 'parallel',
  states: {
    door: {
      initial: '<open>',
      states: {
        '<open>': {
          id: 'wide',
          description: 'A & B; "C"',
          on: { SHUT: { guard: and([or(['a', 'b']), not(stateIn({ lamp: 'off' }))]), target: 'shut' } },
        },
        shut: { after: { 500: '#wide' }, on: { SLAM: { target: 'shut', reenter: true }, END: 'gone' } },
        last: { type: 'history' },
        gone: { type: 'final' },
      },
    },
    lamp: { initial: 'off', states: { off: { on: { 点灯: { guard: () => true, target: 'on' } } }, on: {} } },
  },
});

const reins = (...args: string[]) => spawnSync(process.execPath, [REINS, 'charts', ...args], { encoding: 'utf8' });
const everyBox = (box: Box): Box[] => [box, ...(box.children ?? []).flatMap(everyBox)];
const textsIn = (shape: any, id: string): string[] =>
  shape.attributes?.['data-transition'] === id
    ? shape.children
    : (shape.children ?? []).flatMap((each: any) => textsIn(each, id));

test('docs/charts is up to date, and docs/charts.md shows each chart', async () => {
  const files = await chartFiles(machines);
  const advice = 'docs/charts is stale. Run: npm run charts';
  expect(readdirSync('docs/charts').sort(), advice).toEqual([...files.keys()].sort());
  expect(
    [...files].filter(([name, text]) => readFileSync(`docs/charts/${name}`, 'utf8') !== text).map(([name]) => name),
    advice,
  ).toEqual([]);
  for (const name of Object.keys(machines))
    expect(readFileSync('docs/charts.md', 'utf8')).toContain(`(charts/${name}.svg)`);
});

describe.each(Object.entries({ ...machines, odd }))('the %s chart', (_, machine) => {
  const outline = outlineOf(machine);

  test('has every transition labelled with its event and guard, with ELK or without', async () => {
    for (const picture of [await layOut(outline), listingOf(outline)].map(pictureOf))
      for (const transition of everyState(outline).flatMap(({ transitions }) => transitions))
        expect(textsIn(picture, transition.id).join(' ')).toContain(labelOf(transition));
  });

  test('has no label on top of another, or of a state', async () => {
    const graph = await layOut(outline);
    const labels = graph.edges!.flatMap((edge) => edge.labels ?? []);
    const areas: any[] = [...labels, ...everyBox(graph).filter(({ children }) => !children?.length)];
    const meet = (a: any, b: any) =>
      a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
    for (const area of areas) expect(areas.filter((other) => meet(area, other))).toEqual([area]);
  });

  test('is the same machine when its JSON is loaded', () => {
    expect(outlineOf(createMachine(JSON.parse(JSON.stringify(machineConfigOf(outline)))))).toEqual(outline);
  });
});

test("a user's names stay text, and composed guards are spelt out", async () => {
  const files = await chartFiles({ '../odd': odd });
  expect([...files.keys()]).toEqual(['___odd.svg', '___odd.mmd', '___odd.json']);
  expect(files.get('___odd.svg')).toContain('&#60;open&#62;');
  expect(files.get('___odd.mmd')).toContain('A & B#59; #34;C#34;');
  expect(files.get('___odd.mmd')).toContain('SHUT [(a or b) and not in lamp.off]');
});

test('reins charts writes the files, and with --check names one that is stale', () => {
  const folder = mkdtempSync(join(tmpdir(), 'reins-charts-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const out = join(folder, 'new');
  expect(reins('--out', out).status).toBe(0);
  expect(readdirSync(out)).toHaveLength(Object.keys(machines).length * 3);
  expect(readFileSync(join(out, 'gate.mmd'), 'utf8')).toBe(readFileSync('docs/charts/gate.mmd', 'utf8'));
  writeFileSync(join(out, 'safety.mmd'), '');
  expect(reins('--out', out, '--check')).toMatchObject({ status: 1, stderr: expect.stringMatching(/: safety\.mmd\./) });
});
