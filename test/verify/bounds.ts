import { UNREADABLE } from './body.js';
import type { Bounds } from './outside.js';

const STOPS = ['stop', 'agentStop', 'emergencyStop', 'fault', 'reset'];
const HOLDS = ['pause', 'userInput', 'resume'];
const bot = (text: string) => ({ text, source: 'bot' });

/** Each is explored in full. Together they put every kind of command against every kind of event. */
export const BOUNDS: Bounds[] = [
  {
    name: 'a slow driver',
    commands: [{ text: 'tap' }],
    events: [...STOPS, 'pause', 'withdrawFirst'],
    mostEvents: 1,
    mostMishaps: 1,
    slowHalts: true,
  },
  {
    name: 'the latch',
    commands: [{ text: 'tap' }],
    events: ['emergencyStop', 'fault', 'reset'],
    mostEvents: 2,
    slowConnect: true,
  },
  { name: 'holds', commands: [{ text: 'raise 5 cm then tap' }], events: [...HOLDS, 'stop'], mostEvents: 2 },
  { name: 'retries', commands: [{ text: 'tap' }], events: ['stop', 'pause', 'jammed'], mostEvents: 1, mostMishaps: 5 },
  {
    name: 'an approval',
    commands: [bot('unwind')],
    events: [...STOPS, ...HOLDS, 'people'],
    mostEvents: 1,
    mostAnswers: 2,
  },
  { name: 'a lapse', commands: [{ text: 'unwind' }], events: ['pause', 'resume'], mostEvents: 2, mostAnswers: 2 },
  {
    name: 'a worse recheck',
    commands: [{ text: 'tap then tap' }],
    events: ['people', 'jammed', 'stop'],
    mostEvents: 2,
    mostAnswers: 2,
  },
  { name: 'two approvals', commands: [bot('slam'), { text: 'slam' }], mostAnswers: 2 },
  {
    name: 'a queue',
    commands: [{ text: 'tap' }, bot('tap')],
    events: ['stop', 'emergencyStop', 'takeOver', 'withdrawFirst'],
    mostEvents: 1,
  },
  { name: 'an urgent word', commands: [{ text: 'tap' }, { text: 'drop the load' }], slowHalts: true },
  { name: 'questions', commands: [{ text: 'fetch the crate' }, { text: 'swing' }], mostAnswers: 2 },
  { name: 'a model', commands: [{ text: UNREADABLE }], events: ['stop'], mostEvents: 1, mostAnswers: 1, model: true },
  {
    name: 'all controls',
    inOrder: true,
    commands: [{ text: 'unwind' }],
    events: [...STOPS, ...HOLDS, 'takeOver', 'people'],
    mostEvents: 2,
    mostAnswers: 1,
    mostMishaps: 1,
    slowHalts: true,
  },
  {
    name: 'three sources',
    inOrder: true,
    commands: [bot('tap'), { text: 'drop the load' }, bot('ring')],
    events: ['emergencyStop', 'reset', 'pause', 'resume'],
    mostEvents: 2,
  },
];
