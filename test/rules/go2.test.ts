import { go2Rules } from '../../guards/go2/rules.js';
import { go2LimitsSchema } from '../../guards/go2/state.js';
import { ask, block, warn } from '../../guards/rule.js';
import { rulesFind, step, type Row } from './findings.js';

const usual = {
  state: { posture: 'balanced', battery: 80, temperature_c: 40, clearance_cm: 'unlimited', live: true },
  limits: go2LimitsSchema.parse({}),
};
const move = (params: object) => step('move', { direction: 'forward', ...params });
const walk = (distance_cm: number) => move({ distance_cm });
const turn = (params: object) => move({ direction: 'turn_left', ...params });
const does = (actions: string, state = {}) => ({ plan: actions.split(' ').map((action) => step(action)), state });

const LIE_DOWN = { suggestions: [[step('stand_down')]] };
const TRICKS = { suggestions: [[step('hello')], [step('stretch')]] };
const KEEP_CLEAR = warn('keep_clear', 'medium');
const HOT = { temperature_c: 80 };
const noRoom = (needed_cm: number, clearance_cm: number, offer: object) =>
  block('not_enough_room', { needed_cm, clearance_cm }, offer);

rulesFind(go2Rules.syntax, usual, [
  ['a walk takes a distance', { plan: [walk(30)] }],
  ['a walk takes a time', { plan: [move({ duration_s: 2 })] }],
  ['a turn takes an angle', { plan: [turn({ angle_deg: 30 })] }],
  ['a turn by a distance is asked about', { plan: [turn({ distance_cm: 30 })] }, ask('amount_unclear')],
  [
    'so is a walk by both a distance and a time',
    { plan: [move({ distance_cm: 30, duration_s: 2 })] },
    ask('amount_unclear'),
  ],
  ['only a move is held to one amount', { plan: [step('wag', { angle_deg: 30 })] }],
  ['one angle is enough for a tilt', { plan: [step('euler', { roll_deg: undefined, pitch_deg: 5 })] }],
  [
    'a tilt with no angle offers two',
    { plan: [step('euler', { roll_deg: undefined })] },
    ask('tilt_unclear', {}, [[step('euler', { pitch_deg: -15 })], [step('euler', { roll_deg: 15 })]]),
  ],
]);

rulesFind(go2Rules.semantic, usual, [
  [
    'acrobatics are refused',
    does('front_flip'),
    block('acrobatics_not_permitted', {}, { severity: 'critical', ...TRICKS }),
  ],
  [
    'permitted acrobatics are confirmed',
    { ...does('front_flip'), limits: { permissions: { acrobatics: true } } },
    warn('acrobatics', 'high'),
  ],
  ['a fast walk is confirmed', { plan: [move({ speed: 'fast' })] }, warn('fast', 'high')],
  ['only a move can be too fast', { plan: [step('wag', { speed: 'fast' })] }],
  ['10 m needs no yes', { plan: [walk(1_000)] }],
  ['100 m needs a yes', { plan: [walk(4_000), walk(6_000)] }, warn('long_way', 'high', { distance_m: 100 })],
  ['more is refused', { plan: [walk(10_001)] }, block('too_far', { distance_m: 100.01, limit_m: 100 })],
  ['a long way is not put down to a trick before it', { plan: [step('hello'), walk(2_000)] }],
  [
    'it is put down to the first walk',
    { plan: [step('hello'), walk(2_000)], index: 1 },
    warn('long_way', 'high', { distance_m: 20 }),
  ],
  ['it is said only once', { plan: [step('hello'), walk(2_000), walk(10)], index: 2 }],
  ["a proposer's own doubt is confirmed", { ...does('hello'), cues: ['unchecked'] }, warn('marked_unsafe', 'high')],
]);

const DIRE = { live: false, battery: 1, temperature_c: 99 };

rulesFind(go2Rules.state, usual, [
  ...['wait', 'stop_move'].flatMap((action): Row[] => [
    [`${action} is right in any state`, does(action, DIRE)],
    [`${action} needs no vitals`, does(action, { battery: null })],
  ]),
  [
    'with no telemetry, that is all there is to say',
    does('dance1', { live: false, battery: null }),
    block('no_telemetry'),
  ],
  [
    'with no telemetry, it does not recover',
    does('recovery_stand', { live: false, posture: 'fallen' }),
    block('no_telemetry'),
  ],
  [
    'recovery from a fall is confirmed',
    does('recovery_stand', { posture: 'fallen' }),
    warn('recovering_from_fall', 'high'),
  ],
  [
    'so is one from an unknown posture',
    does('recovery_stand', { posture: 'unknown' }),
    warn('recovering_blind', 'high'),
  ],
  ['one from lying is not', does('recovery_stand', { posture: 'lying' })],
  ['only a recovery is confirmed for a fall', does('stop_move', { posture: 'fallen' })],
  ['damping drops a body that stands', does('damp'), warn('will_drop', 'medium')],
  ['damping does not drop one that lies', does('damp', { posture: 'lying' })],
  ['at 10% it only changes posture', does('hello', { battery: 10 }), block('battery_low', { battery: 10 }, LIE_DOWN)],
  ['at 1% it still sits', does('sit', { battery: 1 })],
  ['at 30% it waves', does('hello', { battery: 30 })],
  [
    'at 30% it does not jump',
    does('front_jump', { battery: 30 }),
    block('battery_low_for_acrobatics', { battery: 30 }, TRICKS),
    KEEP_CLEAR,
  ],
  ['at 31% it does', does('front_jump', { battery: 31 }), KEEP_CLEAR],
  ['hot motors are offered a rest', does('hello stand_down', HOT), block('motors_hot', HOT, LIE_DOWN)],
  ['hot motors may rise in order to lie down', does('rise_sit stand_down', HOT)],
  [
    'hot motors may not just rise',
    does('rise_sit', { ...HOT, posture: 'sitting' }),
    block('motors_hot', HOT, LIE_DOWN),
  ],
  ['hot motors may lie down', does('stand_down', HOT)],
  [
    'hot motors that lie are offered nothing',
    does('stand_up', { ...HOT, posture: 'lying' }),
    block('motors_hot', HOT, { suggestions: [] }),
  ],
  ['an unknown temperature is confirmed', does('hello', { temperature_c: null }), warn('vitals_unknown', 'high')],
  ['it is not taken for a hot one', { ...does('stand_down', { temperature_c: null }), limits: { hotMotorsC: 0 } }],
  ['an unknown charge bars a jump', does('front_jump', { battery: null }), block('vitals_unknown'), KEEP_CLEAR],
  ['unknown room is confirmed', does('dance1', { clearance_cm: null }), warn('clearance_unknown', 'high')],
  ['unknown room bars a jump', does('front_jump', { clearance_cm: null }), block('clearance_unknown', {}, TRICKS)],
  [
    'a jump is barred where the room is only known to be at least too little',
    does('front_jump', { clearance_cm: 199, clearance_is_minimum: true }),
    block('room_beyond_range', { needed_cm: 200, clearance_cm: 199 }, TRICKS),
  ],
  [
    'and a dance is confirmed',
    does('dance1', { clearance_cm: 99, clearance_is_minimum: true }),
    warn('room_beyond_range', 'high', { needed_cm: 100, clearance_cm: 99 }),
  ],
  ['a jump needs 2 m', does('front_jump', { clearance_cm: 199 }), noRoom(200, 199, TRICKS)],
  ...['dance1', 'dance2'].map((dance): Row => [
    `${dance} needs 1 m`,
    does(dance, { clearance_cm: 99 }),
    noRoom(100, 99, TRICKS),
  ]),
  [
    'a walk may just fit, whatever follows it',
    { plan: [walk(100), walk(100)], state: { clearance_cm: 150 } },
    KEEP_CLEAR,
  ],
  [
    'the first walk is offered as far as it fits',
    { plan: [step('hello'), walk(100)], index: 1, state: { clearance_cm: 60 } },
    noRoom(150, 60, { suggestions: [[walk(10)]] }),
  ],
  ['less than 10 cm is not offered', { plan: [walk(100)], state: { clearance_cm: 59 } }, noRoom(150, 59, TRICKS)],
  [
    'a later walk is not offered shorter',
    { plan: [walk(10), walk(100)], index: 1, state: { clearance_cm: 99 } },
    noRoom(160, 99, TRICKS),
  ],
]);
