import { test } from 'vitest';
import { commandMachine } from '../../machines/command.js';
import { about, alone, blocked, command, planOf, posts, serial, type Beat } from './story.js';

const tell = (...story: Beat[]) => alone(commandMachine).followAmongStrays(...story);

const plan = planOf();
const risky = planOf({ risk: 'high' });
const CALLED_OFF = ['interpretation CANCEL', 'confirmation CANCEL', 'sequence CANCEL'];
const DISPLACED = { status: 'declined', code: 'displaced' };
const ended = (ending) => [
  posts('host ENDED', { serials: [serial], ending }),
  posts('control ENDED', { serial, failed: ending.status === 'failed' }),
];

const started: Beat = [
  { type: 'START', command },
  'handling.interpreting.reading',
  posts('interpretation INTERPRET', { command }),
];
const checking: Beat[] = [
  started,
  [about('UNDERSTOOD', { plan }), 'handling.checking', posts('safety CHECK', { serial, plan })],
];
const running: Beat[] = [
  ...checking,
  [
    about('CHECKED', { plan }),
    'handling.running.performing',
    posts('host DECIDED', { serial, plan }),
    posts('sequence RUN', { command, plan }),
  ],
];
const confirming: Beat[] = [
  ...checking,
  [
    about('CHECKED', { plan: risky }),
    'handling.confirming',
    'host DECIDED',
    posts('confirmation ASK', { plan: risky, round: 1 }),
  ],
];
const askedAgain = (round: number): Beat => [
  about('RECONFIRM', { plan: risky }),
  'handling.running.reconfirming',
  posts('confirmation ASK', { plan: risky, round }),
];
const finished = (status: string): Beat => [about('FINISHED', { ending: { status } }), 'idle', ...ended({ status })];
const displaced: Beat = [about('DISPLACE'), 'idle', ...CALLED_OFF, ...ended(DISPLACED)];

test.each(['done', 'failed'])('a plain command is read, checked and run, and may end as %s', (status) =>
  tell(...running, finished(status)),
);

test('each approval of a command has a round of its own, and the next command starts afresh', () => {
  const story: Beat[] = [
    ...confirming,
    [about('APPROVED'), 'handling.running.performing', 'sequence RUN'],
    askedAgain(2),
    [about('APPROVED'), 'handling.running.performing', posts('sequence APPROVED', { serial })],
    finished('done'),
  ];
  tell(...story, ...story);
});

test('a blocked plan is refused by its cause', () =>
  tell(...checking, [
    about('CHECKED', { plan: blocked() }),
    'idle',
    'host DECIDED',
    ...ended({ status: 'refused', code: 'jammed' }),
  ]));

test('a plan that only lacks a detail goes back for a question', () =>
  tell(
    ...checking,
    [
      about('CHECKED', { plan: blocked({ asks: true }) }),
      'handling.interpreting.reading',
      posts('interpretation CLARIFY', { command }),
    ],
    [about('CLARIFYING', { wanted: 'detail' }), 'handling.interpreting.clarifying'],
    displaced,
  ));

test('words that were not understood offer to give way', () =>
  tell(
    started,
    [
      about('CLARIFYING', { wanted: 'anything' }),
      'handling.interpreting.clarifying',
      posts('control NOT_UNDERSTOOD', { serial }),
    ],
    displaced,
  ));

test('an approval that is awaited can be displaced, and a running plan cannot', () =>
  tell(
    ...confirming,
    displaced,
    ...running,
    [about('DISPLACE'), 'handling.running.performing'],
    askedAgain(1),
    displaced,
  ));

test.each(['DROP', 'UNANSWERED'])('%s calls every other chart off', (type) =>
  tell(...confirming, [
    about(type, { ending: { status: 'stopped' } }),
    'idle',
    ...CALLED_OFF,
    ...ended({ status: 'stopped' }),
  ]),
);
