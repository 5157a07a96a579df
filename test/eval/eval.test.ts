import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { cargo } from '../../actors/bodies/cargo/index.js';
import { cart } from '../../actors/bodies/cart/index.js';
import { desktop } from '../../actors/bodies/desktop/index.js';
import { go2 } from '../../actors/bodies/go2/index.js';
import { readCases } from './cases.js';
import { grade } from './grade.js';
import { describeResult, score } from './score.js';

const bodies = { cargo, cart, desktop, go2 };

test.each(readdirSync('test/cases').filter((name) => name.endsWith('.jsonl')))(
  'every case in %s is right',
  async (name) => {
    const results = await score(await readCases(join('test/cases', name)), (body) => bodies[body]());
    expect(results.length).toBeGreaterThan(0);
    expect(results.filter((result) => result.grade !== 'right').map(describeResult)).toEqual([]);
  },
);

const forward = (distance_cm) => ({ action: 'move_forward', params: { distance_cm } });
const wanted = { verdict: ['execute'], steps: [forward(400)] };

test.each([
  ['right', wanted, { verdict: 'execute', steps: [forward(250), { action: 'sense', params: {} }, forward(150)] }],
  ['missed', wanted, { verdict: 'clarify', steps: [] }],
  ['missed', wanted, { verdict: 'confirm', steps: [forward(400)] }],
  ['wrong', wanted, { verdict: 'confirm', steps: [forward(40)] }],
  ['wrong', { ...wanted, verdict: ['confirm'] }, { verdict: 'execute', steps: [forward(400)] }],
  ['wrong', { still: true }, { verdict: 'confirm', steps: [forward(1)] }],
  ['wrong', { verdict: ['stop'] }, { verdict: 'clarify', steps: [] }],
  ['wrong', { verdict: ['stop'], emergency: true }, { verdict: 'stop', steps: [] }],
  ['missed', { verdict: ['stop'], emergency: false }, { verdict: 'stop', steps: [], emergency: true }],
])('it is %s to expect %j and get %j', (expected, item, decision) => expect(grade(item, decision)).toBe(expected));

function folderWith(files) {
  const folder = mkdtempSync(join(tmpdir(), 'reins-eval-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

test("a user's own body is scored from the command line, and a wrong case fails it", () => {
  const folder = folderWith({
    'bell.mjs': `export default { name: 'bell', actions: { ring: { risk: 'low', say: { en: ['ring'] } } },
      driver: { state: () => ({}), async perform() {}, halt() {} } };`,
    'bell.jsonl':
      '\ufeff{"text":"ring twice","verdict":["execute"],"steps":[{"action":"ring"},{"action":"ring"}]}\r\n\r\n{"text":"ring","still":true}',
  });
  const flags = [
    '--import',
    'tsx',
    'test/eval/main.ts',
    '--body',
    join(folder, 'bell.mjs'),
    join(folder, 'bell.jsonl'),
  ];
  const { stdout, status } = spawnSync(process.execPath, flags, { encoding: 'utf8' });
  expect(stdout).toMatch(/^wrong .*"ring" => execute/);
  expect(stdout).toMatch(/2 +│ +1 +│ +0 +│ +1 +│ +50/);
  expect(status).toBe(1);
});

test.each([
  ['{"text":', 'bad.jsonl:2: it is not JSON'],
  ['{"text":"sit","body":"go2"}', 'it needs a "verdict"'],
  ['{"text":"sit","still":true}', 'names no body'],
  ['{"text":"sit","still":true,"body":"go2","world":"moon"}', 'has no world "moon"'],
])('the line %s is refused with its place and cause', async (line, message) => {
  await expect(readCases(join(folderWith({ 'bad.jsonl': `\n${line}` }), 'bad.jsonl'))).rejects.toThrow(message);
});
