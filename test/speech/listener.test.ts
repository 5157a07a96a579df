import { describe, expect, test } from 'vitest';
import { listeningRig } from './rig.js';
import { noise } from './sounds.js';

function moving(options = {}) {
  const it = listeningRig(options);
  it.engine.submit('raise 30 cm');
  return it;
}

describe('a command', () => {
  test('runs once its speaker has finished, though the transcriber starts in the first lull', async () => {
    const { talk, pause, commands, driver, events, tick } = listeningRig();
    talk();
    pause(0.3);
    await commands.hears('ring');
    expect(driver.sent).toEqual([]);
    pause(0.4);
    await tick();
    expect(driver.sent).toEqual(['ring']);
    expect(events[0]).toMatchObject({ type: 'received', input: 'ring', options: { confidence: 1, language: 'en' } });
  });

  test('is transcribed again, whole, if its speaker goes on after a lull', async () => {
    const { talk, pause, commands, heard, say } = listeningRig();
    talk();
    pause(0.3);
    await commands.hears('ring');
    await say('ring is not what I want');
    expect(heard.map(({ text }) => text)).toEqual(['ring is not what I want']);
  });

  test('is finished by the end of the audio, by a gap in it, and by muting', async () => {
    for (const finish of ['AUDIO_ENDED', 'MUTE', 'gap'] as const) {
      const { talk, listener, commands, driver, tick } = listeningRig();
      talk();
      await (finish === 'gap' ? tick(1_000) : listener.send(finish));
      await commands.hears('ring');
      expect(driver.sent).toEqual(['ring']);
      expect(listener.isOpen).toBe(finish !== 'AUDIO_ENDED');
    }
  });

  test('is not heard while muted', () => {
    const { talk, pause, listener, commands, stops } = moving();
    listener.send('MUTE');
    talk();
    pause();
    expect([...commands.open(), ...stops.open()]).toEqual([]);
  });

  test('counts its spellings together', async () => {
    const { say, driver } = listeningRig();
    await say({ 'Raise 20 cm.': 0.12, 'raise twenty centimeters': 0.12, 'raise 20 centimetres.': 0.1 });
    expect(driver.sent).toHaveLength(1);
  });

  test.each([
    ['another amount is nearly as likely', { 'raise 15 cm': 0.4, 'raise 50 cm': 0.2 }],
    ['it fits the sound badly', { 'raise 15 cm': 0.03 }],
    ['words that mean nothing are likelier', { 'rays of the team': 0.5, 'raise 15 cm': 0.3 }],
    ['it is said twice over', { 'raise 15 cm. raise 15 cm.': 0.6 }],
  ])('is only offered if %s', async (_, words) => {
    const { say, driver, engine } = listeningRig();
    await say(words);
    expect(engine.status().question?.decision.steps[0]).toMatchObject({ params: { distance_cm: 15 } });
    expect(driver.sent).toEqual([]);
  });

  test('never takes the place of a likelier "don\'t"', async () => {
    const { say, heard, engine } = listeningRig();
    await say({ "don't ring": 0.3, ring: 0.25 });
    expect(heard).toMatchObject([{ text: "don't ring" }]);
    expect(engine.status().question).toBeUndefined();
  });

  test('that goes on too long does not run, and neither does its tail', async () => {
    const { talk, pause, commands, heard, driver } = listeningRig();
    talk(16);
    pause();
    await commands.hears('ring');
    await commands.hears('ring');
    expect(heard.map(({ ignored }) => ignored)).toEqual(['too_long', 'too_long']);
    expect(driver.sent).toEqual([]);
  });
});

test('a doubtful yes approves nothing, and a clear one does', async () => {
  const { say, driver } = listeningRig();
  await say('release the brake');
  await say({ yes: 0.1 });
  await say({ yes: 0.4, no: 0.2 });
  expect(driver.sent).toEqual([]);
  await say({ 'Yes.': 0.3, yeah: 0.1 });
  expect(driver.sent).toEqual(['release']);
});

describe('while the body moves', () => {
  test('a stop halts it before the speaker has finished, even if other words are likelier', async () => {
    const { talk, stops, driver } = moving();
    talk(1.3);
    await stops.hears(null);
    await stops.hears({ 'Top.': 0.4, 'Stop!': 0.1, 'Stop. Stop': 0.1 });
    expect(driver.halts).toHaveLength(1);
  });

  test('a faint stop halts it only if nothing else is likelier', async () => {
    const { talk, stops, driver } = moving();
    talk(1.3);
    await stops.hears(null);
    talk(0.3);
    await stops.hears({ 'Go on': 0.2, Stop: 0.1 });
    expect(driver.halts).toEqual([]);
    await stops.hears({ Stop: 0.1, 'Go on': 0.02 });
    expect(driver.halts).toHaveLength(1);
  });

  test('the start of a word must be surer to be a stop', async () => {
    const { talk, pause, stops, driver } = moving();
    talk(0.3);
    await stops.hears({ 'Stop!': 0.3 });
    expect(driver.halts).toEqual([]);
    pause(0.1);
    await stops.hears({ 'Stop!': 0.3 });
    await stops.hears({ 'Stop!': 0.3 });
    expect(driver.halts).toHaveLength(1);
  });

  test('"pause" keeps the plan', async () => {
    const { talk, stops, engine } = moving();
    talk();
    await stops.hears(null);
    await stops.hears('Pause.');
    expect(engine.status().control).toBe('paused');
  });

  test('words that mean nothing pause it, even if they might be a command', async () => {
    const { say, engine } = moving();
    await say({ ringworm: 0.1, ring: 0.05 });
    expect(engine.status().control).toBe('paused');
  });

  test.each([
    null,
    '[Music]',
    '(engine revving)',
    '♪ la la ♪',
    'you',
    'Thanks for watching!',
    'Subtitles by the Amara.org community',
    'ご視聴ありがとうございました',
    '请不吝点赞 订阅 转发',
    "Don't stop. Don't stop.",
  ])('%j leaves it alone', async (words) => {
    const { talk, pause, stops, commands, driver, engine } = moving();
    talk();
    pause();
    await stops.hears(words);
    await commands.hears(words);
    expect(driver.halts).toEqual([]);
    expect(engine.status()).toMatchObject({ control: 'active', queue: [] });
  });

  test('a steady noise soon goes to neither model', async () => {
    const { play, stops, commands } = moving();
    play(noise('fan', 4));
    while (stops.open().length > 0) await stops.hears(null);
    await commands.hears(null);
    play(noise('fan', 20, 0.05, 2));
    expect([...commands.open(), ...stops.open()]).toEqual([]);
  });

  test('the words that set it off are not searched for a stop', async () => {
    const { say, pause, stops, driver } = listeningRig();
    await say('raise 30 cm and stop');
    pause();
    expect(driver.sent).toHaveLength(1);
    expect(stops.open()).toEqual([]);
  });

  test('what one listener took for a stop and the other for a command is only offered', async () => {
    const { talk, pause, stops, commands, driver, engine } = moving();
    talk();
    await stops.hears('Stop!');
    pause();
    await commands.hears('ring');
    expect(driver.sent).toHaveLength(1);
    expect(engine.status().question?.kind).toBe('clarify');
  });
});

describe('a stop overtakes a command that is still being transcribed', () => {
  test('when it is spoken', async () => {
    const { talk, pause, stops, commands, driver, heard } = listeningRig();
    talk();
    pause();
    talk();
    await stops.hears('Stop!');
    await commands.hears('ring');
    expect(heard).toMatchObject([{ ignored: 'overtaken' }]);
    expect(driver.sent).toEqual([]);
  });

  test('when it comes from anywhere else, but not one that is said afterwards', async () => {
    const { talk, pause, say, commands, driver, engine } = listeningRig();
    talk();
    engine.stop();
    pause();
    await commands.hears('raise 10 cm');
    expect(driver.sent).toEqual([]);
    await say('ring');
    expect(driver.sent).toEqual(['ring']);
  });

  test('but an emergency stop still latches', async () => {
    const { talk, pause, commands, engine } = listeningRig();
    talk();
    engine.stop();
    pause();
    await commands.hears('emergency stop');
    expect(engine.status().latched).toBe(true);
  });
});

test("with a name set, a command needs the body's name, and a stop does not", async () => {
  const { say, driver, heard } = listeningRig({ names: ['Rex'] });
  await say('raise 10 cm');
  await say('Rexford, ring');
  expect(driver.sent).toEqual([]);
  await say('Rex, raise 30 cm');
  await say('what a strange afternoon');
  expect(driver.halts).toEqual([]);
  await say('wrong way');
  expect(driver.sent).toHaveLength(1);
  expect(driver.halts).toHaveLength(1);
  expect(heard.filter(({ ignored }) => !ignored)).toHaveLength(1);
});

describe("the body's own reply", () => {
  test('is never transcribed, though a stop is heard over it', async () => {
    const { listener, talk, pause, stops, commands, driver } = moving();
    listener.send('REPLY_STARTED');
    talk();
    await stops.hears('Stop!');
    listener.send('REPLY_ENDED');
    pause();
    expect(commands.open()).toEqual([]);
    expect(driver.halts).toHaveLength(1);
  });

  test('does not halt what is started after it', () => {
    const { listener, talk, pause, stops, engine } = listeningRig();
    listener.send('REPLY_STARTED');
    talk();
    listener.send('REPLY_ENDED');
    pause();
    engine.submit('raise 30 cm');
    pause();
    expect(stops.open()).toEqual([]);
  });

  test('leaves a command that it cuts short unrun', async () => {
    const { listener, talk, commands, heard, driver } = listeningRig();
    talk();
    listener.send('REPLY_STARTED');
    await commands.hears('ring');
    expect(heard).toMatchObject([{ ignored: 'interrupted' }]);
    expect(driver.sent).toEqual([]);
  });
});

describe('a moving body halts', () => {
  test('when the stop listener falls behind, and may move again once it has caught up', async () => {
    const { talk, pause, tick, stops, commands, driver, errors, engine } = moving();
    talk();
    pause();
    await commands.hears(null);
    await tick(1_999);
    expect(driver.halts).toEqual([]);
    await tick(1);
    expect(driver.halts).toHaveLength(1);
    expect(errors).toEqual([expect.stringContaining('fallen behind')]);
    await stops.hears(null);
    engine.submit('raise 30 cm');
    talk();
    await tick();
    expect(driver.sent).toHaveLength(2);
    expect(driver.halts).toHaveLength(1);
  });

  test('when the stop listener dies', async () => {
    const { talk, stops, driver, errors, listener } = moving();
    talk();
    await stops.fails('gone');
    expect(driver.halts).toHaveLength(1);
    expect(errors).toEqual(['gone']);
    expect(listener.isOpen).toBe(false);
  });

  test('when an utterance cannot be transcribed, and the next one still is', async () => {
    const { talk, pause, say, commands, driver, errors } = moving();
    talk();
    pause();
    await commands.fails('no answer');
    expect(driver.halts).toHaveLength(1);
    expect(errors).toEqual(['What was said could not be transcribed: no answer']);
    await say('ring');
    expect(driver.sent.at(-1)).toBe('ring');
  });
});

test('a command that is transcribed too late never runs', async () => {
  const { talk, pause, tick, commands, driver, errors } = listeningRig();
  talk();
  pause();
  const [late] = commands.open();
  await tick(10_000);
  late.resolve({
    isSpeech: true,
    alternatives: [{ text: 'ring', language: 'en', probability: 1, tokens: 1, isEnded: true }],
  });
  await tick();
  expect(driver.sent).toEqual([]);
  expect(errors).toEqual([expect.stringContaining('transcriber has fallen behind')]);
});

describe("a host's transcriber", () => {
  test('gets only finished speech, and its tags are dropped', async () => {
    const given: number[] = [];
    const transcriber = async ({ length }) => given.push(length) && { text: '<|en|>ring', confidence: 0.9 };
    const { say, talk, pause, commands, driver, tick } = listeningRig({ transcriber });
    await say(null);
    talk();
    pause(0.3);
    await commands.hears({});
    expect(given).toEqual([]);
    pause();
    await tick();
    expect(given).toHaveLength(1);
    expect(driver.sent).toEqual(['ring']);
  });

  test('must say how sure it is', async () => {
    const { say, driver, errors } = listeningRig({ transcriber: async () => ({ text: 'ring' }) });
    await say({});
    expect(driver.sent).toEqual([]);
    expect(errors).toEqual([expect.stringContaining('confidence')]);
  });
});

test('the time that an utterance waits behind another counts towards its limit', async () => {
  const { talk, pause, tick, commands, driver, errors } = listeningRig();
  for (let count = 0; count < 2; count++) {
    talk();
    pause();
  }
  await tick(9_000);
  await commands.hears(null);
  await tick(1_000);
  expect([commands.open(), driver.sent]).toEqual([[], []]);
  expect(errors.at(-1)).toContain('transcriber has fallen behind');
});

test.each(['release the brake', { 'raise 15 cm': 0.03 }])(
  'a yes that was said before the question about %j was asked approves nothing',
  async (words) => {
    const { talk, pause, say, commands, driver } = listeningRig();
    for (let count = 0; count < 2; count++) {
      talk();
      pause();
    }
    await commands.hears(words);
    await commands.hears('yes');
    expect(driver.sent).toEqual([]);
    await say('yes');
    expect(driver.sent).toHaveLength(1);
  },
);

test('a "continue" that was said before a pause does not undo it', async () => {
  const { talk, pause, say, commands, engine } = moving();
  talk();
  pause();
  engine.pause();
  await commands.hears('continue');
  expect(engine.status().control).toBe('paused');
  await say('continue');
  expect(engine.status().control).toBe('active');
});

test("a stop that is said over the body's reply is heard, though the stop listener was busy until after it", async () => {
  const { listener, talk, pause, stops, driver } = moving();
  listener.send('REPLY_STARTED');
  talk(1.3);
  pause(0.3);
  talk(0.3);
  // The first look had only the start of the sound with the stop in it.
  while (stops.open().length > 0) await stops.hears(stops.open()[0].request.samples.length > 16_000 ? 'Stop!' : null);
  expect(driver.halts).toHaveLength(1);
});

describe('a countdown is called off', () => {
  async function countingDown() {
    const it = listeningRig();
    const { question } = await it.engine.submit('in 50 seconds, raise 30 cm');
    void it.engine.answer(question!.id, true);
    await it.tick();
    expect(it.engine.status().scheduled).toHaveLength(1);
    return it;
  }

  test('when listening fails', async () => {
    const { listener, tick, driver } = await countingDown();
    listener.fail(new Error('unplugged'));
    await tick(60_000);
    expect(driver.sent).toEqual([]);
  });

  test("by a stop that is said over the body's reply", async () => {
    const { listener, talk, pause, stops, tick, driver } = await countingDown();
    listener.send('REPLY_STARTED');
    talk();
    pause();
    while (stops.open().length > 0) await stops.hears('Stop!');
    await tick(60_000);
    expect(driver.sent).toEqual([]);
  });
});
