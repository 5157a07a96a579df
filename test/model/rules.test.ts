import fc from 'fast-check';
import { expect, test } from 'vitest';
import { grammarOf } from '../../actors/body/define.js';
import { cargo } from '../../actors/bodies/cargo/index.js';
import { cart } from '../../actors/bodies/cart/index.js';
import { desktop } from '../../actors/bodies/desktop/index.js';
import { go2 } from '../../actors/bodies/go2/index.js';
import { createAdviser } from '../../actors/model/adviser.js';
import { createEngine } from '../../index.js';
import { forward, LANDMARKS, step } from './rig.js';

async function adviserOf(body: any) {
  const engine = createEngine({ body });
  const [description, { state }, grammar] = [engine.describe(), engine.status(), grammarOf(body)];
  await engine.close();
  return (text: string, model?: any) => {
    const language = grammar.languageOf(text, 'en');
    const { targets } = description;
    return createAdviser({
      model,
      text,
      language,
      description,
      state,
      targets,
      grammar,
      names: ['Rex'],
      check: () => [],
    });
  };
}

const advisers = {
  cart: await adviserOf(
    cart({ state: { landmarks: [...LANDMARKS, { id: 'bay', name: 'left bay 2', x_cm: 0, y_cm: 90 }] } }),
  ),
  go2: await adviserOf(go2()),
  desktop: await adviserOf(desktop()),
  cargo: await adviserOf(cargo()),
};
const turn = (way: string, angle_deg: number) => step(`turn_${way}`, { angle_deg });

test.each([
  ['cart', 'trundle forward 50 cm', [forward(50)], 'highlyLikely'],
  ['cart', 'hey Rex, trundle ahead a meter and a half, thanks', [forward(150)], 'highlyLikely'],
  ['cart', 'trundle forward 5 feet right now', [forward(152)], 'highlyLikely'],
  [
    'cart',
    'trundle forward 1 m, then crank it 45 degrees clockwise',
    [forward(100), turn('right', 45)],
    'highlyLikely',
  ],
  ['cart', '往前头拱个一米五', [forward(150)], 'highlyLikely'],
  ['cart', '左へ45度ひねってみ', [turn('left', 45)], 'highlyLikely'],
  ['cart', 'you are wanted at left bay 2', [step('go_to', {}, 'bay')], 'highlyLikely'],
  ['cart', '裝卸區那邊缺車', [step('go_to', {}, 'dock')], 'highlyLikely'],
  ['desktop', 'bash out hello, dear world', [step('type', { text: 'hello, dear world' })], 'highlyLikely'],
  ['desktop', 'bash out hello world', [step('type', { text: 'goodbye' })], 'uncertain addedStep'],
  ['go2', 'a big stretch would be grand', [step('stretch')], 'highlyLikely'],
  ['cargo', 'have a gander at the console', [step('examine', {}, 'console')], 'highlyLikely'],

  ['cart', 'trundle forward a smidge', [forward(10)], 'possible'],
  ['cart', 'trundle forward 50', [forward(50)], 'possible'],
  ['cart', 'trundle 50 cm', [forward(50)], 'possible'],
  ['cart', 'trundle forward 50 cm', [step('move_forward', { distance_cm: 50, speed: 'medium' })], 'possible'],
  ['cart', 'trundle forward 50 cm twice', [forward(50), forward(50)], 'possible'],
  [
    'cart',
    'trundle forward 1 m, then trundle back 20 cm',
    [forward(20), step('move_backward', { distance_cm: 100 })],
    'possible',
  ],
  ['cart', 'trundle to the loading place', [step('go_to', {}, 'dock')], 'possible'],
  ['cart', 'trundle away from the charger', [step('go_to', {}, 'charger')], 'possible'],
  ['cart', 'before you trundle forward 1 m, crank it 45 degrees left', [forward(100), turn('left', 45)], 'possible'],
  ['cart', 'crank it 45 degrees left, no, 45 degrees right', [turn('left', 45), turn('right', 45)], 'possible'],
  ['go2', 'list 10 degrees', [step('euler', { roll_deg: -10 })], 'possible'],
  ['go2', 'cut a rug', [step('dance1')], 'possible'],
  ['cargo', 'have a gander at the door', [step('examine', {}, 'main_door')], 'possible'],

  ['cart', 'trundle forward 50 cm', [forward(500)], 'ruledOut changedNumber unexplainedClause'],
  ['cart', '往前头拱个五十厘米', [step('move_backward', { distance_cm: 50 })], 'ruledOut changedDirection'],
  ['cart', 'crank it 45 degrees counter-clockwise', [turn('right', 45)], 'ruledOut changedDirection'],
  ['cart', 'mosey to the kitchen', [step('go_to', {}, 'kitchen')], 'ruledOut inventedTarget'],
  ['cart', 'mosey to the charger', [step('go_to', {}, 'dock')], 'ruledOut changedTarget'],
  ['go2', 'sit, then cut a rug', [step('stretch'), step('dance1')], 'ruledOut changedAction'],

  ['cart', 'trundle forward 50 cm', [forward(50), turn('left', 90)], 'uncertain addedStep'],
  ['cart', 'trundle forward 50 cm', [forward(50), forward(50)], 'uncertain addedStep'],
  ['go2', 'a big stretch would be grand', [step('stretch'), step('front_flip')], 'uncertain addedStep'],
  ['cart', 'what is the capital of Peru', [forward(100)], 'uncertain addedStep'],
  ['cart', '一曲舞ってくれたまえ', [forward(100)], 'uncertain addedStep'],
  ['cart', 'trundle forward 50 cm and unload the boxes', [forward(50)], 'uncertain unexplainedClause'],
  ['go2', 'toddle forward 80 cm', [step('move', { direction: 'forward' })], 'uncertain unexplainedClause'],
  ['cart', 'what is the capital of Peru', [], 'uncertain'],
])('on the %s, "%s" read as %j is %s', (body, text, steps, expected) => {
  const { value, issues } = advisers[body](text).validate({ steps });
  expect([value.level, ...issues.map(({ kind }) => kind)].join(' ')).toBe(expected);
  if (issues.length === 0) expect(value.assumptions.length > 0).toBe(value.level === 'possible');
});

const adviser = advisers.cart('trundle forward 50 cm');
const answer = JSON.stringify({ steps: [forward(50)] });

test.each([`\`\`\`json\n${answer}\n\`\`\``, `Sure! ${answer} Done.`, `<think>{"steps":[]}</think>${answer}`])(
  'the JSON in %j is found',
  (text) => expect(adviser.validate(text).value?.steps).toEqual([forward(50)]),
);

test('an answer that is cut off anywhere is no reading', () => {
  for (let end = 0; end < answer.length; end++) {
    expect(adviser.validate(answer.slice(0, end))).toEqual({
      issues: [{ kind: 'malformed', message: expect.any(String) }],
    });
  }
});

test("a model's assurance raises nothing, its doubt lowers, and its marks on a step are dropped", () => {
  const sure = { steps: [{ ...forward(50), inserted: true, cues: ['rest'] }], safety_check: true, confidence: 7 };
  expect(adviser.validate(sure).value).toEqual({
    steps: [forward(50)],
    level: 'highlyLikely',
    assumptions: [],
    confidence: 1,
  });
  expect(adviser.validate({ ...sure, safety_check: false, confidence: 0.2 }).value).toMatchObject({
    level: 'possible',
    confidence: 0.2,
  });
});

test('any draft at all is validated without a throw', () => {
  const wild = fc.record({ action: fc.constantFrom('move_forward', 'go_to', '__proto__'), params: fc.object() });
  const drafts = fc.oneof(fc.anything(), fc.record({ steps: fc.array(wild, { maxLength: 3 }) }));
  fc.assert(
    fc.property(drafts, (draft) => adviser.validate(draft).value?.level !== 'highlyLikely'),
    { seed: 7, numRuns: 300 },
  );
});

test('the prompt stays small in a large world, and still has the target that was named', async () => {
  const landmarks = Array.from({ length: 900 }, (_, index) => ({
    id: `p${index}`,
    name: `pallet ${index}`,
    x_cm: index,
    y_cm: 0,
  }));
  const large = await adviserOf(cart({ state: { landmarks } }));
  const request: any = await large('mosey to pallet 871', async (asked) => asked).draft({
    signal: AbortSignal.abort(),
  });
  expect(JSON.stringify(request.messages).length).toBeLessThan(10_000);
  expect(request.messages[0].content).toContain('"p871"');
  expect(JSON.stringify(request.schema)).toContain('"p871"');
});
