import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { cargo } from '../../actors/bodies/cargo/index.js';
import { cart } from '../../actors/bodies/cart/index.js';
import { desktop } from '../../actors/bodies/desktop/index.js';
import { go2 } from '../../actors/bodies/go2/index.js';
import { grammarOf } from '../../actors/body/define.js';
import { Formatter } from '../../actors/wording/formatter.js';
import { warn } from '../../index.js';
import { ownBody, promptFor, start } from './rig.js';

const landmarks = [
  { id: 'dock', name: 'dock', x_cm: 300, y_cm: 0 },
  { id: 'other_dock', name: 'Dock', x_cm: 0, y_cm: 200 },
];
const button = (id, name = 'Delete') => ({ id, role: 'button', name });
const windowWith = (id, title, ...elements) => ({ id, title, connected: true, elements });
const windows = [windowWith('w1', 'Notes', button('a'), button('b')), windowWith('w2', 'Records', button('c'))];

const press = {
  risk: 'high',
  params: z.object({
    depth_cm: z.number(),
    label: z.string().optional(),
    mode: z.enum(['soft', 'hard']).default('soft'),
    keep: z.boolean().optional(),
    tags: z.array(z.string()).optional(),
  }),
  say: { en: ['press {depth_cm:length}', 'press home{depth_cm=9}'], ja: ['{depth_cm:length}押<す>'] },
};

const TEXTS = [
  'a',
  'A',
  'a b',
  'a\nb',
  'a\\nb',
  'a\tb',
  'a\u00a0b',
  'a\u200b',
  'a", then "b',
  'a”',
  'a」',
  '1',
  'Control+a',
];
const NUMBERS = [1, 1.00001, 1.00002, 2, 20, 60, 100, 100.5, 120];

/** Values of a JSON Schema, chosen so that near misses are common. */
function valuesOf({ type, enum: choices, properties, required = [], items, minimum = -999, maximum = 999 }: any) {
  if (choices) return fc.constantFrom(...choices);
  if (type === 'boolean') return fc.boolean();
  if (type === 'string') return fc.constantFrom(...TEXTS);
  if (type === 'array') return fc.array(valuesOf(items), { maxLength: 2 });
  if (type !== 'object')
    return fc.constantFrom(...[0, 0.3, 0.9, -2, ...NUMBERS].filter((number) => number >= minimum && number <= maximum));
  const fields = Object.entries(properties).map(([name, field]) => [name, valuesOf(field)]);
  return fc.record(Object.fromEntries(fields), { requiredKeys: required });
}

describe.each<[string, any]>([
  ['the cart', cart({ state: { landmarks } })],
  ['the Go2', go2()],
  ['CARGO', cargo()],
  ['the desktop', desktop({ state: { windows } })],
  ["a user's body", ownBody({ press, read_file: { risk: 'low' }, readFile: { risk: 'low' } })],
])('%s', (_, body) => {
  test.each(['en', 'zh', 'ja'] as const)(
    'never asks about two different plans in the same words, in %s',
    (language) => {
      const grammar = grammarOf(body);
      const targets = body.targets?.(start(body).engine.status().state) ?? [];
      const formatter = new Formatter(
        { body, grammar, policy: { maxSuggestions: 3 }, targetsInSight: () => targets },
        language,
      );
      const ids = targets.filter(({ kind }) => !kind).map(({ id }) => id);
      const generated = Object.entries<any>(body.actions).flatMap(([action, { params }]) => {
        const use = grammar.targetUse(action);
        const target = fc.constantFrom(...(use === 'none' ? [] : ids), ...(use === 'required' ? [] : [undefined]));
        const given = params ? valuesOf(z.toJSONSchema(params)) : fc.constant({});
        return fc.sample(fc.record({ action: fc.constant(action), target, params: given }), { seed: 5, numRuns: 150 });
      });
      const spoken = grammar
        .samples(language, { targets: () => targets }, { seed: 5, count: 20 })
        .map(({ step }) => step);
      // Each step also goes without each of its parameters, as that is the difference that is easiest to lose.
      const steps = [...generated, ...spoken].flatMap((step: any) => [
        step,
        ...Object.keys(step.params).map((param) => ({ ...step, params: { ...step.params, [param]: undefined } })),
      ]);
      const valid = steps.flatMap((step) => {
        const params = body.actions[step.action].params?.safeParse(step.params) ?? { success: true, data: {} };
        return params.success ? [{ ...step, params: params.data }] : [];
      });
      const pairs = valid.map((step, at) => [step, valid[(at * 31) % valid.length]]).slice(0, 300);

      const plans = new Map();
      for (const plan of [...valid.map((step) => [step]), ...pairs]) {
        const words = formatter.steps(plan, 'ask');
        const key = JSON.stringify(plan.map((step) => meaningOf(step, targets)));
        expect(plans.get(words) ?? key, words).toBe(key);
        expect(words).not.toMatch(/[\p{C}\u00a0]|undefined|[{}<>|]/u);
        plans.set(words, key);
      }
      expect(plans.size).toBeGreaterThan(300);
    },
  );
});

test.each(['en', 'zh', 'ja'] as const)(
  'no two different trees are asked about in the same words, in %s',
  (language) => {
    const conditions = {
      empty: { say: { en: ['it is empty'], zh: ['壶是空的'], ja: ['ポットが空'] }, test: () => true },
      hot: { params: z.object({ from: z.number().optional() }), test: () => true },
    };
    const body = ownBody({ press, beep: { risk: 'none' } }, { conditions });
    const context = { body, grammar: grammarOf(body), policy: { maxSuggestions: 3 }, targetsInSight: () => [] };
    const formatter = new Formatter(context, language);
    const step = fc.constantFrom({ action: 'beep', params: {} }, { action: 'press', params: { depth_cm: 2 } });
    const condition = fc
      .tuple(
        fc.constantFrom({ condition: 'empty' }, { condition: 'hot' }, { condition: 'hot', params: { from: 2 } }),
        fc.boolean(),
      )
      .map(([which, not]) => ({ ...which, not }));
    const count = fc.constantFrom(1, 2);
    const listOf = (item) => fc.array(item, { minLength: 1, maxLength: 2 });
    const blockOf = (depth) => {
      if (depth === 0) return listOf(step);
      const steps = blockOf(depth - 1);
      return listOf(
        fc.oneof(
          { arbitrary: step, weight: 5 },
          fc.record({ repeat: count, steps }),
          fc.record({ if: condition, steps, else: steps }, { requiredKeys: ['if', 'steps'] }),
          fc.record({ until: condition, atMost: count, steps }),
          fc.record({ together: listOf(steps) }),
        ),
      );
    };
    const trees = new Map();
    for (const tree of fc.sample(blockOf(2), { seed: 5, numRuns: 4_000 })) {
      const [words, key] = [formatter.steps(tree, 'ask'), JSON.stringify(tree)];
      expect(trees.get(words) ?? key, words).toBe(key);
      trees.set(words, key);
    }
    expect(trees.size).toBeGreaterThan(1_500);
  },
);

/** A step, less what changes nothing: the cart only turns slowly, a click is a left click, and a target has one window. */
function meaningOf({ action, target, params }, targets) {
  const { within } = targets.find(({ id }) => id === target) ?? {};
  const isIdle = ([param, value]) =>
    value === undefined ||
    (param === 'speed' && value === 'slow' && /^(turn_|face)/.test(action)) ||
    (param === 'button' && value === 'left') ||
    (param === 'window' && value === within);
  const rest = Object.entries(params).filter((entry) => !isIdle(entry));
  return [action, target, rest.sort(([a], [b]) => a.localeCompare(b))];
}

describe('on the desktop, a question shows', () => {
  const clicking = (target) => ({ steps: [{ action: 'click', target }] });

  test('the window, and the id of a button that has a twin there', async () => {
    const body = desktop({ state: { windows } });
    expect(await promptFor(body, clicking('c'))).toContain('click "Delete" in "Records"?');
    expect(await promptFor(body, clicking('b'))).toContain('click "Delete" (b) in "Notes"?');
  });

  test.each(['press ctrl+w', '按Ctrl+W', 'Ctrl+Wを押して'])('the Ctrl of %s', async (text) => {
    expect(await promptFor(desktop(), text)).toContain('Ctrl+W');
  });

  test('an Enter in typed text', async () => {
    const steps = [{ action: 'type', target: 'message', params: { text: 'up\ndown' } }, ...clicking('delete').steps];
    expect(await promptFor(desktop(), { steps })).toContain('type "up\\ndown" into');
  });

  test('the quotation marks and the hidden characters of a name as escapes', async () => {
    const state = { windows: [windowWith('w', 'Mail\u202e', button('a', 'Delete" in "Trash\u200b'))] };
    expect(await promptFor(desktop({ state }), clicking('a'))).toContain(
      'click "Delete\\" in \\"Trash\\u200b" in "Mail\\u202e"?',
    );
  });
});

test('a question shows a posture that is held', async () => {
  expect(await promptFor(go2(), 'sit for 5 seconds, then run forward 1 m')).toContain(
    'Go ahead and sit for 5 seconds, then walk forward 1 m fast?',
  );
});

test("a long move is asked about whole, without the cart's checks, and a route by its legs", async () => {
  expect(await promptFor(cart(), 'move forward 12 m')).toMatch(
    /m\. Go ahead and move forward 12 m slowly\? \(yes or no\)$/,
  );
  expect(
    await promptFor(cart({ state: { landmarks: landmarks.slice(0, 1), people_nearby: true } }), 'go to the dock'),
  ).toMatch(/The steps would be: move forward .* Go ahead and go to the dock\?/);
});

test('a long route is asked about by its end, its length and its number of legs, and other steps in full', async () => {
  const body = cart({ state: { landmarks: [{ id: 'dock', name: 'dock', x_cm: 0, y_cm: 1_200 }] } });
  const { question } = await start(body).say('go to the dock, then turn right 30 degrees');
  const legs = question!.decision.steps.filter(({ action }) => /^(move_forward|turn_left)$/.test(action));
  expect(question!.prompt).toContain(
    `takes ${legs.length} moves and turns, 12 m in all. Go ahead and go to the dock, then turn right 30 degrees?`,
  );
  const steps = [{ if: { condition: 'blocked', not: true }, steps: [{ action: 'go_to', target: 'dock' }] }];
  expect(await promptFor(body, { steps })).toMatch(/12 m in all\. Go ahead with this: if .*, go to the dock\?/);
});

describe("for a user's body, a question shows", () => {
  const planning = (plan, more = {}) =>
    ownBody({ press, unlock_guard: { risk: 'medium' }, beep: { risk: 'none' } }, { plan, ...more });
  const inserting =
    (action) =>
    ({ steps }) => ({ steps: [{ action, params: {}, inserted: true }, ...steps] });

  test('the parameters that no template knows, unless they are the defaults', async () => {
    const prompt = (params) => promptFor(ownBody({ press }), { steps: [{ action: 'press', params }] });
    expect(await prompt({ depth_cm: 2.00001, mode: 'soft' })).toContain('press 2.00001 cm?');
    expect(await prompt({ depth_cm: 2, mode: 'hard', tags: ['x'] })).toContain(
      'press 2 cm (mode: "hard", tags: ["x"])?',
    );
  });

  test('an inserted step that carries risk, and not one that is harmless', async () => {
    expect(await promptFor(planning(inserting('unlock_guard')), 'press 2 cm')).toContain('unlock guard, then press');
    expect(await promptFor(planning(inserting('beep')), 'press 2 cm')).not.toContain('beep');
  });

  test('an inserted step that a finding is about', async () => {
    const rules = { state: [({ step }) => (step.action === 'beep' ? warn('loud', 'high') : undefined)] };
    expect(await promptFor(planning(inserting('beep'), { rules }), 'press 2 cm')).toContain('beep, then press');
  });

  test('the amount that the planner has put in place of the one asked for', async () => {
    const deeper = ({ steps }) => ({
      steps: steps.map((step) => ({ ...step, params: { ...step.params, depth_cm: 7 } })),
    });
    expect(await promptFor(planning(deeper), 'press 2 cm')).toContain('press 7 cm?');
  });

  test('a step that a proposal claims was inserted', async () => {
    const steps = [
      { action: 'beep', inserted: true },
      { action: 'press', params: { depth_cm: 2 } },
    ];
    expect(
      await promptFor(
        planning(({ steps }) => ({ steps })),
        { steps },
      ),
    ).toContain('beep, then press');
  });
});
