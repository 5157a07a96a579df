import { test } from 'vitest';
import { sequenceMachine } from '../../machines/sequence.js';
import { about, alone, blocked, command, planOf, policy, posts, serial, tap, type Beat } from './story.js';

const DEADLINE_MS = 700;
const rest = { action: 'rest', params: {} };

const tellWith = (remainder: unknown, ...story: Beat[]) =>
  alone(sequenceMachine, { deadlineOf: () => DEADLINE_MS, remainderOf: () => remainder }).followAmongStrays(...story);
const tell = (...story: Beat[]) => tellWith(undefined, ...story);

const permit = posts('gate ASK_PERMIT', { serial, urgent: false });
const run = (changes = {}): Beat => [{ type: 'RUN', command, plan: planOf(changes) }, 'running.waiting', permit];
const permitted: Beat = [about('PERMITTED'), 'running.rechecking', posts('safety RECHECK', { serial })];
const sent = (details = {}): Beat[] => [
  permitted,
  [
    about('CHECKED', { plan: planOf() }),
    'running.performing',
    posts('gate PERFORM', { serial, index: 0, step: tap, attempt: 1, ...details }),
  ],
];
const finished = (status: string, code: string) => posts('command FINISHED', { serial, ending: { status, code } });
const done: Beat = [about('STEP_DONE'), 'idle', finished('done', 'done')];
const abandoned = (happening: unknown, status: string, code: string): Beat[] => [
  [happening, 'abandoning', posts('gate ABANDON', { serial, reason: code })],
  [about('ABANDONED'), 'idle', finished(status, code)],
];
const interrupted: Beat = [about('INTERRUPTED'), 'running.suspended.briefly', permit];
const tooLong: Beat = [policy.confirmTimeoutMs, 'running.suspended.tooLong'];
const approved: Beat = [about('APPROVED'), 'running.waiting', permit];
const failure = (type: string) => about(type, { ending: { status: 'failed', code: 'jammed' } });

test('each step has a permit and a recheck of its own', () =>
  tell(
    run({ steps: [tap, rest] }),
    ...sent(),
    [about('STEP_DONE'), 'running.waiting', permit],
    ...sent({ index: 1, step: rest }),
    done,
  ));

test('a step that the gate denies waits for a new permit and a new recheck', () =>
  tell(run(), ...sent(), [about('DENIED'), 'running.waiting', permit], ...sent(), done));

test('a plan is given up when a recheck blocks, a step fails, or a deadline passes', () =>
  tell(
    run(),
    permitted,
    ...abandoned(about('CHECKED', { plan: blocked() }), 'failed', 'jammed'),
    run(),
    ...sent(),
    ...abandoned(failure('STEP_FAILED'), 'failed', 'jammed'),
    run(),
    ...sent(),
    ...abandoned(DEADLINE_MS, 'failed', 'step_timeout'),
  ));

test('a step that never left is tried three more times, each after a longer wait', () => {
  const retries = [1, 2, 3].flatMap((attempt): Beat[] => [
    [failure('NOT_SENT'), 'running.retrying'],
    [attempt * policy.retryDelayMs - 1, 'running.retrying'],
    [1, 'running.waiting', permit],
    ...sent({ attempt: attempt + 1 }),
  ]);
  tell(run(), ...sent(), ...retries, ...abandoned(failure('NOT_SENT'), 'failed', 'jammed'));
});

test('a worse recheck is asked about once, and is then part of what was agreed', () => {
  const worse = about('CHECKED', { plan: { ...blocked({ severity: 'high', blocks: false }), risk: 'high' } });
  tell(
    run(),
    permitted,
    [worse, 'running.reconfirming', posts('command RECONFIRM', { serial, plan: { risk: 'high' } })],
    approved,
    permitted,
    [worse, 'running.performing', 'gate PERFORM'],
    done,
  );
});

test('a plan that needed no yes outlasts any pause', () =>
  tell(
    run(),
    [about('SUSPENDED'), 'running.suspended.briefly'],
    [policy.confirmTimeoutMs, 'running.suspended.briefly'],
    ...sent(),
    done,
  ));

test('after a pause the remainder is sent, once', () =>
  tellWith(rest, run(), ...sent(), interrupted, ...sent({ step: rest }), done));

test('an approval lapses in a long pause, and is asked for again', () => {
  const lapsed = posts('command RECONFIRM', { plan: { steps: [rest], concerns: [{ code: 'approval_lapsed' }] } });
  tellWith(
    rest,
    run({ risk: 'high' }),
    ...sent(),
    interrupted,
    tooLong,
    [about('PERMITTED'), 'running.reconfirming', lapsed],
    approved,
    ...sent({ step: rest }),
    done,
  );
});

test.each([[[]], [[tooLong]]])(
  'a step that cannot be resumed, or has nothing left, ends the plan with no question',
  (pause) => {
    const paused = [run({ risk: 'high' }), ...sent(), interrupted, ...pause];
    tell(...paused, ...abandoned(about('PERMITTED'), 'stopped', 'not_resumable'));
    tellWith('done', ...paused, [about('PERMITTED'), 'idle', finished('done', 'done')]);
  },
);

test('a plan that is called off tells the gate once, and reports nothing', () =>
  tell(
    run(),
    [{ type: 'CANCEL' }, 'idle', posts('gate ABANDON', { serial, reason: 'abandoned' })],
    run(),
    ...sent(),
    [DEADLINE_MS, 'abandoning', 'gate ABANDON'],
    [{ type: 'CANCEL' }, 'idle'],
  ));
