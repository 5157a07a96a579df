import fc from 'fast-check';
import { expect, test } from 'vitest';
import { clausesOf, quantitiesIn } from '../../actors/language/index.js';
import { meaning, read } from './helper.js';

const raise = { en: (amount) => `raise ${amount}`, zh: (amount) => `升高${amount}`, ja: (amount) => `${amount}上げて` };
const centimetres = (language, amount) => read(raise[language](amount)).steps?.[0]?.params.distance_cm;

const ONES = 'zero one two three four five six seven eight nine'.split(' ');
const TEENS = 'ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split(' ');
const TENS = '- - twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');

function english(n, and) {
  const rest = (scale) => (n % scale ? `${and && n % scale < 100 ? ' and' : ''} ${english(n % scale, and)}` : '');
  if (n >= 1000) return `${english(Math.floor(n / 1000), and)} thousand${rest(1000)}`;
  if (n >= 100) return `${ONES[Math.floor(n / 100)]} hundred${rest(100)}`;
  if (n >= 20) return TENS[Math.floor(n / 10)] + (n % 10 ? `-${ONES[n % 10]}` : '');
  return n >= 10 ? TEENS[n - 10] : ONES[n];
}

const places = (n) => Array.from(String(n), Number).map((digit, at, all) => [digit, all.length - at - 1]);
const HAN = '零一二三四五六七八九';
const SCALES = ['', '十', '百', '千', '万'];
const KANA = ['', 'いち', 'に', 'さん', 'よん', 'ご', 'ろく', 'なな', 'はち', 'きゅう'];

const chinese = (n) =>
  places(n)
    .map(([digit, place]) => (digit ? HAN[digit] + SCALES[place] : '零'))
    .join('')
    .replace(/零+/g, '零')
    .replace(/零$/, '');
const japanese = (n, digits, scales) =>
  places(n)
    .map(([digit, place]) => (digit ? (digit === 1 && place % 4 ? '' : digits[digit]) + scales[place] : ''))
    .join('');

const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 7, numRuns: 400 });
const whole = fc.integer({ min: 1, max: 99_999 });

test('any whole number is read back from its words, in each language', () => {
  holds(whole, fc.boolean(), (n, and) => centimetres('en', `${english(n, and)} centimeters`) === n);
  holds(whole, (n) => centimetres('zh', `${chinese(n)}厘米`) === n);
  holds(whole, (n) => centimetres('ja', `${japanese(n, HAN, SCALES)}センチ`) === n);
  holds(
    fc.integer({ min: 1, max: 999 }),
    (n) => centimetres('ja', `${japanese(n, KANA, ['', 'じゅう', 'ひゃく'])}せんち`) === n,
  );
});

test('any decimal is read back from figures of either width, and from words', () => {
  const wide = (text) => text.replace(/[\d.]/g, (each) => String.fromCharCode(each.charCodeAt(0) + 0xfee0));
  holds(whole, fc.stringMatching(/^\d{1,3}$/), (n, decimals) => {
    const spelled = (digits, space) => Array.from(decimals, (digit) => digits[digit]).join(space);
    const readings = [
      centimetres('en', `${n}.${decimals}cm`),
      centimetres('ja', `${wide(`${n}.${decimals}`)}㎝`),
      centimetres('en', `${english(n)} point ${spelled(ONES, ' ')} cm`),
      centimetres('zh', `${chinese(n)}点${spelled(HAN, '')}厘米`),
    ];
    expect(readings).toEqual(readings.map(() => Number(`${n}.${decimals}`)));
  });
});

test.each([
  ['en', 'one eighty cm', 180],
  ['en', '3 hundred and one cm', 301],
  ['en', 'two hundred point seventy-one cm', 200.71],
  ['en', 'a meter and a half', 150],
  ['en', 'two and a half meters', 250],
  ['en', 'three quarters of a meter', 75],
  ['en', '1½ m', 150],
  ['en', 'one meter twenty', 120],
  ['en', '5 ft 6 in', 167.64],
  ['en', `5'6"`, 167.64],
  ['en', '1,5 m', 150],
  ['en', '1,500 mm', 150],
  ['en', ', 5 cm', 5],
  ['en', '- 5 cm', 5],
  ['en', '-5 cm', -5],
  ['en', 'minus five cm', -5],
  ['zh', '一米五', 150],
  ['zh', '一米零五', 105],
  ['zh', '一米二五', 125],
  ['zh', '两米半', 250],
  ['zh', '五百五厘米', 550],
  ['zh', '百三厘米', 130],
  ['zh', '四分之三米', 75],
  ['ja', '五百五センチ', 505],
  ['ja', '二二二センチ', 222],
  ['ja', '2百2十2センチ', 222],
  ['ja', '2点789センチ', 2.789],
  ['ja', '〇一二三センチ', 123],
  ['ja', '1メートル半', 150],
  ['ja', 'さんじゅっせんち', 30],
])('in %s, %s is %d cm', (language, amount, expected) => expect(centimetres(language, amount)).toBe(expected));

test.each([
  'raise 2-3 m',
  'raise 2 or 3 m',
  'raise 1e3 m',
  'raise 10² cm',
  'raise 1.2.3 m',
  'raise NaN m',
  'raise 5 degrees',
  `raise ${'9'.repeat(400)} m`,
  '升高两三米',
  '升高三四十厘米',
  '升高十几米',
  '升高一米多',
  '二三センチ上げて',
])('%s is not taken for any one amount', (text) => expect(read(text).kind).not.toBe('plan'));

test("an amount is converted to the unit that its parameter's name ends in", () => {
  expect(meaning('rest for 1 minute 30 seconds')).toBe('rest 90000');
  expect(read('lean left 90 degrees').steps[0].params.roll_rad).toBeCloseTo(-Math.PI / 2);
  expect(meaning('左转半圈')).toBe('turn 180 left');
});

test('a bare number is degrees for a turn, and otherwise a question', () => {
  expect(meaning('turn left 30')).toBe('turn 30 left');
  expect(meaning('raise 30')).toBe('?length_unit_missing');
  expect(meaning('lean left 30')).toBe('unread');
  expect(meaning('左转两下')).toBe('unread');
});

test('amounts and clauses are found in a text that no grammar reads', () => {
  const text = 'wiggle a meter and a half, then honk 3 times and spin 90°';
  expect(quantitiesIn(text, 'en').map(({ value, dimension }) => [value, dimension])).toEqual([
    [150, 'length'],
    [3, undefined],
    [90, 'angle'],
  ]);
  expect(clausesOf(text)).toEqual(['wiggle a meter and a half', 'honk 3 times', 'spin 90°']);
  expect(quantitiesIn('45度ハンドルを切って', 'ja')[0].value).toBe(45);
  expect(clausesOf('歌ってから踊って')).toEqual(['歌って', '踊って']);
});
