import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { cargo } from '../../actors/bodies/cargo/index.js';
import { cart } from '../../actors/bodies/cart/index.js';
import { desktop } from '../../actors/bodies/desktop/index.js';
import { go2 } from '../../actors/bodies/go2/index.js';
import { ownBody, start } from './rig.js';

const BODIES = { cart, go2, cargo, desktop };

test.each([
  ['cart', 'back up 150 cm and wait 120 seconds', 'Done: moved backward 1.5 m, then waited 2 minutes.'],
  ['cart', '后退2米然后右转30度', '我后退了2米，然后右转了30度。'],
  ['cart', '50センチ下がって左に45度曲がって', '50センチ後退してから、左に45度曲がりました。'],
  ['go2', '3秒座ってから立って', '3秒間座ってから、立ち上がりました。'],
  ['go2', '手を振って、お辞儀して、座って', '手を振って、お辞儀をしてから、座りました。'],
  ['go2', 'ダンスして', '踊りました。'],
  ['desktop', '按Tab键', '我按了 Tab 键。'],
])('the %s reports "%s" in the past', async (name, text, reply) => {
  expect(await start(BODIES[name]()).reply(text)).toBe(reply);
});

test('a warning is given before the step', async () => {
  expect((await start(go2()).engine.decide('ダンスして')).reply).toBe('踊ります。少し離れていてください。');
});

test.each(Object.keys(BODIES))('every action of the %s has its own wording in every language', (name) => {
  for (const [action, { sayBack }] of Object.entries<any>(BODIES[name]().actions))
    expect(Object.keys(sayBack).sort(), action).toEqual(['en', 'ja', 'zh']);
});

test.each([
  ['cart', '左に4000度回って', '指定できる角度は3600度までです。'],
  ['cart', '等700秒', '时长最多只能是10分钟。'],
  ['go2', 'lean left 50 degrees', 'The sideways tilt can be at most 42 degrees.'],
  ['cargo', '2時間待って', 'それは無理だ。時間は1時間までにしてくれ。'],
  ['desktop', 'scroll down 1.5 notches', 'I cannot do it with that number of notches.'],
])('the %s explains the limit on "%s" in words, and offers what it would do', async (name, text, message) => {
  const { engine } = start(BODIES[name]());
  const { findings, suggestions } = await engine.decide(text);
  expect(findings).toMatchObject([{ code: 'invalid_params', message }]);
  expect((await engine.decide(suggestions[0])).verdict).toBe('execute');
});

test('each assumption says what it is about', async () => {
  expect((await start(cart()).engine.decide('障害物まで進んで')).assumptions.slice(0, 2)).toEqual([
    '前進するときの障害物との間隔は指定がなかったので、30センチにしました。',
    '前進するときの距離は指定がなかったので、10メートルにしました。',
  ]);
});

test('Jack does not claim to have used something that had no effect', async () => {
  const { reply } = start(cargo({ state: { inventory: [{ id: 'fuse', name: 'fuse' }] } }));
  expect(await reply('use the fuse')).toBe('I tried the fuse. Nothing happened.');
});

describe("a user's action", () => {
  const params = z.object({ boom_cm: z.number().max(500).optional() });

  test.each([
    ['荷物を運<ぶ>', '荷物を運んで', '荷物を運びました。'],
    ['ブレーキを外して', 'ブレーキを外して', 'ブレーキを外しました。'],
    ['扉を開けて', '扉を開けて', '扉を開けました。'],
    ['旗を振って', '旗を振って', '旗を振っておきました。'],
    ['点灯', '点灯', '「点灯」を実行しました。'],
  ])('with only the template %s is reported in grammatical Japanese', async (template, text, reply) => {
    const body = ownBody({ act: { risk: 'low', say: { ja: [template] } } }, { language: 'ja' });
    expect(await start(body).reply(text)).toBe(reply);
  });

  test('may give a slot of its sayBack any kind that a template may', async () => {
    const heat = {
      risk: 'low',
      params: z.object({ to_c: z.number() }),
      sayBack: { en: '<heat|heated> to {to_c:temperature}' },
    };
    const { reply } = start(ownBody({ heat }));
    expect(await reply({ steps: [{ action: 'heat', params: { to_c: 80 } }] })).toBe('Done: heated to 80°C.');
  });

  test('has its parameters named by its messages', async () => {
    const extend = { risk: 'low', params, say: { en: ['extend {boom_cm:length}'] } };
    const body = ownBody({ extend }, { messages: { param_boom: { en: 'reach' } } });
    expect(await start(body).reply('extend 6 m')).toMatch(/^The reach can be at most 5 m\./);
  });

  test('with no wording shares a sentence with one that has, in one tense', async () => {
    const body = ownBody({ ring: { risk: 'low', sayBack: { en: '<ring|rang>' } }, dim_lights: { risk: 'low' } });
    const { reply } = start(body);
    expect(await reply({ steps: [{ action: 'ring' }] })).toBe('Done: rang.');
    expect(await reply({ steps: [{ action: 'ring' }, { action: 'dim_lights' }] })).toBe('Done: ring, then dim lights.');
  });

  test.each([
    [{ en: 'extend {bom_cm}' }, 'there is no parameter "bom_cm"'],
    [{ en: 'extend [a bit' }, 'a "]" is missing'],
    [{ en: 'extend<ed' }, 'a "<" has no partner'],
    [{ en: 'extend {boom_cm:far}' }, '"far" is not a type of slot'],
    [{ ja: '伸ばします' }, "it must close with a verb's ending"],
    [{ ja: '伸ば<さ>' }, "<さ> is not a verb's ending"],
  ])('with the sayBack %o is refused when it is defined', (sayBack, cause) => {
    expect(() => ownBody({ extend: { risk: 'low', params, sayBack } })).toThrow(`sayBack of "extend": ${cause}`);
  });
});

describe.each(Object.keys(BODIES))('the %s at rest', (name) => {
  test.each([
    ['thanks a lot', /^You're welcome/],
    ['多谢了', /^(不客气|小事一桩)/],
    ['どうもありがとうございます', /^どういたしまして/],
  ])('answers "%s" politely, and does nothing', async (text, reply) => {
    const outcome = await start(BODIES[name]()).say(text);
    expect(outcome).toMatchObject({ reply: expect.stringMatching(reply), steps: [], decision: { suggestions: [] } });
  });
});

describe('the language of a reply', () => {
  const languageAfter = async (body, ...lines) => {
    const { say } = start(body);
    for (const line of lines.slice(0, -1)) await say(line);
    const { status, decision } = await say(lines.at(-1));
    return [status, decision.language];
  };

  test('is Japanese for Japanese in kanji alone, unless Chinese was being spoken', async () => {
    expect(await languageAfter(go2(), '起立！')).toEqual(['done', 'ja']);
    expect(await languageAfter(go2(), '着席')).toEqual(['done', 'ja']);
    expect(await languageAfter(go2(), '坐下', '起立')).toEqual(['done', 'zh']);
    expect(await languageAfter(go2(), '坐下')).toEqual(['done', 'zh']);
  });

  test("stays the conversation's for an answer that shows none", async () => {
    expect(await languageAfter(cart(), '前に進んで', '40cm')).toEqual(['done', 'ja']);
    expect(await languageAfter(cart(), '后退', '0.5 m')).toEqual(['done', 'zh']);
    expect(await languageAfter(desktop(), 'クリックして', 'Inbox')).toEqual(['done', 'ja']);
    expect(await languageAfter(cart(), '后退', 'half a metre')).toEqual(['done', 'en']);
  });
});

test.each(['walk forward', '向前走', '前へ進め'])(
  'Jack asks where to, and looks for no thing called that: %s',
  async (text) => {
    const { findings } = await start(cargo()).engine.decide(text);
    expect(findings).toMatchObject([
      { code: 'name_missing', message: expect.stringMatching(/^(Where to|要走到哪儿|どこへ)/) },
    ]);
  },
);

describe('steps that ran side by side are not said to have run in turn', () => {
  const action = (name, zh, ja) => ({ risk: 'none', uses: [name], say: { en: [name], zh: [zh], ja: [ja] } });
  const actions = {
    hum: action('hum', '哼歌', '演奏して'),
    blink: action('blink', '闪灯', '点滅して'),
    jam: action('jam', '卡住', '故障して'),
  };
  const perform = (step) => (step.action === 'jam' ? Promise.reject(new Error('jammed')) : undefined);
  const toy = () => start(ownBody(actions, { driver: { state: () => ({}), perform, halt() {} } }));
  const together = { together: [[{ action: 'hum' }], [{ action: 'blink' }]] };

  test.each([
    ['hum and blink at the same time', 'Done: hum and at the same time blink.'],
    ['一边哼歌一边闪灯', '已完成：哼歌，同时闪灯。'],
    ['演奏して、同時に点滅して', '演奏することと、点滅することを同時に行う。この手順で進めました。'],
  ])('%s', async (text, reply) => {
    expect(await toy().reply(text)).toBe(reply);
  });

  test('in a loop, or before a failure', async () => {
    const { reply } = toy();
    expect(await reply({ steps: [{ repeat: 2, steps: [together] }] })).toContain('at the same time blink (2 times)');
    expect(await reply({ steps: [together, { action: 'jam' }] })).toMatch(/same time blink\. .*jammed/);
  });
});

test('an inserted step of medium risk is named before and after it runs, and one of low risk is not', async () => {
  const actions = { unlock: { risk: 'medium' }, wake: { risk: 'low' }, spin: { risk: 'low', say: { en: ['spin'] } } };
  const added = ['wake', 'unlock'].map((action) => ({ action, params: {}, inserted: true }));
  const { engine, reply } = start(ownBody(actions, { plan: ({ steps }) => ({ steps: [...added, ...steps] }) }));
  expect((await engine.decide('spin')).reply).toContain('I will also do this: unlock.');
  expect(await reply('spin')).toBe('Done: spin. For that, I also had to do this: unlock. This carries some risk.');
});

test("help takes its values from the body's own examples", async () => {
  expect(await start(desktop()).reply('help')).toContain('press Tab, scroll down.');
});

test('the first of two approvers is told that the yes counted, and a second yes of theirs adds nothing', async () => {
  const { reply } = start(cart(), { approvers: 2 });
  await reply('move forward 12 m');
  const counted = 'Your yes is counted: that is 1 of the 2 needed. Someone else must also say yes.';
  expect([await reply('yes'), await reply('yes')]).toEqual([counted, counted]);
});
