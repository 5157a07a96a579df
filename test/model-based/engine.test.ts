import { expect, test } from 'vitest';
import { machines } from '../../index.js';
import { everyRig } from '../engine/rig.js';
import { UNREADABLE } from '../verify/body.js';
import type { Bounds } from '../verify/bounds.js';
import { uncovered } from './coverage.js';
import { pathsWithin } from './paths.js';
import { player } from './player.js';

const bot = (text: string) => ({ text, source: 'bot' });
const HOLDS = ['pause', 'userInput', 'resume'];

const BOUNDS: Bounds[] = [
  {
    name: 'stops',
    commands: [{ text: 'tap' }],
    events: ['stop', 'emergencyStop', 'fault', 'reset'],
    mostEvents: 2,
    mostMishaps: 1,
    slowHalts: true,
  },
  {
    name: 'holds',
    commands: [{ text: 'tap then lower 5 cm' }],
    events: [...HOLDS, 'stop', 'agentStop'],
    mostEvents: 2,
  },
  { name: 'remainders', commands: [{ text: 'raise 5 cm then tap' }], events: ['pause', 'resume'], mostEvents: 2 },
  { name: 'retries', commands: [{ text: 'tap' }], events: ['stop'], mostEvents: 1, mostMishaps: 4 },
  ...['unwind', 'slam', 'release the brake'].map((text) => ({
    name: text,
    commands: [bot(text)],
    events: ['pause', 'resume'],
    mostEvents: 2,
    mostAnswers: 2,
  })),
  {
    name: 'rechecks',
    commands: [{ text: 'tap then tap' }, { text: 'raise 13 cm' }, { text: 'shake' }],
    events: ['people', 'jammed', 'burning'],
    mostEvents: 1,
    mostAnswers: 1,
  },
  {
    name: 'agents',
    commands: [{ text: 'tap' }, bot('tap')],
    events: ['stop', 'takeOver', 'resume', 'withdrawFirst', 'withdrawSecond'],
    mostEvents: 2,
  },
  { name: 'displacing', commands: [bot('slam'), { text: 'flarb' }, { text: 'tap' }], mostAnswers: 1, mostMishaps: 1 },
  {
    name: 'waiting',
    commands: [{ text: 'flarb' }, { text: 'tap' }],
    events: ['stop', 'emergencyStop'],
    mostEvents: 1,
    slowConnect: true,
  },
  {
    name: 'words',
    commands: [{ text: 'hum' }, { text: 'tap' }],
    events: ['sayStop', 'sayPause', 'sayCarryOn', 'pause', 'userInput'],
    mostEvents: 2,
  },
  { name: 'replacing', commands: [bot('tap'), { ...bot('tap'), replace: true }, { text: 'tap', replace: true }] },
  {
    name: 'a repeat and an if',
    commands: [{ text: 'a repeat' }, { text: 'an if' }],
    events: ['gusty', 'blind'],
    mostEvents: 1,
  },
  {
    name: 'an until',
    commands: [{ text: 'an until' }, { text: 'tap' }],
    events: ['gusty', 'blind'],
    mostEvents: 1,
    mostMishaps: 1,
  },
  {
    name: 'two branches',
    commands: [{ text: 'two branches' }, { text: 'tap' }],
    events: ['people'],
    mostEvents: 1,
    mostMishaps: 1,
  },
  ...['a risky if', 'a risky until'].map((text) => ({
    name: text,
    commands: [{ text }],
    events: ['pause'],
    mostEvents: 1,
    mostAnswers: 1,
  })),
  { name: "an agent's questions", commands: [bot('fetch the crate'), { text: 'hum' }], mostAnswers: 1 },
  { name: "an agent's model", commands: [bot(UNREADABLE)], model: true },
  {
    name: 'urgency',
    commands: [{ text: 'drop the load' }],
    events: ['emergencyStop', 'fault', 'reset'],
    mostEvents: 2,
  },
  {
    name: 'questions',
    commands: [{ text: 'fetch the crate' }, { text: 'swing' }],
    events: ['stop'],
    mostEvents: 1,
    mostAnswers: 2,
  },
  { name: 'guesses', commands: [0.6, 0.3].map((confidence) => ({ text: 'tap', confidence })), mostAnswers: 1 },
  { name: 'a model', commands: [{ text: UNREADABLE }], events: ['stop'], mostEvents: 1, mostAnswers: 1, model: true },
];

// The emergency stop's chart is a region of the gate's, and the posture's and the link's have tests of their own.
const { posture: _posture, link: _link, listening: _listening, emergencyStop: _latch, ...charts } = machines;
const left = uncovered(Object.values(charts));
const taken = new Set<string>();

test.each(BOUNDS)('the real engine follows every generated path about $name', async (bounds) => {
  const paths = pathsWithin({ ...bounds, inOrder: true }, taken);
  expect(paths).not.toEqual([]);
  for (const path of paths) {
    const { play } = player(bounds, left.watch);
    const played = [];
    for (const { did } of path) played.push(await play(did));
    expect(played).toEqual(path);
  }
});

test('the 33rd waiting command is refused', async () => {
  const { play } = player({}, left.watch);
  for (let i = 0; i < 33; i++) await play({ act: 'submit', text: 'tap' });
  expect((await play({ act: 'submit', text: 'tap' })).ended.filter(Boolean)).toEqual(['refused']);
});

const isRecheck = ({ check, stage }) => check?.phase === 'recheck' && stage === 'state';
const isSending = ({ type }) => type === 'SEND_STEP';

// The paths act only when every event has been delivered. These act while some are on their way, from the inspector.
test.each([
  ['a pause during a recheck holds the step back', 'pause', isRecheck, ['halt pause']],
  ['a pause just as the gate sends a step keeps it from the driver', 'pause', isSending, ['halt pause']],
  ['a stop at that moment does too', 'stop', isSending, ['halt stop']],
  ['and so does a stop in words, which reaches the gate later', 'submit', isSending, ['halt stop']],
])('%s', async (_, control, isDue, calls) => {
  const { play, engine } = player({}, (event) => {
    left.watch(event);
    if (event.type === '@xstate.event' && isDue(event.event)) void engine[control]('stop');
  });
  expect((await play({ act: 'submit', text: 'tap' })).calls).toEqual(calls);
});

// What the paths' bounds leave out, such as bad calls and words, is reached by the engine's written tests.
Object.assign(everyRig, { inspect: left.watch });
for (const name of ['approval', 'checks', 'control', 'stop', 'words', 'shown', 'sources', 'trees'])
  await import(`../engine/${name}.test.ts`);

test('between them, they have covered every state and transition of every chart', () => {
  expect(left.total).toBeGreaterThan(150);
  expect(left.list()).toEqual([]);
});
