import { expect, onTestFinished, test, vi } from 'vitest';
import { LOST_AFTER_MS } from '../../services/console/limits.js';
import { speechExtension } from '../../services/console/speech/extension.js';
import { createEngine } from '../../index.js';
import { silence } from '../speech/sounds.js';
import { lift, PATIENTLY } from './rig.js';

const eventually = <Value>(read: () => Value) => expect.poll(read, { ...PATIENTLY, interval: 5 });
const pcm = (samples: Float32Array) => Buffer.from(Int16Array.from(samples, (sample) => sample * 0x7fff).buffer);
const WORDS = pcm(silence(0.4).map((_, at) => 0.2 * Math.sin(at / 4)));

function openLift() {
  const { body, driver } = lift();
  const engine = createEngine({ body });
  onTestFinished(() => engine.close());
  return { engine, driver };
}

/** The console's server with models that take every sound for "raise 20 cm", and load when the test lets them. */
function speechRig(options = {}) {
  const { engine, driver } = openLift();
  const loads: { finish(): void; fail(error: Error): void; die(error: Error): void }[] = [];
  const alternatives = [{ text: 'raise 20 cm', language: 'en', probability: 0.9, tokens: 4, isEnded: true }];
  const recognise = async () => ({ isSpeech: true, alternatives });
  const load = () =>
    new Promise<any>((resolve, fail) => {
      const ended = new Promise((die) => {
        const finish = () => resolve({ forStops: recognise, forCommands: recognise, ended, async close() {} });
        loads.push({ finish, fail, die });
      });
    });
  const extension = speechExtension(options, load);
  onTestFinished(() => extension.close!());
  function connect() {
    const news: any[] = [];
    const page = { engine, send: (data: unknown) => news.push(data) };
    const listener = extension.connect(page);
    const tell = (type: string, rest = {}, seen = Infinity) => listener.message!({ type, ...rest }, seen);
    const all = (key: string) => news.flatMap((each) => each[key] ?? []);
    const ready = async () => {
      tell('open');
      loads.at(-1)!.finish();
      await eventually(() => news.at(-1).activity).toBe('muted');
    };
    const say = () => [tell('open'), listener.binary!(WORDS), tell('mute')];
    return { page, listener, tell, all, ready, say };
  }
  return { engine, driver, loads, connect, ...connect() };
}

test('what is said while the models load never runs, and a press afterwards runs when it is let go', async () => {
  const { say, ready, driver, all, loads } = speechRig();
  say();
  await ready();
  say();
  await eventually(() => driver.sent).toEqual(['raise']);
  expect(all('heard')).toEqual([{ text: 'raise 20 cm', confidence: 1, language: 'en' }]);
  expect(all('activity').slice(-3)).toEqual(['hearing', 'transcribing', 'muted']);
  expect(loads).toHaveLength(1);
});

test("the page's own reply is no command", async () => {
  const { say, tell, ready, driver, all } = speechRig();
  await ready();
  tell('reply', { isSpeaking: true });
  say();
  await eventually(() => all('activity').slice(-2)).toEqual(['listening', 'muted']);
  expect([driver.sent, all('activity').includes('transcribing')]).toEqual([[], false]);
});

test.each<[string, (rig: ReturnType<typeof speechRig>) => unknown]>([
  ['The microphone was lost', ({ tell }) => tell('lost')],
  ['The microphone was lost', ({ listener }) => listener.close!()],
  ['The page has stopped sending audio', () => vi.advanceTimersByTime(2_000)],
  ['The audio comes faster than it can be heard', ({ listener }) => listener.binary!(pcm(silence(6)))],
  ['crashed', ({ loads }) => loads[0].die(new Error('crashed'))],
])('a moving body halts when hands-free listening fails: %s', async (error, mishap) => {
  const rig = speechRig();
  await rig.ready();
  void rig.engine.submit('raise 5 cm');
  await eventually(() => rig.driver.sent).toEqual(['raise']);
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  rig.listener.binary!(pcm(silence(0.02)));
  mishap(rig);
  vi.useRealTimers();
  await eventually(() => rig.all('ended')).toEqual(['failed']);
  expect([rig.driver.halts.length, rig.all('error')]).toEqual([1, [error]]);
});

test('a page that goes away between presses halts nothing', async () => {
  const { ready, say, driver, listener, engine } = speechRig();
  await ready();
  say();
  await eventually(() => driver.sent).toEqual(['raise']);
  listener.close!();
  await engine.decide('raise 1 cm');
  expect(driver.halts).toEqual([]);
});

test('only the page that last opened its microphone is heard, by the body that it shows', async () => {
  const first = speechRig();
  await first.ready();
  const [second, other] = [first.connect(), openLift()];
  second.tell('open');
  second.listener.binary!(pcm(silence(0.02)));
  first.listener.binary!(WORDS);
  second.page.engine = other.engine;
  second.say();
  await eventually(() => other.driver.sent).toEqual(['raise']);
  expect([first.driver.sent, first.all('ended'), second.all('ended')]).toEqual([[], ['elsewhere'], []]);
});

test.each<[string, (rig: ReturnType<typeof speechRig>) => unknown]>([
  ['another page takes the microphone', ({ connect }) => connect().tell('open')],
  ['its page goes away', ({ listener }) => listener.close!()],
])('a moving body halts when words that may be a stop are dropped, because %s', async (_, mishap) => {
  const rig = speechRig({ model: () => new Promise(() => {}) });
  await rig.ready();
  void rig.engine.submit('raise 5 cm');
  rig.say();
  await eventually(() => rig.all('activity').at(-1)).toBe('transcribing');
  mishap(rig);
  await eventually(() => rig.driver.halts).toHaveLength(1);
});

test('what was said to a page that may have given the engine up for lost never runs, and a moving body halts', async () => {
  const { ready, tell, listener, all, engine, driver } = speechRig();
  await ready();
  void engine.submit('raise 5 cm');
  tell('open', {}, performance.now() - LOST_AFTER_MS - 1);
  listener.binary!(WORDS);
  tell('mute');
  await eventually(() => all('ended')).toEqual(['failed']);
  expect([all('heard'), driver.sent, driver.halts]).toEqual([[], ['raise'], ['stop']]);
});

test('models that cannot be loaded are named to the page, and tried again at the next press', async () => {
  const { tell, loads, all, ready, say, driver } = speechRig();
  tell('open');
  loads[0].fail(new Error('no network'));
  await eventually(() => all('error')).toEqual(['no network']);
  await ready();
  say();
  await eventually(() => driver.sent).toEqual(['raise']);
  expect(() => tell('shout')).toThrow(/message about speech/);
});
