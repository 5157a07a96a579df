import { expect, test } from 'vitest';
import { assign } from 'xstate';
import { Gate } from '../../actors/engine/gate.js';
import { machines } from '../../index.js';
import { explore } from './explore.js';

const broken = (chart: keyof typeof machines, parts) => ({ charts: { [chart]: machines[chart].provide(parts) } });
const always = () => true;
const never = () => false;
const nothing = () => {};

/** A gate that forgets part of its state whenever a letter comes. */
const forgetting = (forgotten) => ({
  Gate: class extends Gate {
    override receive(letter) {
      Object.assign(this.state, forgotten);
      super.receive(letter);
    }
  },
});

const one = (text: string, more = {}, source?: string) => ({ name: text, commands: [{ text, source }], ...more });
const upTo = (mostEvents: number, ...events: string[]) => ({ events, mostEvents });

test.each([
  [
    'a gate that forgets which commands were stopped',
    forgetting({ floor: 0 }),
    one('tap', upTo(1, 'stop')),
    /^2: .* after a stop/,
  ],
  [
    'a gate that forgets an unconfirmed halt',
    forgetting({ unconfirmedHalts: [] }),
    one('tap', { ...upTo(1, 'stop'), slowHalts: true, inOrder: true }),
    /^2: .* halt was seen/,
  ],
  [
    'a gate that forgets a pause',
    forgetting({ hold: undefined }),
    one('tap', upTo(1, 'pause')),
    /^2: .* during a pause/,
  ],
  ['a time-out that does not halt', forgetting({ moved: undefined }), one('tap'), /^2: .* no halt/],
  [
    'a stop that leaves the command open',
    broken('control', { actions: { dropCurrent: nothing } }),
    one('slam', upTo(1, 'stop')),
    /^2: .* did not end/,
  ],
  [
    'a latch that admits commands',
    broken('control', { guards: { isLatched: never } }),
    one('tap', upTo(1, 'emergencyStop')),
    /^2: .* did not end/,
  ],
  ['a high risk that is not asked about', broken('command', { guards: { needsApproval: never } }), one('slam'), /^4/],
  [
    "an agent's own yes",
    broken('confirmation', { guards: { approves: ({ event }) => event.yes } }),
    one('slam', { mostAnswers: 1 }, 'bot'),
    /^4/,
  ],
  [
    'a stale yes',
    broken('confirmation', { guards: { isAboutThisPlan: always } }),
    { name: 'two', commands: [{ text: 'slam' }, { text: 'slam' }], mostAnswers: 1, inOrder: true },
    /^4/,
  ],
  [
    'an approval that never lapses',
    broken('sequence', { guards: { wasApproved: never } }),
    one('unwind', { ...upTo(2, 'pause', 'resume'), mostAnswers: 1, inOrder: true }),
    /^4/,
  ],
  [
    'a recheck that cannot block',
    broken('sequence', { guards: { isBlocked: never } }),
    one('tap', upTo(1, 'jammed')),
    /^5: .* blocked/,
  ],
  [
    'a worse recheck that goes ahead',
    broken('sequence', { guards: { isWorse: never } }),
    one('tap', upTo(1, 'people')),
    /^5: .* worse/,
  ],
  ['retries without end', broken('sequence', { guards: { mayRetry: always } }), one('tap', { mostMishaps: 4 }), /^6/],
  [
    'a whole step sent again after a pause',
    broken('sequence', { actions: { takeRemainder: assign({ cutShort: undefined }) } }),
    one('lower 5 cm', { ...upTo(2, 'pause', 'resume'), inOrder: true }),
    /^6/,
  ],
  ['a check that is never answered', broken('safety', { actions: { reply: nothing } }), one('tap'), /^deadlock/],
  [
    'a plan that asks for its permit for ever',
    forgetting({ permit: undefined }),
    one('tap', { inOrder: true }),
    /^livelock/,
  ],
] as any[])('the exhaustive check catches %s', (_, swaps, bounds, promise) => {
  expect(explore(bounds, swaps).violation).toEqual({
    promise: expect.stringMatching(promise),
    trace: expect.arrayContaining([expect.stringMatching(/^submit/)]),
  });
});

test('it gives a shortest trace, and finds nothing in the shipped charts within the same bounds', () => {
  const bounds = one('slam', upTo(1, 'stop'));
  expect(
    explore(bounds, broken('control', { actions: { dropCurrent: nothing } })).violation?.trace.slice(0, 2),
  ).toEqual(['submit {"text":"slam","urgent":false}', 'gate -> control: SUBMITTED']);
  expect(explore(bounds)).toMatchObject({ violation: undefined, states: expect.toSatisfy((states) => states > 100) });
});
