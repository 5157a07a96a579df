import { describe, test } from 'vitest';
import { LIMITS } from '../../guards/limits.js';
import { controlMachine } from '../../machines/control.js';
import { emergencyStopMachine } from '../../machines/emergency-stop.js';
import { agent, alone, command, operator, policy, posts, type Beat } from './story.js';

const tell = (...story: Beat[]) => alone(controlMachine).follow([{ type: 'CONNECTED' }, 'work.idle'], ...story);

const ending = { status: 'stopped', code: 'stop' };
const submit = (serial: number, speaker = {}, latched = false) => ({
  type: 'SUBMITTED',
  command: { ...command, ...speaker, serial },
  latched,
});
const stop = (byOperator: boolean) => ({ type: 'STOPPED', ending, byOperator });
const end = (serial: number, failed = false) => ({ type: 'ENDED', serial, failed });
const RESUME = { type: 'RESUMED' };

const starts = (serial: number) => posts('command START', { command: { serial } });
const drops = (serial: number, why = ending) => posts('command DROP', { serial, ending: why });
const ends = (serials: number[], status: string, code: string) =>
  posts('host ENDED', { serials, ending: { status, code } });
const releases = (hold: number) => posts('gate RELEASE', { hold });

/** The operator's command runs, and two of an agent's wait. */
const busy: Beat[] = [
  [submit(1), 'work.active', starts(1)],
  [submit(2, agent), 'work.active'],
  [submit(3, agent), 'work.active'],
];

describe('the queue', () => {
  test('each command waits its own 30 s, and one that has started waits no more', () =>
    tell(
      ...busy,
      [end(1), 'work.active', starts(2)],
      [1, 'work.active'],
      [submit(4, { source: 'other' }), 'work.active'],
      [policy.queueTimeoutMs - 1, 'work.active', ends([3], 'expired', 'queue_timeout')],
      [1, 'work.active', ends([4], 'expired', 'queue_timeout')],
      [end(2), 'work.idle'],
    ));

  test('a command that would displace a question expires like any other', () =>
    tell(
      busy[0],
      [submit(2), 'work.active', posts('command DISPLACE', { serial: 1 })],
      [policy.queueTimeoutMs, 'work.active', ends([2], 'expired', 'queue_timeout')],
    ));

  test('a full queue refuses, and names its limit', () => {
    const waiting = Array.from({ length: LIMITS.queuedCommands }, (_, at): Beat => [
      submit(2 + at, agent),
      'work.active',
    ]);
    const refusal = posts('host ENDED', { ending: { code: 'queue_full', values: { limit: LIMITS.queuedCommands } } });
    tell(busy[0], ...waiting, [submit(99), 'work.active', refusal]);
  });

  test('a withdrawal takes out one command, running or waiting', () => {
    const withdrawn = { status: 'stopped', code: 'withdrawn' };
    tell(
      ...busy,
      [{ type: 'WITHDRAWN', serial: 2 }, 'work.active', ends([2], 'stopped', 'withdrawn')],
      [{ type: 'WITHDRAWN', serial: 1 }, 'work.active', drops(1, withdrawn)],
      [end(1), 'work.active', starts(3)],
      [end(3), 'work.idle'],
      [{ type: 'WITHDRAWN', serial: 3 }, 'work.idle'],
    );
  });

  test('a failure ends what waits', () =>
    tell(...busy, [end(1, true), 'work.idle', ends([2, 3], 'stopped', 'earlier_failed')]));

  test('words that were not understood give way only to one who may displace them', () => {
    const notUnderstood = (serial: number) => ({ type: 'NOT_UNDERSTOOD', serial });
    tell(
      ...busy,
      [notUnderstood(1), 'work.active'],
      [submit(4, operator), 'work.active', 'command DISPLACE'],
      [notUnderstood(9), 'work.active'],
      [notUnderstood(1), 'work.active', posts('command DISPLACE', { serial: 1 })],
    );
  });
});

describe('who has the body', () => {
  test("an agent's stop drops everything and bars nobody, and the operator's bars agents until resume", () =>
    tell(
      ...busy,
      [stop(false), 'agents.admitted', drops(1), ends([2, 3], 'stopped', 'stop')],
      [end(1), 'work.idle'],
      [stop(true), 'agents.barred'],
      [submit(4, agent), 'work.idle', ends([4], 'refused', 'stopped_by_operator')],
      [submit(5, { ...agent, can: ['actAfterStop'] }), 'work.active', starts(5)],
      [RESUME, 'agents.admitted'],
    ));

  test('after a take-over only the operator is heard', () =>
    tell(
      [{ type: 'TAKEN_OVER' }, 'agents.userControl'],
      [submit(1, { ...agent, can: ['actAfterStop'] }), 'work.idle', ends([1], 'refused', 'user_control')],
      [submit(2), 'work.active', starts(2)],
      [RESUME, 'agents.admitted'],
    ));

  test('a pause outlasts the quiet after any input, and resume releases the latest hold', () =>
    tell(
      [{ type: 'PAUSED', hold: 4 }, 'work.paused'],
      [{ type: 'USER_INPUT', hold: 5 }, 'work.paused'],
      [submit(1), 'work.paused'],
      [policy.quietMs, 'work.paused'],
      [RESUME, 'work.active', releases(5), starts(1)],
      [{ type: 'PAUSED', hold: 6 }, 'work.paused'],
      [RESUME, 'work.active', releases(6)],
    ));

  test("quiet ends the user's turn, and so does resume", () =>
    tell(
      [{ type: 'USER_INPUT', hold: 4 }, 'work.yielding'],
      [policy.quietMs, 'work.idle', posts('host RESUMED', { reason: 'quiet' }), releases(4)],
      [{ type: 'USER_INPUT', hold: 5 }, 'work.yielding'],
      [RESUME, 'work.idle', releases(5)],
    ));

  test('in a fault only urgent commands run, one at a time, until a reset', () =>
    tell(
      ...busy,
      [{ type: 'FAULTED', ending }, 'work.fault', drops(1), ends([2, 3], 'stopped', 'stop')],
      [submit(4, {}, true), 'work.fault', ends([4], 'refused', 'latched')],
      [submit(5, { urgent: true }, true), 'work.fault', 'command DISPLACE'],
      [end(1), 'work.fault', starts(5)],
      [end(5), 'work.fault'],
      [{ type: 'RESET' }, 'work.idle'],
    ));
});

test('the latch tells a halt that is awaited from one that was seen or was not, and a reset clears each', () => {
  const on = (type: string, state: string): Beat => [{ type }, state];
  const tripped = on('TRIPPED', 'halting');
  const reset: Beat = [{ type: 'RESET' }, 'clear', 'host RESET'];
  alone(emergencyStopMachine).follow(
    on('RESET', 'clear'),
    tripped,
    reset,
    tripped,
    on('SEEN_STOPPED', 'latched.confirmed'),
    tripped,
    on('NOT_SEEN_STOPPED', 'latched.unconfirmed'),
    on('SEEN_STOPPED', 'latched.confirmed'),
    reset,
  );
});
