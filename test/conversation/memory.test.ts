import { execFile } from 'node:child_process';
import { copyFileSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { cart } from '../../actors/bodies/cart/index.js';
import { desktop } from '../../actors/bodies/desktop/index.js';
import { go2 } from '../../actors/bodies/go2/index.js';
import { transientMemory } from '../../guards/memory.js';
import { openJournal, readJournal } from '../../services/journal/index.js';
import { Replay } from '../../services/journal/replay.js';
import { openMemory } from '../../services/memory/index.js';
import { reins } from '../cli/reins.js';
import { distanceTo, lift, start } from './rig.js';

const SAMPLE = 'test/conversation/memory-version-1.json';

function newFile(content?) {
  const folder = mkdtempSync(join(tmpdir(), 'reins-memory-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, 'memory.json');
  if (content !== undefined) writeFileSync(path, content);
  return path;
}

const edited = (routines) =>
  transientMemory({
    places: [],
    routines: Object.entries<string>(routines).map(([name, request]) => ({ name, request })),
  });

test.each([
  ['remember this place as the bench', 'go to the bench', 'forget the bench'],
  ['please call this spot charging corner', 'go back to charging corner', 'forget about charging corner'],
  ['记住这里叫工作台', '去工作台', '把工作台忘掉'],
  ['记住这个位置，叫它工作台', '去工作台', '忘掉工作台'],
  ['ここを作業台として覚えて', '作業台に行って', '作業台を忘れて'],
])('"%s" makes a place that can be gone to, until it is forgotten', async (teach, go, forget) => {
  for (const body of [cart, go2]) {
    const { say, state } = start(body());
    await say('go forward 1 m');
    expect((await say(teach)).status).toBe('done');
    await say('go left 80 cm');
    await say(go);
    expect(distanceTo(state(), 100, 0)).toBeLessThan(5);
    expect([(await say(forget)).status, (await say(go)).status]).toEqual(['done', 'asked']);
  }
});

test.each([
  ['when I say patrol, ride to floor 2 and come back', 'patrol', [2, 0]],
  ['when I say night round ride to floor 2', 'run night round twice', [2, 2]],
  [
    'whenever I say "shuttle" then ride to floor 2 and come back',
    'ride to floor 7, then shuttle, then chime',
    [7, 2, 7, undefined],
  ],
  ['when I say shuttle, ride to floor 2', "don't shuttle", []],
  ['when I say shuttle, ride to floor 2', 'what if you shuttle', []],
])('"%s" runs nothing, and "%s" then rides to %j', async (teach, run, floors) => {
  const { say, sent } = start(lift());
  expect([(await say(teach)).status, sent]).toEqual(['done', []]);
  await say(run);
  expect(sent.map(({ params }) => params.floor)).toEqual(floors);
});

test.each([
  ['以后我说巡逻的时候，就前进一米', '先巡逻，然后左转90度'],
  ['「見回り」と言ったら1メートル進んで', '見回りをしてから左に90度回って'],
])('"%s" can be used in "%s"', async (teach, run) => {
  const { say, state } = start(cart());
  await say(teach);
  await say(run);
  expect(state().pose).toEqual({ x_cm: 100, y_cm: 0, heading_deg: 90 });
});

test('a body that predicts nothing comes back to where a command began, and asks if it cannot tell where that is', async () => {
  const { predict: _, ...ride } = lift().actions.ride;
  const { say, sent } = start(lift({ actions: { ride } }));
  await say('when I say shuttle, ride to floor 2 and come back');
  await say('shuttle twice');
  expect((await say('ride to floor 7, then shuttle')).status).toBe('asked');
  expect(sent.map(({ params }) => params.floor)).toEqual([2, 0, 2, 0]);
});

test('conditions reach a taught place, and a routine can stand in a branch or a loop', async () => {
  const { say, state } = start(cart());
  await say('remember this place as the bench');
  await say('when I say hop, go forward 1 m');
  await say('if you are at the bench, hop');
  await say('again');
  expect(state().pose.x_cm).toBe(100);
  await say('when I say errand, go to the bench and come back');
  expect((await say('errand until the way is blocked')).decision.plan).toMatchObject([
    { steps: [{ target: 'bench' }, { params: { x_cm: 100 } }] },
  ]);
});

test('a place with no name is told to get one', async () => {
  for (const text of ['remember this place', '记住这里', 'ここを覚えて'])
    expect((await start(cart()).say(text)).code).toBe('name_needed');
});

test('a routine is a request and no approval', async () => {
  const { say, sent } = start(lift());
  await say('drop the load');
  await say('yes');
  await say('remember that as unload');
  expect([(await say('unload')).question.kind, sent.length]).toEqual(['confirm', 1]);
});

test('a question about a command with a routine in it can be answered', async () => {
  const { say, state } = start(cart());
  await say('when I say hop, go forward 30 cm');
  expect((await say('hop?')).reply).toMatch(/forward 30 cm/);
  await say('yes');
  await say('hop and then go left');
  await say('20 cm');
  expect(state().pose).toMatchObject({ x_cm: 60, y_cm: 20 });
});

test('only the operator teaches, in words that were surely heard, and deciding teaches nothing', async () => {
  const { engine, say } = start(lift(), { memory: edited({ tune: 'chime' }) });
  expect((await engine.agent('bot').submit('when I say ring, chime')).code).toBe('operator_teaches');
  expect((await engine.agent('bot').submit('forget tune')).code).toBe('operator_teaches');
  expect((await say('when I say ring, chime', { confidence: 0.5 })).code).toBe('lesson_doubtful');
  expect((await engine.decide('when I say ring, chime')).verdict).toBe('execute');
  expect(engine.describe().routines).toEqual(['tune']);
});

test.each([
  'stop',
  'bus stop',
  '停',
  'wait',
  'careful',
  'carry on',
  'yes',
  'no',
  'again',
  'undo',
  'slower',
  'help',
  'status',
  'sit',
  'turn left',
  '坐下',
])('"%s" cannot be the name of a routine', async (name) => {
  const { engine, say, sent } = start(go2());
  expect((await say(`when I say "${name}", dance`)).code).toBe('name_taken');
  expect([engine.describe().routines, sent]).toEqual([[], []]);
});

test('a name that was written in by hand shadows nothing either', async () => {
  const { say, sent, halts } = start(lift(), {
    memory: edited({ stop: 'chime', chime: 'ride to floor 9', yes: 'chime' }),
  });
  for (const text of ['stop', 'yes', 'chime']) await say(text);
  expect([sent.map(({ action }) => action), halts.length]).toEqual([['chime'], 1]);
});

test('no routine calls itself, through others or after an edit by hand', async () => {
  const { say } = start(lift(), { memory: edited({ alpha: 'chime', beta: 'alpha twice' }) });
  expect((await say('when I say alpha, chime and then beta')).code).toBe('routine_calls_itself');
  const looped = start(lift(), { memory: edited({ alpha: 'chime, then beta', beta: 'alpha' }) });
  expect([(await looped.say('alpha')).code, looped.sent]).toEqual(['routine_calls_itself', []]);
});

test('routines that multiply, and a memory that is full, are refused', async () => {
  const many = Object.fromEntries(Array.from({ length: 98 }, (_, at) => [`tune ${at}`, 'chime']));
  const { say, sent } = start(lift(), {
    memory: edited({ ...many, alpha: 'chime 100 times', beta: 'alpha 100 times' }),
  });
  expect((await say('beta')).code).toBe('too_many_steps');
  expect([(await say('when I say gamma, chime')).code, sent]).toEqual(['memory_full', []]);
});

test.each([
  'when I say login, type "hunter2" into Password',
  'when I say login, click Password and then type "hunter2"',
  'when I say login, flarb hunter2',
  'when I say login, type "hunter2" into Pasword',
])('the secret in "%s" is neither saved nor told to anyone', async (text) => {
  const path = newFile();
  const { engine, say } = start(desktop(), { memory: openMemory(path) });
  const events = [];
  engine.events$.subscribe((event) => events.push(event));
  expect((await say(text)).status).toBe('refused');
  await say('why did you refuse');
  expect([existsSync(path), JSON.stringify(events).includes('hunter2')]).toEqual([false, false]);
});

test('what is taught outlasts the engine, and an edit by hand is not overwritten', async () => {
  const path = newFile();
  const first = start(lift(), { memory: openMemory(path) });
  await first.say('remember this place as the lobby');
  writeFileSync(path, readFileSync(path, 'utf8').replace('lobby', 'foyer'));
  await first.say('when I say ring, chime');
  await first.say('when I say home time, go to the foyer');
  const { say, sent } = start(lift(), { memory: openMemory(path) });
  await say('ride to floor 4, then home time');
  expect([sent.map(({ params }) => params.floor), readdirSync(join(path, '..'))]).toEqual([[4, 0], ['memory.json']]);
});

test.each([
  ['as it is', (text) => text],
  ['with a byte order mark and CRLF', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
  ['in UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
])('a file of version 1 is read %s', async (_, saved) => {
  const { say, state } = start(cart(), { memory: openMemory(newFile(saved(readFileSync(SAMPLE, 'utf8')))) });
  for (const text of ['巡检', 'wiggle']) await say(text);
  expect(state().pose).toEqual({ x_cm: 50, y_cm: 0, heading_deg: 30 });
  expect([(await say('rounds')).status, distanceTo(state(), 50, 0) < 2]).toEqual(['done', true]);
});

test.each([
  ['{ "version": 1, "places": [', /not valid JSON/],
  ['{ "version": 2 }', /version 2, from a newer Reins/],
  ['{ "places": [] }', /version/],
  ['{ "version": 1, "routine": [] }', /routine/],
  ['{ "version": 1, "routines": [{ "name": "a", "request": 7 }] }', /routines\.0\.request/],
  ['{ "version": 1, "routines": [{ "name": "a", "request": "x" }, { "name": "A", "request": "y" }] }', /used twice/],
])('the file %s is refused with its cause, and left as it is', async (content, cause) => {
  const path = newFile();
  const { say, engine } = start(lift(), { memory: openMemory(path) });
  writeFileSync(path, content);
  expect(() => openMemory(path)).toThrow(cause);
  expect(await say('when I say ring, chime')).toMatchObject({
    code: 'memory_failed',
    reply: expect.stringMatching(cause),
  });
  expect([readFileSync(path, 'utf8'), engine.describe().routines]).toEqual([content, []]);
});

test("a position that is not this body's is refused at the start", () => {
  const memory = transientMemory({ places: [{ name: 'bench', position: 3 }], routines: [] });
  expect(() => start(cart(), { memory })).toThrow(/position of "bench"/);
});

test('the error for such a position names the file', () => {
  const path = newFile('{ "version": 1, "places": [{ "name": "bench", "position": 3 }] }');
  expect(() => start(cart(), { memory: openMemory(path) })).toThrow(`position of "bench" in the memory ${path}`);
});

test.each([
  ['turn left, alpha then sit', 'alpha'],
  ['if the battery is low, go to the bench', 'go to the bench'],
  ['左转，然后甲方案', '甲方案'],
  ['座って、それから巡回して', '巡回して'],
])('a routine of "%s" names the part that means nothing now', async (request, part) => {
  const { say, sent } = start(go2(), { memory: edited({ drill: request }) });
  const { code, reply } = await say('drill');
  expect([code, sent]).toEqual(['routine_unreadable', []]);
  expect(reply).toContain(`“${part}”`);
});

test('a routine that leads to a place can be taught at that place', async () => {
  const { say, state } = start(go2());
  for (const text of [
    'remember this place as bench',
    'when I say retire, go to the bench',
    'walk forward 1 m',
    'retire',
  ])
    expect((await say(text)).status).toBe('done');
  expect(distanceTo(state(), 0, 0)).toBeLessThan(15);
});

test('a journal replays a run that used the memory, and the replay leaves the file alone', async () => {
  const path = newFile();
  const journal = `${path}.jsonl`;
  copyFileSync(SAMPLE, path);
  const { say, engine, clock } = start(cart(), { memory: openMemory(path), journal: openJournal(journal) });
  const texts = [
    'wiggle',
    'undo',
    'go to the bench',
    'remember that as errand',
    'forget wiggle',
    'go left 1 m',
    'call this place base',
    'errand',
    'go to base',
    'what do you remember',
  ];
  for (const text of texts) expect([text, (await say(text)).status]).toEqual([text, 'done']);
  await clock.runUntil(engine.close());
  rmSync(path);
  const [run] = readJournal(journal).runs;
  const replay = new Replay(run, cart());
  expect([await replay.play(), existsSync(path)]).toEqual([[], false]);
  await replay.close();
});

test('the command line keeps what is taught in the file of --memory', async () => {
  const flags = ['run', '--body', 'go2', '--fast', '--memory', newFile()];
  await reins(flags, 'when I say showtime, sit and then wave\n');
  expect((await reins(flags, 'showtime\n')).stdout).toMatch(/sat down, then waved/);
});

test('the example conversation.ts runs', async () => {
  const example = ['--import', 'tsx', 'docs/examples/conversation.ts', newFile()];
  const { stdout } = await promisify(execFile)(process.execPath, example);
  expect(stdout).toMatch(/floor 0, then .*floor 4[^]*I am at floor 4[^]*80 kg/);
});
