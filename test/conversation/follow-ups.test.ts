import { expect, test } from 'vitest';
import { cargo } from '../../actors/bodies/cargo/index.js';
import { cart } from '../../actors/bodies/cart/index.js';
import { desktop } from '../../actors/bodies/desktop/index.js';
import { go2 } from '../../actors/bodies/go2/index.js';
import { distanceTo, lift, start } from './rig.js';

test.each([
  [['a bit more', 'a little further please', '再来一点', '再多一点', 'もう少し', 'もうちょっと'], 110],
  [['too far', "that's too far", 'you went too far', '过头了', '太远了', '行き過ぎ'], 90],
  [['undo', 'undo that', 'take that back', '撤销', '撤销刚才的操作', '元に戻して'], 0],
  [['go back', 'come back', 'go back to where you were', '回来', '回到原来的位置', '戻って', '戻ってきて'], 0],
  [['too far?', "don't go back", 'I want to go back', '你回来吗', '戻った', 'what if you came back'], 100],
])('after a move of 100 cm, %j leaves the cart at %d', async (texts, x_cm) => {
  for (const text of texts) {
    const { say, state } = start(cart());
    await say('go forward 1 m');
    await say(text);
    expect([text, distanceTo(state(), x_cm, 0) < 1]).toEqual([text, true]);
  }
});

test.each([cart, go2])('what is taken back is what was really done, not what was asked', async (body) => {
  const { begin, say, state, clock } = start(body());
  await begin('go forward 5 m');
  await say('too far');
  await clock.advance(10_000);
  const { x_cm } = state().pose;
  expect(x_cm).toBeGreaterThan(20);
  expect(x_cm).toBeLessThan(100);
  await say('undo');
  expect(distanceTo(state(), 0, 0)).toBeLessThan(3);
});

test.each([cart, go2])('a step that was paused and went on is taken back whole', async (body) => {
  const { begin, say, state } = start(body());
  const { end } = await begin('go forward 2 m');
  await say('pause');
  await say('carry on');
  await end();
  await say('undo');
  expect(distanceTo(state(), 0, 0)).toBeLessThan(5);
});

test('each undo goes one command further back', async () => {
  const { say, state } = start(cart());
  await say('go forward 1 m, then turn left 90 degrees');
  await say('go forward 40 cm');
  await say('undo');
  expect(state().pose).toEqual({ x_cm: 100, y_cm: 0, heading_deg: 90 });
  await say('undo');
  expect(state().pose).toEqual({ x_cm: 0, y_cm: 0, heading_deg: 0 });
  expect((await say('undo')).status).toBe('asked');
});

test('an undo passes the checks, as any plan does', async () => {
  const { engine, say, sent } = start(cart());
  await say('go forward 12 m');
  await say('yes');
  sent.length = 0;
  expect((await say('undo')).question.kind).toBe('confirm');
  engine.emergencyStop();
  expect([(await say('undo')).code, sent]).toEqual(['latched', []]);
});

test('what cannot be undone says so, and none of its command is undone', async () => {
  const { say, sent } = start(lift());
  await say('chime, then ride to floor 3');
  expect(await say('undo')).toMatchObject({ status: 'refused', code: 'cannot_undo', reply: /chime/ });
  expect((await say('a bit more')).code).toBe('cannot_nudge');
  await say('ride to floor 5');
  await say('undo');
  expect(sent.map(({ params }) => params.floor)).toEqual([undefined, 3, 5, 3]);
});

test("a source cannot undo another's command, or its own once another has moved the body", async () => {
  const { engine, clock, say, sent } = start(lift());
  const agent = (text) => clock.runUntil(engine.agent('bot').submit(text));
  await say('ride to floor 3');
  expect((await agent('undo')).status).toBe('asked');
  await agent('ride to floor 4');
  expect([(await say('undo')).code, sent.length]).toEqual(['moved_since', 2]);
});

test.each([cart, go2])('"come back" in a command leads to where that command began', async (body) => {
  for (const text of [
    'go forward 1 m, go left 50 cm and come back',
    'go forward 1 m and back',
    '前进一米再回来',
    '1メートル進んでから戻ってきて',
  ]) {
    const { say, state, sent } = start(body());
    await say('go forward 50 cm');
    sent.length = 0;
    expect([text, (await say(text)).status, distanceTo(state(), 50, 0) < 5]).toEqual([text, 'done', true]);
    expect(sent.length).toBeGreaterThan(2);
  }
});

test('"turn around and come back" is asked about, since the way back is not part of it', async () => {
  const { say, sent } = start(cart());
  expect([(await say('turn around and come back')).status, sent]).toEqual(['asked', []]);
});

test('the dog takes its posture back, Jack his walk and what he dropped, and the desktop its scrolling', async () => {
  const dog = start(go2());
  await dog.say('sit');
  await dog.say('undo');
  expect(dog.state().posture).toBe('balanced');

  const jack = start(cargo());
  await jack.say('go to the crate');
  await jack.say('drop the flashlight');
  await jack.say('undo');
  await jack.say('come back');
  expect(jack.sent[2]).toMatchObject({ target: 'flashlight', params: { interact_type: 'pickup' } });
  expect(jack.state().jack_position).toEqual([0, 0, 0]);

  const screen = start(desktop());
  await screen.say('scroll down');
  await screen.say('too far');
  expect(screen.sent.at(-1).params).toMatchObject({ direction: 'up', notches: 1 });
});

test.each([
  [['slower', 'slow down a bit', 'not so fast', 'walk slowly', '慢一点', '别走那么快', 'もっとゆっくり'], 'slow'],
  [['faster', 'speed up', 'too slow', '快点', 'もう少し速く', '急いで'], 'fast'],
  [['nice and quiet', 'how fast are you going', '挺快的', '速いね'], undefined],
])('%j makes the rest of a walk %s, and no longer', async (texts, speed) => {
  for (const text of texts) {
    const { engine, clock, begin, say, sent, state } = start(go2());
    // A fast walk needs a yes.
    engine.on('asked', ({ question }) => engine.answer(question.id, true));
    await begin('walk forward for 10 seconds');
    await say(text);
    await clock.advance(30_000);
    expect([text, sent.at(-1).params.speed, distanceTo(state(), 400, 0) < 10]).toEqual([text, speed, true]);
  }
});

test.each(['never mind', 'forget it', '算了', 'やっぱりいい'])('"%s" withdraws the open question', async (text) => {
  const { engine, say, sent } = start(lift());
  await say('drop the load');
  expect((await say(text)).status).toBe('declined');
  await say('yes');
  expect([sent, engine.status().agentsBarred]).toEqual([[], false]);
});

test('"never mind" still halts a moving body', async () => {
  const { begin, say } = start(cart());
  const { end } = await begin('go forward 3 m');
  await say('never mind');
  expect((await end()).status).toBe('stopped');
});

test('"again" repeats a tree as a tree', async () => {
  const conditions = { ground: { test: ({ floor }) => floor === 0 } };
  const { say, sent } = start(lift({ conditions }));
  await say({
    steps: [
      { if: { condition: 'ground' }, steps: [{ action: 'ride', params: { floor: 2 } }], else: [{ action: 'chime' }] },
    ],
  });
  await say('again');
  await say('remember that as shuttle');
  await say('shuttle');
  expect(sent.map(({ action }) => action)).toEqual(['ride', 'chime', 'chime']);
});

test.each(['carry on', 'please continue', '继续', '接着走', '続けて', '再開'])(
  '"%s" with nothing paused is told so',
  async (text) => {
    const { say, sent } = start(cart());
    expect(await say(text)).toMatchObject({ status: 'refused', code: 'nothing_to_resume' });
    expect(sent).toEqual([]);
  },
);

test('words for going on still answer a question, and with a direction they ask how far', async () => {
  const { say, reply } = start(cart());
  expect(await reply('keep going forward')).toBe('How far?');
  await say('前进11米');
  expect((await say('继续')).status).toBe('done');
});

test.each(['wait hello', 'sit, hi', '坐下你好', '等等 你好'])(
  'the greeting in "%s" could be a command to the Go2, so it asks',
  async (text) => {
    const { say, sent } = start(go2());
    expect((await say(text)).question?.kind).toBe('clarify');
    expect(sent).toEqual([]);
  },
);

test.each(['wait hello', '等等 你好', '待って こんにちは'])('"%s" stops a Go2 that is walking', async (text) => {
  const { say, begin } = start(go2());
  const { end } = await begin('walk forward 3 m');
  await say(text);
  expect((await end()).status).toBe('stopped');
});
