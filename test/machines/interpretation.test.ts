import { test } from 'vitest';
import { interpretationMachine } from '../../machines/interpretation.js';
import { about, alone, blocked, command, planOf, policy, posts, serial, tap, type Beat } from './story.js';

/** The command's input stands for its reading, and a reading brings its own grounding. */
const ports = { read: ({ input }) => input, ground: (_, heard) => planOf(heard.grounded) };
const tell = (...story: Beat[]) => alone(interpretationMachine, ports).followAmongStrays(...story);
const tellWithModel = (...story: Beat[]) =>
  alone(interpretationMachine, { ...ports, hasModel: true }).followAmongStrays(...story);

const heard = (kind: string, details = {}) => ({ kind, language: 'en', basis: 'grammar', ...details });
const interpret = (input: object) => ({ type: 'INTERPRET', command: { ...command, input } });
const planWith = (grounded = {}) => interpret(heard('plan', { grounded }));
const answer = (reading: object, round = 1) => about('ANSWERED', { round, heard: reading });

const doubt = heard('doubt', { steps: [tap] });
const unread = heard('unread', { suggestions: [] });
const handedOn = (plan = {}) => posts('command UNDERSTOOD', { serial, plan });
const gaveUp = (status: string, code: string) => posts('command UNANSWERED', { serial, ending: { status, code } });
const asks = (wanted: string, details = {}): [string, ...object[]] => [
  `clarifying.${wanted}`,
  posts('command CLARIFYING', { serial, wanted }),
  posts('host ASKED', { serial, wanted, round: 1, ...details }),
];
const cancelled: Beat = [{ type: 'CANCEL' }, 'idle'];
const consulting: Beat = [
  interpret(unread),
  'consultingModel.waiting',
  posts('review REVIEW', { serial, replyTo: 'interpretation' }),
];

test('a reading that is just sure enough is handed on', () =>
  tell([planWith({ confidence: policy.executeFrom }), 'idle', handedOn()]));

test('a reading that is just worth asking about is a guess, which only a yes takes up', () =>
  tell(
    [planWith({ confidence: policy.askFrom }), ...asks('guess', { plan: { confidence: policy.askFrom } })],
    [answer(heard('plan', { answers: true })), 'clarifying.guess'],
    [answer(heard('yes')), 'idle', handedOn()],
  ));

test('a guess that will be confirmed anyway is not asked about twice', () =>
  tell([planWith({ confidence: 0.6, asksFrom: 'none' }), 'idle', handedOn()]));

test('a reading that is not worth asking about is not understood, and no yes takes it up', () =>
  tell(
    [planWith({ confidence: 0.4, asksFrom: 'none' }), ...asks('anything')],
    [answer(heard('yes')), 'clarifying.anything'],
    cancelled,
  ));

test('a missing detail is asked for, round after round, until an answer fills the gap', () =>
  tell(
    [interpret(doubt), ...asks('detail', { plan: { steps: [tap] } })],
    [answer(heard('yes')), 'clarifying.detail'],
    [answer({ ...doubt, answers: true }), ...asks('detail', { round: 2 })],
    [answer(heard('plan', { answers: true }), 2), 'idle', handedOn()],
    [interpret(doubt), ...asks('detail')],
    cancelled,
  ));

test("a rule's question is put like the reader's, and a no ends it", () =>
  tell(
    [
      { type: 'CLARIFY', command, plan: blocked({ asks: true }) },
      ...asks('detail', { doubt: { question: { code: 'jammed' } } }),
    ],
    [answer(heard('no')), 'idle', gaveUp('declined', 'declined')],
  ));

test('a question lapses', () =>
  tell(
    [interpret(unread), ...asks('anything')],
    [policy.clarifyTimeoutMs, 'idle', gaveUp('expired', 'clarify_timeout')],
  ));

test('negated words are refused, and words about a command never reach the model', () =>
  tellWithModel(
    [interpret(heard('inert', { why: 'negated' })), 'idle', handedOn({ concerns: [{ code: 'negated' }] })],
    [interpret(heard('inert', { why: 'past' })), ...asks('anything')],
    cancelled,
  ));

test("a model's reading is grounded if review accepts it, and is otherwise not understood", () =>
  tellWithModel(
    consulting,
    [about('REVIEWED', { result: { accepted: true, value: { steps: [tap], level: 'possible' } } }), 'idle', handedOn()],
    consulting,
    [about('REVIEWED', { result: { accepted: false } }), ...asks('anything')],
    cancelled,
  ));

test('a command that is called off dismisses the model', () =>
  tellWithModel(consulting, [{ type: 'CANCEL' }, 'idle', 'review CANCEL']));
