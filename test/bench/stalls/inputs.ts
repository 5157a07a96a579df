// The proposals, trees and lessons that were found to cost the engine the most. Texts and worlds have files of their own.
import { LIMITS } from '../../../dist/guards/limits.js';
import { MEMORY_LIMITS } from '../../../dist/guards/memory.js';

const range = <Item>(length: number, make: (index: number) => Item): Item[] =>
  Array.from({ length }, (_, index) => make(index));

const turn = (angle_deg = 5) => ({ action: 'turn_left', params: { angle_deg } });
const move = { action: 'move_forward', params: { distance_cm: 5 } };
const blocked = { condition: 'blocked' };
const withParams = (params: object) => ({ steps: [{ action: 'turn_left', params }] });
const nested = (depth: number, wrap: (inner: object) => object, leaf: object): object =>
  depth === 0 ? leaf : wrap(nested(depth - 1, wrap, leaf));

/** For the cart. Each is made before its trial, since making it is the caller's work. */
export const worstProposals = (): Record<string, object> => ({
  '200 turns': { steps: range(LIMITS.planSteps - 1, (n) => turn(1 + (n % 90))) },
  '99 moves, which the planner doubles': { steps: range(99, () => move) },
  '200 malformed steps': {
    steps: range(LIMITS.planSteps, (n) => ({ action: 'turn_left', params: { [`key${n}`]: n } })),
  },
  '200 unknown actions with long names': {
    steps: range(LIMITS.planSteps, (n) => ({ action: `turn_${'left'.repeat(2_000)}${n}` })),
  },
  '200 unknown targets': { steps: range(LIMITS.planSteps, (n) => ({ action: 'go_to', target: `dock ${n}` })) },
  'a million steps': { steps: Array(1e6).fill(move) },
  '19,000 parameters': withParams(Object.fromEntries(range(19_000, (n) => [`key${n}`, n]))),
  '19,000 objects in a parameter': withParams({ angle_deg: range(19_000, () => ({})) }),
  'a parameter of 4 MB': withParams({ angle_deg: 'ﷺ'.repeat(1_300_000) }),
  'a target of 4 MB': { steps: [{ action: 'go_to', target: '\u200b'.repeat(1_300_000) }] },
  'a native plan of 200 bad steps': {
    plan_version: '1.0',
    steps: range(LIMITS.planSteps, (seq) => ({ seq, action: 'move_forward' })),
  },
});

/** As deep as the limit on data allows. */
const DEEPEST = 13;
const loop = (inner: object) => ({ until: blocked, atMost: 1, steps: [inner] });
const either = (inner: object) => ({ if: blocked, steps: [inner], else: [inner] });

export const worstTrees = (): Record<string, object[]> => ({
  '99 rounds of a turn': [{ repeat: 99, steps: [turn()] }],
  '66 rounds of a move, until blocked': [{ until: blocked, atMost: 66, steps: [move] }],
  'four ifs before 90 turns': [...range(4, () => either(turn())), ...range(90, () => turn())],
  '49 ifs in a row': range(49, () => either(turn())),
  'ifs five deep on both sides': [nested(5, either, move)],
  'ifs ten deep on both sides': [nested(10, either, move)],
  'loops as deep as may be': [nested(DEEPEST, loop, move)],
  'loops as deep as may be, round a malformed step': [nested(DEEPEST, loop, { action: 7 })],
  '60 loops, each as deep as may be': range(60, () => nested(DEEPEST, loop, move)),
  '99 branches': [{ together: range(99, () => [turn()]) }],
  '4,000 steps in a block': [{ repeat: 1, steps: range(4_000, () => turn()) }],
  '19,000 malformed steps in a block': [{ repeat: 1, steps: range(19_000, () => ({})) }],
  'a billion rounds of a billion': [{ repeat: 1e9, steps: [{ repeat: 1e9, steps: [move] }] }],
});

/** A tree is looked for in 120 tokens at most, so these come in several lengths. */
export const worstTreeTexts = [
  'if the way is blocked turn left otherwise ',
  'turn left until the way is blocked and ',
  'if blocked ',
  'until ',
  'turn left while ',
  '如果前面有障碍就左转否则',
  '一直前进直到',
  '障害物があったら左に曲がって、なければ',
  'まで',
].flatMap((piece) => [60, 120, 240, 480].map((length) => piece.repeat(Math.ceil(length / piece.length))));

const routineName = (n: number): string => `routine ${String.fromCodePoint(97 + (n % 26), 97 + Math.floor(n / 26))}x`;

const LONG_REQUEST = 'turn left 5 degrees, then '.repeat(8) + 'turn right 5 degrees';

/** Room for one more of each. Half of the routines are words, and half are long lists of steps. */
export const fullMemory = () => ({
  version: 1,
  places: range(MEMORY_LIMITS.places - 1, (n) => ({
    name: routineName(n).replace('routine', 'spot'),
    position: { x_cm: n * 10, y_cm: 50, heading_deg: 0 },
  })),
  routines: range(MEMORY_LIMITS.routines - 1, (n) => ({
    name: routineName(n),
    request: n < MEMORY_LIMITS.routines / 2 ? LONG_REQUEST : range(LIMITS.planSteps - 1, () => turn()),
  })),
});

export const worstLessons = [
  `when I say waltz, ${'turn left 5 degrees, then '.repeat(18)}turn right`,
  'forget waltz',
  `when I say ${'waltz '.repeat(6)}${'if the way is blocked turn left otherwise '.repeat(10)}`,
  `我说${'跳舞'.repeat(15)}就${'左转然后'.repeat(110)}右转`,
  `ワルツと言ったら${'左に曲がってから'.repeat(55)}右に曲がって`,
  `when I say medley, ${range(8, routineName).join(', then ')}`,
  'remember this place as the bench',
  'what do you remember',
  range(8, routineName).join(', then '),
  range(100, routineName).join(' and '),
  routineName(98),
  'go to spot aax',
];
