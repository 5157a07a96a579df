import { assertEvent, assign, setup } from 'xstate';
import { post, type Inboxes, type Mailer } from '../guards/mail.js';
import type { Validation } from '../guards/review.js';

const MOST_REVISIONS = 2;

export interface ReviewPorts extends Mailer {
  draftTimeoutMs: number;
  /** Holds a draft against the facts. It never throws. */
  validate(draft: unknown): Validation;
}

interface Context {
  ports: ReviewPorts;
  serial: number;
  replyTo: 'interpretation' | 'host';
  revisions: number;
  draft?: unknown;
  validation?: Validation;
  failure?: string;
}

const awaitingDraft = {
  entry: 'askForDraft',
  after: { draftTimeout: { target: 'rejected', actions: ['noteSilence', 'abortAuthor'] } },
  on: {
    DRAFTED: { guard: 'isAwaited', target: 'validating', actions: 'keepDraft' },
    DRAFT_FAILED: { guard: 'isAwaited', target: 'rejected', actions: 'noteFailure' },
    CANCEL: { target: 'idle', actions: 'abortAuthor' },
  },
} as const;

/** Anything that a model writes, held against facts. A draft with issues goes back, out of sight, twice at most. */
export const reviewMachine = setup({
  types: { context: {} as Context, events: {} as Inboxes['review'], input: {} as ReviewPorts },
  delays: { draftTimeout: ({ context }) => context.ports.draftTimeoutMs },
  guards: {
    isAwaited: ({ context, event }) =>
      'round' in event && event.serial === context.serial && event.round === context.revisions,
    hasNoIssues: ({ context }) => context.validation?.issues.length === 0,
    mayRevise: ({ context }) => context.revisions < MOST_REVISIONS,
  },
  actions: {
    begin: assign(({ event }) => {
      assertEvent(event, 'REVIEW');
      return { serial: event.serial, replyTo: event.replyTo };
    }),
    askForDraft: post(({ context: { serial, revisions, draft, validation } }) => ({
      to: 'author',
      type: 'DRAFT',
      serial,
      round: revisions,
      revision: validation && { draft, issues: validation.issues },
    })),
    abortAuthor: post(() => ({ to: 'author', type: 'ABORT' })),
    keepDraft: assign(({ event }) => {
      assertEvent(event, 'DRAFTED');
      return { draft: event.draft };
    }),
    validate: assign(({ context }) => ({ validation: context.ports.validate(context.draft) })),
    countRevision: assign(({ context }) => ({ revisions: context.revisions + 1 })),
    noteSilence: assign(({ context }) => ({ failure: `no answer within ${context.ports.draftTimeoutMs} ms` })),
    noteFailure: assign(({ event }) => {
      assertEvent(event, 'DRAFT_FAILED');
      return { failure: event.failure };
    }),
    report: post(({ context: { replyTo, serial, validation, revisions, failure } }, accepted: boolean) => ({
      to: replyTo,
      type: 'REVIEWED',
      serial,
      result: { issues: [], ...validation, accepted, revisions, failure },
    })),
    forget: assign({ serial: 0, revisions: 0, draft: undefined, validation: undefined, failure: undefined }),
  },
}).createMachine({
  id: 'review',
  context: ({ input }) => ({ ports: input, serial: 0, replyTo: 'interpretation', revisions: 0 }),
  initial: 'idle',
  states: {
    idle: { entry: 'forget', on: { REVIEW: { target: 'drafting', actions: 'begin' } } },
    drafting: awaitingDraft,
    validating: {
      entry: 'validate',
      always: [
        { guard: 'hasNoIssues', target: 'accepted' },
        { guard: 'mayRevise', target: 'revising', actions: 'countRevision' },
        { target: 'rejected' },
      ],
    },
    revising: awaitingDraft,
    accepted: { entry: { type: 'report', params: true }, always: 'idle' },
    rejected: { entry: { type: 'report', params: false }, always: 'idle' },
  },
});
