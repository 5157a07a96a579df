import { expect, it } from 'vitest';
import { reins } from '../cli/reins.js';
import { node } from '../peers/process.js';
import { game } from './game.js';

it.each([
  ['en', 'You win!'],
  ['zh', '通关！'],
  ['ja', 'クリア！'],
])('the level can be played to its end in %s', async (language, ending) => {
  const script = `fixtures/cargo/walkthrough.${language}.txt`;
  const { code, json } = await reins(['run', '--body', 'cargo', '--fast', '--json', script]);
  const outcomes = json();
  expect(code).toBe(0);
  expect(outcomes.filter(({ status }) => status !== 'done' && status !== 'asked')).toEqual([]);
  expect(new Set(outcomes.map(({ decision }) => decision.language))).toEqual(new Set([language]));
  expect(outcomes.at(-1).reply).toContain(ending);
  expect(outcomes.at(-1).state.environment_state.escaped).toBe(true);
});

it.each([
  'go to the escape pod',
  'pull the lever, then go to the escape pod',
  'go to the locker and open it',
  'go to the crate and take the fuse',
  'go to the button, press it, go to the main door and open it',
])('"%s" is no short cut through the level', async (text) => {
  const { say, sent } = game();
  expect((await say(text)).status).toBe('refused');
  expect(sent).toEqual([]);
});

it('the example game plays two characters on its own clock, and finishes their plans after a save and a load', async () => {
  const { code, stdout } = await node(['docs/examples/game.js']).ended;
  expect(code).toBe(0);
  const { halfWay, end } = JSON.parse(stdout.trim().split('\n').at(-1) ?? '');
  expect(halfWay.jack.position[0]).toBeGreaterThan(1);
  expect(halfWay.jack).toMatchObject({ dances: 0 });
  expect(end.people).toMatchObject({ jack: { position: [8, 0, 0], dances: 1 }, mei: { position: [0, 0, 6] } });
  expect(end.things[1].open).toBe(true);
  expect(stdout).toMatch(/^jack: .*Arr, here be the well!/m);
  expect(stdout).toMatch(/^mei: .*I'm at the gate/m);
});

it('a level that is saved in mid-walk goes on from there', async () => {
  const first = game();
  await first.say('pull the lever');
  void first.engine.submit('go to the side door and open it');
  await first.clock.advance(1_000);
  const { state, running } = JSON.parse(JSON.stringify(first.engine.status()));

  const second = game(state);
  expect(second.world.state()).toEqual({ ...first.world.state(), jack_state: 'idle' });
  await second.say(running.remaining);
  expect(second.sent).toEqual(['move side_door', 'open side_door']);
});
