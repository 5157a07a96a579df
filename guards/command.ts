import type { RaisedConcern } from './assessment.js';
import type { Outcome } from './decision.js';
import type { Note } from './note.js';
import type { Reading } from './reading.js';

export const OPERATOR = 'operator';

export const GRANTS = ['approveOwn', 'actAfterStop'] as const;
export type Grant = (typeof GRANTS)[number];

/** The operator, or an agent with what it was granted. */
export interface Speaker {
  source: string;
  can: readonly Grant[];
}

export interface Command extends Speaker {
  /** Its place in the order of arrival. Every letter about the command carries it. */
  serial: number;
  /** Text, or a proposal. */
  input: unknown;
  priority: number;
  /** The operator spoke an urgent action, which passes the latch. */
  urgent: boolean;
  /** A recogniser's. */
  confidence?: number;
}

/** A reading, and what it rests on: the grammar, a proposal, or a model at one of two evidence levels. */
export type Heard = Reading & {
  basis: 'grammar' | 'proposal' | 'highlyLikely' | 'possible';
  /** The proposer's or the model's own. */
  confidence?: number;
  /** Why the model gave no reading. */
  failure?: string;
};

/** How a command ended, before it is put into words. */
export interface Ending extends Note {
  status: Exclude<Outcome['status'], 'asked'>;
  /** What a recheck found, when that ended it. */
  because?: readonly RaisedConcern[];
}

/** A yes or no. Spoken, it names no question, so the speaker may have meant another. */
export interface Vote {
  by: Speaker;
  spoken: boolean;
}

export const isOperator = ({ source }: Speaker): boolean => source === OPERATOR;

/** Whether a new command ends another's open question, rather than waiting for it. */
export const mayDisplace = (newcomer: Speaker, asked: Speaker): boolean =>
  isOperator(newcomer) || newcomer.source === asked.source;

export const mayAnswer = ({ by, spoken }: Vote, asked: Speaker): boolean =>
  by.source === asked.source || (isOperator(by) && !spoken);

export const mayApprove = (vote: Vote, asked: Speaker): boolean =>
  mayAnswer(vote, asked) && (isOperator(vote.by) || vote.by.can.includes('approveOwn'));

/** Each source keeps its own order. Between sources the operator goes first, then the priority, then the earliest. */
export function nextInLine(queue: readonly Command[]): Command | undefined {
  const heads = queue.filter((command, at) => queue.findIndex(({ source }) => source === command.source) === at);
  return heads.find(isOperator) ?? heads.toSorted((a, b) => b.priority - a.priority)[0];
}
