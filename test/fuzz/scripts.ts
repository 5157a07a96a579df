import fc from 'fast-check';
import { EVENT_TYPES } from '../../guards/events.js';
import { FLAGS, outlines } from './trees.js';
import { HALTS, PERFORMS, STATES } from './unruly-driver.js';

const one = fc.constantFrom;
const by = one('operator', 'operator', 'agent');
const which = fc.nat(23);
const rarely = one(false, false, false, false, true);

const kind = (weight: number, name: string, details = {}) => ({
  weight,
  arbitrary: fc.record({ do: fc.constant(name), ...details }, { noNullPrototype: true }),
});

/** What the host, or the driver, can do to an engine. The weights keep it at work more often than stopped. */
const CALLS = [
  kind(24, 'command', { by, which, replace: rarely }),
  kind(12, 'tree', { by, outline: outlines, replace: rarely }),
  kind(6, 'risky', { by, which }),
  kind(2, 'delayed', { by, seconds: one(1, 5, 60), approved: one(true, true, false) }),
  kind(5, 'interject', { by, which, kind: one('pause', 'unclear', 'carryOn', 'carryOn') }),
  kind(3, 'query', { by, which }),
  kind(2, 'inert', { by, which }),
  kind(1, 'nonsense', { by, which }),
  kind(1, 'repeat', { which }),
  kind(1, 'decide', { which }),
  kind(2, 'withdraw', { which }),
  kind(4, 'say', { by, yes: one(true, true, false) }),
  kind(6, 'answer', { back: one(1, 1, 1, 2, 3), yes: one(true, true, false) }),
  kind(4, 'stop', { by, emergency: rarely, as: one('call', 'text', 'proposal', 'button') }),
  kind(3, 'pause'),
  kind(7, 'resume'),
  kind(10, 'reset'),
  kind(1, 'takeOver'),
  kind(1, 'hold'),
  kind(3, 'release'),
  kind(1, 'fault'),
  kind(2, 'userInput'),
];

const SURROUNDINGS = [
  kind(20, 'wait', { ms: one(40, 40, 100, 100, 1_000, 3_000, 11_000, 61_000) }),
  kind(6, 'flag', { name: one(...FLAGS), is: one(true, true, false, false, false, undefined), told: fc.boolean() }),
  kind(7, 'mood', { of: fc.constant('perform'), is: one('slow', 'instant', ...PERFORMS) }),
  kind(2, 'mood', { of: fc.constant('halt'), is: one('simulates', 'simulates', 'simulates', 'simulates', ...HALTS) }),
  kind(4, 'mood', { of: fc.constant('state'), is: one('true', 'true', ...STATES) }),
];

/** Where the engine runs the host's code: each type of event, and each other kind of callback. */
const MOMENTS = [...EVENT_TYPES, 'events$', 'snapshot', 'logger', 'inspector', 'observe', 'perform', 'abort', 'halt'];

const reaction = fc.record(
  {
    at: fc.oneof(one(...MOMENTS), one('inspector', 'events$', 'snapshot', 'abort', 'halt', 'stopped')),
    /** How many such moments pass first. */
    after: fc.oneof(fc.nat(2), fc.nat(8), fc.nat(60)),
    does: fc.oneof(...CALLS, kind(20, 'throw'), kind(2, 'close')),
  },
  { noNullPrototype: true },
);

export type Operation = { do: string } & Record<string, any>;

export interface Script {
  operations: { does: Operation; /** The next one comes before any promise has run. */ hurried: boolean }[];
  reactions: { at: string; after: number; does: Operation }[];
  model: 'none' | 'hangs' | 'throws' | 'babbles';
  ending: 'close' | 'wait';
}

export const scripts: fc.Arbitrary<Script> = fc.record(
  {
    operations: fc.array(
      fc.record({ does: fc.oneof(...CALLS, ...SURROUNDINGS), hurried: rarely }, { noNullPrototype: true }),
      { maxLength: 60, size: 'max' },
    ),
    reactions: fc.array(reaction, { maxLength: 30, size: 'max' }),
    model: one('none', 'none', 'none', 'hangs', 'throws', 'babbles'),
    ending: one('close', 'wait'),
  },
  { noNullPrototype: true },
);
