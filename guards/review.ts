import * as z from 'zod';

/** How well the facts bear out something that a model wrote, best first. */
export const evidenceLevelSchema = z.enum(['confirmed', 'highlyLikely', 'possible', 'uncertain', 'ruledOut']);
export type EvidenceLevel = z.infer<typeof evidenceLevelSchema>;

/** One thing that is wrong with a draft. Each user of the review chart has its own kinds. */
export interface ValidationIssue<Kind extends string = string> {
  kind: Kind;
  /** Written for the model, which is asked to put it right. */
  message: string;
}

/** A draft held against the facts. `value` is what can be made of it, whatever its issues. */
export interface Validation<Value = unknown, Issue extends ValidationIssue = ValidationIssue> {
  value?: Value;
  issues: readonly Issue[];
}

/** The draft that was found wanting, and why. */
export interface Revision<Issue extends ValidationIssue = ValidationIssue> {
  draft: unknown;
  issues: readonly Issue[];
}

/** A rejected review still has its last validation, unless no draft ever came. */
export interface ReviewResult<Value = unknown, Issue extends ValidationIssue = ValidationIssue> extends Validation<
  Value,
  Issue
> {
  accepted: boolean;
  revisions: number;
  /** Why the author gave no draft: it threw, or ran out of time. */
  failure?: string;
}

/** The two sides of a review: an author that is not trusted, and the rules that hold its drafts against the facts. */
export interface Adviser<Value = unknown, Issue extends ValidationIssue = ValidationIssue> {
  /** Asks for a first draft or, given a revision, for a better one. */
  draft(request: { revision?: Revision<Issue>; signal: AbortSignal }): Promise<unknown>;
  /** Deterministic, and accepts anything. A draft with no issues is accepted. */
  validate(draft: unknown): Validation<Value, Issue>;
}
