import { test } from 'vitest';
import { reviewMachine } from '../../machines/review.js';
import { about, alone, posts, serial, type Beat } from './story.js';

const issues = [{ kind: 'untrue', message: 'It is untrue.' }];
const validate = (draft) => ({ value: draft, issues: draft === 'good' ? [] : issues });
const tell = (...story: Beat[]) => alone(reviewMachine, { draftTimeoutMs: 500, validate }).followAmongStrays(...story);

const drafting: Beat = [
  about('REVIEW', { replyTo: 'interpretation' }),
  'drafting',
  posts('author DRAFT', { serial, round: 0, revision: undefined }),
];
const drafted = (round: number, draft: string) => about('DRAFTED', { round, draft });
const sentBack = (round: number): Beat => [
  drafted(round, 'bad'),
  'revising',
  posts('author DRAFT', { round: round + 1, revision: { draft: 'bad', issues } }),
];
const reviewed = (result: object) => posts('interpretation REVIEWED', { serial, result });

test('a draft that is put right is accepted', () =>
  tell(drafting, sentBack(0), [
    drafted(1, 'good'),
    'idle',
    reviewed({ accepted: true, value: 'good', revisions: 1, issues: [] }),
  ]));

test('a draft goes back twice at most', () =>
  tell(drafting, sentBack(0), sentBack(1), [
    drafted(2, 'bad'),
    'idle',
    reviewed({ accepted: false, revisions: 2, issues }),
  ]));

test('an author that fails, or says nothing, is rejected with the reason', () =>
  tell(
    drafting,
    [
      about('DRAFT_FAILED', { round: 0, failure: 'offline' }),
      'idle',
      reviewed({ accepted: false, failure: 'offline', issues: [] }),
    ],
    drafting,
    [500, 'idle', 'author ABORT', reviewed({ accepted: false, failure: 'no answer within 500 ms' })],
  ));

test('a review that is called off aborts the author, and reports nothing', () =>
  tell(drafting, [{ type: 'CANCEL' }, 'idle', 'author ABORT']));
