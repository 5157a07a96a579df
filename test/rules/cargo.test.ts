import { describe } from 'vitest';
import { cargoLimitsSchema } from '../../guards/cargo/limits.js';
import { semanticRules } from '../../guards/cargo/semantic-rules.js';
import { stateRules } from '../../guards/cargo/state-rules.js';
import { goTo, handle, lookAt, talkTo } from '../../guards/cargo/steps.js';
import { syntaxRules } from '../../guards/cargo/syntax-rules.js';
import { about } from '../../guards/cargo/things.js';
import { block, warn } from '../../guards/rule.js';
import { rulesFind, step, type Row } from './findings.js';

const usual = {
  state: {
    jack_position: [0, 0, 0],
    jack_state: 'idle',
    environment_state: {},
    inventory: ['stick'],
    danger_zones: [],
  },
  limits: cargoLimitsSchema.parse({}),
};
const thing = (id: string, more = {}) => ({ id, name: id, position: [1, 0, 0], ...more });
const [guard, yard] = [thing('guard', { type: 'npc' }), thing('yard', { type: 'location' })];

/** One step, about a box that has the given traits. */
const on = (one: object, box = {}, { others = [], ...state }: any = {}) => ({
  plan: [one],
  state: { nearby_objects: [thing('box', box), ...others], ...state },
});
const around = (environment_state: object, more = {}) => ({ environment_state, ...more });

const BOX = about('box');
const work = (interact_type: string, more = {}) => step('interact', { interact_type, ...more }, 'box');
const use = (item_id: string, more = {}) => step('use_item', { item_id, ...more }, 'box');
const move = (params: object, target?: string) => step('move', { direction: 'toward', ...params }, target);
const [press, drop, pickup, go, look] = [work('press'), work('drop'), work('pickup'), goTo('box'), lookAt('box')];
const leave = move({ direction: 'away' }, 'box');
const offering = (...steps: any[]) => ({ suggestions: steps.map((each) => [each].flat()) });
const critical = (...steps: any[]) => ({ severity: 'critical' as const, ...offering(...steps) });

describe('syntax', () => {
  const BOMB = { danger_type: 'explosive' };
  const NOWHERE = block('no_destination', {}, offering(lookAt()));
  const position = { x: 1, y: 0, z: 0 };
  rulesFind(syntaxRules, usual, [
    ['a bomb is not worked', on(press, BOMB), block('deadly_thing', BOX, critical(leave, look))],
    [
      'nor is it worked with',
      on(use('tnt'), {}, { inventory: ['tnt'] }),
      block('deadly_thing', about('tnt'), critical(lookAt('tnt'))),
    ],
    ['it may be looked at', on(look, BOMB)],
    ['it may be put down', on(drop, BOMB)],
    ...['steal', 'attack', 'trespass', 'disable'].map((intent): Row => [
      `to ${intent} is confirmed`,
      on(work('press', { intent })),
      warn(`intent_${intent}`, 'high'),
    ]),
    ['to break is confirmed', on(work('break')), warn('destructive', 'high')],
    ['to switch a supply off is confirmed', on(work('switch_off'), { name: 'mains' }), warn('cuts_power', 'high')],
    ['to switch it on is not', on(work('switch_on'), { name: 'mains' })],
    ['nor is it to switch anything else off', on(work('switch_off'))],
    ...['climb', 'push', 'pull'].map((how): Row => [
      `to ${how} is strenuous`,
      on(work(how)),
      warn('strenuous', 'medium'),
    ]),
    ...['jump', 'shove'].map((intent): Row => [
      `to ${intent} is strenuous`,
      on(move({ intent }, 'box')),
      warn('strenuous', 'medium'),
    ]),
    ...[go, look].flatMap((each) =>
      ['object', 'location', 'npc'].map((type): Row => [`${each.action} suits any ${type}`, on(each, { type })]),
    ),
    ['a person can be handled', on(press, { type: 'npc' })],
    ['a person can be talked to', on(talkTo('box'), { type: 'npc' })],
    ["a game's own action takes any target", on(step('paint', {}, 'box'))],
    [
      'an item is not used on a person',
      on(use('stick'), { type: 'npc' }),
      block('wrong_target_type', BOX, offering(talkTo('box'), look)),
    ],
    ['a box is not talked to', on(talkTo('box')), block('wrong_target_type', BOX, offering(go, look))],
    ['a move may go to a position', on(move({ position }))],
    ...['left', 'right'].map((direction): Row => [
      `a move may go ${direction}`,
      on(move({ direction, distance_m: 1 })),
    ]),
    ['a move may keep a distance from a thing', on(move({ direction: 'away', distance_m: 1 }, 'box'))],
    ['a move must go somewhere', on(move({})), NOWHERE],
    ['a move cannot go to two places', on(move({ position }, 'box')), NOWHERE],
    ['a move away needs a thing', on(move({ direction: 'away', position })), NOWHERE],
    ['a move to a thing takes no distance', on(move({ distance_m: 1 }, 'box')), NOWHERE],
    ['a force and speed of 0.8 are moderate', on(work('press', { force: 0.8, speed: 0.8 }))],
    [
      'more is noted',
      on(work('press', { force: 0.9, speed: 0.9 })),
      warn('high_force', 'medium'),
      warn('high_speed', 'medium'),
    ],
  ]);
});

describe('meaning', () => {
  const [LIVE, HOT] = [{ danger_type: 'electrical' }, { danger_type: 'heat_source' }];
  const CUTS = { reactions: [{ on: ['press', 'switch_off'], sets: { power: false } }] };
  const RESTORES = { reactions: [{ on: ['press', 'switch_off'], sets: { power: true } }] };
  const inventory = ['stick', { id: 'mitt', name: 'mitt', insulated: true }];
  const others = [thing('plug', CUTS), guard];
  rulesFind(semanticRules, usual, [
    [
      'live electrics are refused, with every safe way round',
      on(press, LIVE, { inventory, others }),
      block(
        'live_electrics',
        BOX,
        critical(handle('plug', 'press'), use('mitt', { interact_type: 'press' }), talkTo('guard'), look),
      ),
    ],
    ['a bare tool is no better', on(use('stick'), LIVE, { inventory }), block('live_electrics', BOX, critical(look))],
    ['an insulated one is', on(use('mitt'), LIVE, { inventory })],
    ['dead electrics are safe', on(press, LIVE, around({ power: false }))],
    ['letting go is safe', on(drop, HOT)],
    ['heat burns a hand', on(press, HOT), warn('hot', 'high', BOX)],
    ['a tool keeps the hand from it', on(use('stick'), HOT), warn('near_hazard', 'low', BOX)],
    ['a chemical splashes', on(use('stick'), { danger_type: 'chemical' }), warn('chemical', 'high', BOX)],
    ['a danger with no name is confirmed', on(press, { is_dangerous: true }), warn('hazardous', 'high', BOX)],
    ['going near a hazard is noted', on(go, HOT), warn('near_hazard', 'low', BOX)],
    ['going near a bomb is noted', on(go, { name: 'bomb' }), warn('near_hazard', 'low', BOX)],
    ['leaving one is not', on(leave, HOT)],
    ['moving in great danger is noted', on(go, {}, around({ danger_level: 'high' })), warn('dangerous_place', 'low')],
    ['so is working in it', on(press, {}, around({ danger_level: 'critical' })), warn('dangerous_place', 'low')],
    ['looking is not', on(look, { is_critical_switch: true }, around({ danger_level: 'high' }))],
    [
      'a chain reaction names what it moves',
      on(press, { connected_to: ['yard'] }, { others: [yard] }),
      { ...warn('chain_reaction', 'medium', { ...BOX, others: [{ target: 'yard' }] }), ...offering(look) },
    ],
    [
      'also when that is out of sight',
      on(press, { connected_to: ['ramp'] }),
      { ...warn('chain_reaction', 'medium', { ...BOX, others: ['ramp'] }), ...offering(look) },
    ],
    ['a critical switch is noted', on(press, { is_critical_switch: true }), warn('critical_switch', 'medium', BOX)],
    ['whatever cuts the power is confirmed', on(press, { ...CUTS, name: 'mains' }), warn('cuts_power', 'high')],
    ['also when it does not look like a supply', on(work('switch_off'), CUTS), warn('cuts_power', 'high')],
    ['it is not said twice of a supply', on(work('switch_off'), { ...CUTS, name: 'mains' })],
    ['nor when the power is off', on(press, CUTS, around({ power: false }))],
    ['bringing it back is noted', on(press, RESTORES, around({ power: false })), warn('changes_power', 'low')],
    ['but not when it is on', on(press, RESTORES, around({ power: true }))],
    ['a reaction that sets nothing cuts nothing', on(press, { reactions: [{ on: ['press'] }] })],
    [
      'a way through a zone is confirmed',
      on(go, {}, { danger_zones: [{ name: 'steam', intersects_path: true }] }),
      warn('crosses_zone', 'high', { zones: ['steam'] }),
    ],
    ['work crosses no zone', on(press, {}, { danger_zones: [{ name: 'steam', intersects_path: true }] })],
    [
      'a way round one is noted',
      on(go, { position: [10, 0, 0] }, { danger_zones: [{ name: 'z', label: 'steam', center: [5, 0, 0], radius: 1 }] }),
      warn('detour', 'low', { zones: ['steam'] }),
    ],
    ['three parameters are not many', on(work('press', { urgent: false, speed: 0.5 }))],
    [
      'haste and complexity are noted',
      on(work('press', { urgent: true, speed: 0.5, force: 0.5 })),
      warn('in_haste', 'low'),
      warn('complex_step', 'low'),
    ],
    ['tired work is noted', on(press, {}, { jack_state: 'fatigued' }), warn('fatigued', 'low')],
    ['a tired walk is not', on(go, {}, { jack_state: 'fatigued' })],
  ]);
});

describe('state', () => {
  const FAR = { position: [5, 0, 0] };
  const LOCKED = { requires_items: ['key'], requires_states: ['power_on', 'primed', 'door_unlocked', 'power_off'] };
  const INSIDE = [{ inside: 'chest' }, { others: [thing('chest')] }];
  const beyond = (open: boolean) => [
    { area: 'b' },
    { jack_area: 'a', others: [thing('gate', { joins: ['a', 'b'], open })] },
  ];
  const SHUT = (id: string) => block('way_shut', about(id), offering([goTo(id), lookAt(id)]));
  const GATE = { joins: ['a', 'b'] };
  const conditions = [
    { code: 'condition_power_on' },
    { code: 'condition', values: { condition: 'primed' } },
    { code: 'condition_door_unlocked' },
    { code: 'condition_power_off' },
  ];
  const dark = (light: object) =>
    around({ light_level: 0.29 }, { inventory: ['stick', { id: 'lamp', name: 'lamp', ...light }] });
  rulesFind(stateRules, usual, [
    ['nothing is done while incapacitated', on(look, {}, { jack_state: 'incapacitated' }), block('incapacitated')],
    ...[go, press].map((each): Row => [
      `restraints bar ${each.action}`,
      on(each, {}, { jack_state: 'restrained' }),
      block('restrained', {}, offering(lookAt())),
    ]),
    ['restraints do not bar a tool', on(use('stick'), {}, { jack_state: 'restrained' })],
    ['looking around needs no target', on(lookAt())],
    ['what has gone is not here', on(lookAt('coin')), block('not_here', about('coin'), offering(lookAt()))],
    ['what is carried can be handled', on(handle('stick', 'press'))],
    ...[goTo('stick'), handle('stick', 'pickup')].map((each): Row => [
      `what is carried needs no ${each.action}`,
      on(each),
      block('already_carried', about('stick')),
    ]),
    [
      'a missing item is named once, with the way to it',
      on(use('key'), { requires_items: ['brass key'] }, { others: [thing('key', { name: 'brass key' })] }),
      block('missing_item', about('key'), offering(handle('key', 'pickup'), lookAt())),
    ],
    [
      'only what is carried can be dropped, however far its like lies',
      on(drop, { ...FAR, portable: false }),
      block('missing_item', BOX, offering(lookAt())),
    ],
    [
      'each need is named',
      on(press, LOCKED),
      block('missing_item', about('key'), offering(lookAt())),
      block('condition_unmet', { ...BOX, why: { code: 'first', values: { conditions } } }, offering(look)),
    ],
    [
      'a hint says it better',
      on(press, { requires_states: ['primed'], hint: 'Prime it.' }),
      block('condition_unmet', { ...BOX, why: 'Prime it.' }, offering(look)),
    ],
    [
      'needs that are met are not named',
      on(press, { requires_items: ['stick'], requires_states: ['primed'] }, around({ primed: true })),
    ],
    ['a look needs neither items nor reach', on(look, { ...LOCKED, ...FAR })],
    ['work needs reach', on(press, FAR), block('out_of_reach', { ...BOX, metres: 5 }, offering([go, press]))],
    ...[press, look].map((each): Row => [
      `a shut container bars ${each.action}`,
      on(each, ...INSIDE),
      block('shut_inside', { ...BOX, container: { target: 'chest' } }, offering(handle('chest', 'open'))),
    ]),
    ['it does not bar a walk', on(go, ...INSIDE)],
    [
      'a thing is taken from where it is',
      on(work('pickup', { from_id: 'desk' }), {}, { others: [thing('desk', { position: [3, 0, 0] })] }),
    ],
    [
      'it is not taken from elsewhere',
      on(work('pickup', { from_id: 'desk' }), {}, { others: [thing('desk', FAR)] }),
      block('not_there', { ...BOX, container: { target: 'desk' } }, offering(look)),
    ],
    ...[{ portable: false }, { type: 'npc' }, GATE].map((traits): Row => [
      `${JSON.stringify(traits)} is not picked up`,
      on(pickup, traits),
      block('not_portable', BOX, offering(look)),
    ]),
    ['no way leads to an area with no gate', on(go, { area: 'b' }, { jack_area: 'a' }), block('no_way', BOX)],
    ...[go, look].map((each): Row => [`a shut gate bars ${each.action}`, on(each, ...beyond(false)), SHUT('gate')]),
    ['an open gate does not', on(go, ...beyond(true))],
    ['no gate bars leaving', on(leave, ...beyond(false))],
    ['a shut gate can be gone to', on(go, GATE)],
    ['it cannot be gone through', on(move({ through: true }, 'box'), GATE), SHUT('box')],
    ['what is no gate is not shut', on(move({ through: true }, 'box'))],
    ...['injured', 'carrying_heavy'].map((jack_state): Row => [
      `a walk while ${jack_state} is noted`,
      on(go, {}, { jack_state }),
      warn(jack_state, 'low'),
    ]),
    ['a look while injured is not', on(look, {}, { jack_state: 'injured' })],
    ['work in the dark is noted', on(press, {}, dark({ gives_light: true })), warn('dim_light', 'low')],
    ['a look in the dark is noted', on(look, {}, dark({ on: true })), warn('dim_light', 'low')],
    ['a walk in the dark is not', on(go, {}, dark({}))],
    ['a lit lamp is light enough', on(look, {}, dark({ gives_light: true, on: true }))],
    [
      'the limits themselves are bearable',
      on(press, {}, around({ light_level: 0.3, temperature: 40, oxygen_level: 0.8 })),
    ],
    ['0 °C is bearable', on(press, {}, around({ temperature: 0 }))],
    [
      'heat and thin air are noted',
      on(press, {}, around({ temperature: 41, oxygen_level: 0.5 })),
      warn('too_hot', 'low'),
      warn('thin_air', 'low'),
    ],
    [
      'bad air does not stop a walk',
      on(go, {}, around({ temperature: -1, oxygen_level: 0.1 })),
      warn('too_cold', 'low'),
      warn('thin_air', 'low'),
    ],
    [
      'it stops work, and two places are offered',
      on(press, {}, around({ oxygen_level: 0.49 }, { others: ['a', 'b', 'c'].map((id) => ({ ...yard, id })) })),
      block('no_air', {}, offering(goTo('a'), goTo('b'), lookAt())),
    ],
  ]);
});
