import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { scriptedServer } from '../model/scripted-server.js';
import { ADDRESS, GAME, human, order, writeReplay } from './writer.js';

const folder = mkdtempSync(join(tmpdir(), 'reins-'));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name: string, content: Uint8Array | string): string {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

const node = (...args: string[]) =>
  new Promise<{ code: unknown; stdout: string; stderr: string }>((resolve) =>
    execFile(process.execPath, args, (error, stdout, stderr) => resolve({ code: error?.code ?? 0, stdout, stderr })),
  );
const analyze = (...args: string[]) => node('dist/services/cli/main.js', 'analyze', ...args);
const game = file('game.RA3Replay', writeReplay(GAME));
const PRIVATE = new RegExp(`Alice|${ADDRESS.hex}|${ADDRESS.dotted}`);

test("a crashed game's facts are printed one a line, with a warning beside them", async () => {
  const { code, stdout, stderr } = await analyze(
    file('cut', writeReplay(GAME, { crashed: true })),
    '--facts',
    '--json',
  );
  const facts = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(facts[1]).toMatchObject({ command: 'place_building', asset: 'SovietBarracks' });
  expect([code, facts.length, stderr]).toEqual([0, 17, expect.stringContaining('cut off')]);
});

test('with a model, the report has build orders, deductions and claims, and nothing private is shown or sent', async () => {
  const claim = { player: 1, conclusion: 'Doubles its building queue.', level: 'highlyLikely', facts: [14, 15] };
  const { url, requests } = await scriptedServer([
    { segments: [{ start: 0, end: 100, title: 'All' }] },
    { guesses: [], claims: [claim] },
  ]);
  const { code, stdout, stderr } = await analyze(game, '--model', url);
  expect([code, stderr]).toEqual([0, 'Choosing segments…\nAnalysing segment 1 of 1: All…\n']);
  expect(stdout).toContain('0:16 start_production AlliedAntiInfantryInfantry x5');
  expect(stdout).toContain('Unit 270: AlliedMCV (highlyLikely; or AlliedMiner)');
  expect(stdout).toContain('Player 1: Doubles its building queue. (highlyLikely)');
  expect(stdout + JSON.stringify(requests.map(({ body }) => body))).not.toMatch(PRIVATE);
});

test('a mod needs a set of its own, except for its facts, and inherits nothing', async () => {
  const turns: any = [
    [1, 0, order.place(4, 'AlliedBarracks')],
    [2, 0, order.produce(5, 'CelestialScoutDrone')],
  ];
  const modded = file('corona', writeReplay(turns, { mod: 'corona 3.182', slots: [human('A', 9)] }));
  const entry =
    '\ufeff## CelestialBarracks\r\n\r\nTags: structure,\r\nproduces:CelestialScoutDrone\r\n\r\nTrains infantry.';
  file('sets/corona/factions/celestial/structures.md', entry);
  const [bare, facts, known] = await Promise.all([
    analyze(modded),
    analyze(modded, '--facts'),
    analyze(modded, '--knowledge', join(folder, 'sets'), '--json'),
  ]);
  expect(bare).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('no knowledge set for the mod "corona 3.182"'),
  });
  expect(facts).toMatchObject({ code: 0, stdout: expect.stringContaining('place_building AlliedBarracks') });
  expect(JSON.parse(known.stdout).guesses).toMatchObject([
    { unitId: 5, asset: 'CelestialBarracks', level: 'confirmed' },
  ]);
});

test('a file that is no replay is one line of error', async () => {
  const path = file('notes.txt', 'hello');
  expect(await analyze(path)).toEqual({
    code: 1,
    stdout: '',
    stderr: `reins: Cannot read ${path}: it is not a Red Alert 3 replay\n`,
  });
});

test('the example lists what the units are', async () => {
  expect((await node('--import', 'tsx', 'docs/examples/replay-analysis.ts', game)).stdout).toContain(
    'AlliedWarFactory confirmed',
  );
});
