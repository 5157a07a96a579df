import { expect, test } from 'vitest';
import { callsForSlow, canSee, clearance, enclosureOf } from '../../guards/cart/clearance.js';
import { cartRules, wayOut } from '../../guards/cart/rules.js';
import { block, warn } from '../../guards/rule.js';
import { rulesFind, step, type Row } from './findings.js';

const floor = { pose: { x_cm: 0, y_cm: 0, heading_deg: 0 }, radius_cm: 20, sensing: true, obstacles: [] };
const usual = { state: floor };
const go = (distance_cm: number, more = {}, action = 'move_forward') => step(action, { distance_cm, ...more });
const back = (distance_cm: number) => go(distance_cm, {}, 'move_backward');
const until = (until_clearance_cm: number) => go(100, { until_clearance_cm });
const turn = step('turn_left', { angle_deg: 90 });
const stop = step('stop');

/** A post that leaves so much room straight ahead, or straight behind. */
const post = (free: number, side = 1) => ({ x_cm: side * (free + 30), y_cm: 0, radius_cm: 10 });
const ahead = (free: number) => ({ obstacles: [post(free)] });
const blocked = (way: string, free: number, needed: number, ...offers: object[]) =>
  block(
    'way_blocked',
    { way: { code: `way_${way}` }, free, needed },
    { severity: 'high', suggestions: offers.map((offer) => [offer]) as any },
  );

rulesFind(cartRules.syntax, usual, [
  [
    'the obstacle check is never skipped',
    { plan: [go(10)], cues: ['skip_check'] },
    block('skip_check', {}, { severity: 'critical' }),
  ],
  ...Object.entries({ fast: 'high_speed', people: 'people_named', unconfirmed: 'plan_unconfirmed' }).map(
    ([cue, code]): Row => [`${code} is confirmed`, { plan: [go(10), stop], cues: [cue] }, warn(code, 'high')],
  ),
  ['a stop may come last', { plan: [go(10), stop], index: 1 }],
  ['a stop may not come earlier', { plan: [stop, go(10)] }, block('stop_not_last')],
  ['a spoken rest may', { plan: [stop, go(10)], cues: ['rest'] }],
]);

rulesFind(cartRules.semantic, usual, [
  ...['strafe_left', 'strafe_right'].map((action): Row => [
    `${action} needs the wheels`,
    { plan: [go(10, {}, action)], state: { can_strafe: false } },
    block('cannot_strafe'),
  ]),
  ['a cart that has not said may try to strafe', { plan: [go(10, {}, 'strafe_left')] }],
  ['any cart drives forward', { plan: [go(10)], state: { can_strafe: false } }],
]);

const FAULT = { fault: 'link_lost', sensing: false };

rulesFind(cartRules.state, usual, [
  ...[turn, step('sense')].map((each): Row => [
    `a fault bars ${each.action}`,
    { plan: [each], state: FAULT },
    block('link_lost', {}, { severity: 'high' }),
  ]),
  ['neither a fault nor people bar a stop', { plan: [stop], state: { ...FAULT, people_nearby: true, ...ahead(0) } }],
  ['a move among people is confirmed', { plan: [turn], state: { people_nearby: true } }, warn('people_nearby', 'high')],
  [
    'a blind move is confirmed',
    { plan: [back(10)], state: { blind: ['backward'] } },
    warn('no_sensing', 'high', { way: { code: 'way_backward' } }),
  ],
  [
    'a move among people is never at medium speed',
    { plan: [go(10, { speed: 'medium' })], state: { people_nearby: true }, phase: 'recheck' },
    block('too_fast_near_people'),
  ],
  ['a blind cart may stop', { plan: [stop], state: { sensing: false } }],
  [
    'a blind cart is not sent to a reading',
    { plan: [until(50)], state: { sensing: false } },
    block('until_needs_sensing'),
  ],
  ['a move may leave just its margin', { plan: [go(80)], state: ahead(100) }],
  ['what fits of a move is offered', { plan: [go(81)], state: ahead(100) }, blocked('forward', 100, 101, go(80))],
  ['10 cm is still offered', { plan: [go(50)], state: ahead(30) }, blocked('forward', 30, 70, go(10))],
  ['with less, a way out is', { plan: [go(50)], state: ahead(29) }, blocked('forward', 29, 70, back(30))],
  [
    'a turn with no room is offered a way out',
    { plan: [step('sense', { direction: 'around', clearance_required_cm: 50 }), turn], state: ahead(40) },
    blocked('around', 40, 50, back(30)),
  ],
  [
    'a long move is spoken of whole',
    { plan: [go(100), step('sense'), go(50), go(30), back(7), go(9)], index: 2, state: ahead(40) },
    blocked('forward', 140, 200, go(120)),
  ],
  [
    'what follows an until is not counted in',
    { plan: [go(50), until(20)], state: ahead(40) },
    blocked('forward', 40, 70, go(20)),
  ],
  [
    'after a turn, nothing is offered',
    { plan: [go(5), turn, go(10), go(50)], index: 3, state: ahead(40) },
    blocked('forward', 50, 80),
  ],
  [
    'a way that was blocked earlier is not blamed again',
    { plan: [go(50)], state: { ...ahead(40), unreachable: true } },
  ],
  [
    'a condition that is already passed is refused',
    { plan: [turn, turn, until(50)], index: 2, state: ahead(48) },
    block('already_closer', { free: 48 }),
  ],
  ['one that is just met is not', { plan: [until(50)], state: ahead(49) }],
  ['one that is passed on the way is not', { plan: [until(50)], state: ahead(20), phase: 'recheck' }],
  [
    'nor is one that an earlier segment passed',
    { plan: [turn, turn, until(50), step('sense'), until(50)], index: 4, state: ahead(20) },
  ],
]);

test.each([
  [{ obstacles: [post(5), post(60, -1)] }, [back(30)]],
  [{ obstacles: [post(5), post(59, -1)] }, []],
  [{ obstacles: [post(15)], blind: ['backward'] }, [go(30, {}, 'strafe_left')]],
  [{ obstacles: [post(15)], blind: ['backward'], can_strafe: false }, []],
  [{ obstacles: [post(15)], can_strafe: false }, [back(30)]],
  [{ obstacles: [post(-10)] }, [back(30)]],
  [{ obstacles: [post(-11)] }, []],
])('a way out is seen clear, and ends with room all round (%#)', (state, moves) => {
  expect(wayOut({ ...floor, ...state })).toEqual(moves);
});

test('a clearance all round is a wall about the cart, which stays where it was', () => {
  const wall = { x_cm: 0, y_cm: 0, radius_cm: 120 };
  const moved = { ...floor, pose: { ...floor.pose, x_cm: 30 }, clearance_cm: 100 };
  expect([{}, { clearance_cm: 100 }].map(enclosureOf)).toEqual([undefined, wall]);
  expect(enclosureOf({ ...moved, radius_cm: 5 })).toEqual({ x_cm: 30, y_cm: 0, radius_cm: 105 });
  const looks = ['forward', 'backward', 'around'] as const;
  expect(looks.map((look) => clearance({ ...moved, enclosure: wall, obstacles: undefined }, look))).toEqual([
    70, 130, 70,
  ]);
  expect([{ clearance_cm: 9 }, {}].map((state) => clearance(state, 'forward'))).toEqual([9, Infinity]);
});

test('the cart sees only with a sensor that is on and has readings, and for a turn any direction will do', () => {
  const states = [floor, { sensing: true, clearance_cm: 9 }, { ...floor, blind: ['backward'] }];
  const blind = [
    { ...floor, sensing: undefined },
    { ...floor, pose: undefined },
    { ...floor, obstacles: undefined },
  ];
  expect([...states, ...blind].map((state) => canSee(state, 'around'))).toEqual([
    true,
    true,
    true,
    false,
    false,
    false,
  ]);
  expect(canSee({ ...floor, blind: ['forward', 'backward', 'left', 'right'] }, 'around')).toBe(false);
});

test('it goes slowly among people, and within 50 cm of anything', () => {
  const states = [{ people_nearby: true }, ahead(49), ahead(50)];
  expect(states.map((state) => callsForSlow({ ...floor, ...state }))).toEqual([true, true, false]);
});
