import type * as z from 'zod';
import { parseAnswer } from '../../guards/model/answer.js';
import { claimsSchema, segmentsSchema, type AnalysisSegment, type ValidationIssue } from '../../guards/ra3/claims.js';
import type { Evidence } from '../../guards/ra3/evidence.js';
import { issuesOf, segmentIssues } from '../../guards/ra3/rules.js';
import type { Adviser, Validation } from '../../guards/review.js';
import { draftingWith } from '../model/drafting.js';
import type { Model } from '../model/model.js';
import { claimsPrompt, lineOf, segmentsPrompt } from './prompts.js';

const MOST_FACTS_QUOTED = 3;

function validating<Schema extends z.ZodType>(schema: Schema, rules: (value: z.output<Schema>) => ValidationIssue[]) {
  return (draft: unknown): Validation<z.output<Schema>, ValidationIssue> => {
    const answer = parseAnswer(schema, draft);
    if ('problem' in answer) return { issues: [{ kind: 'weakEvidence', message: answer.problem, facts: [] }] };
    return { value: answer.value, issues: rules(answer.value) };
  };
}

export function segmentsAdviser(
  model: Model,
  evidence: Evidence,
): Adviser<z.output<typeof segmentsSchema>, ValidationIssue> {
  return {
    draft: draftingWith(model, segmentsPrompt(evidence)),
    validate: validating(segmentsSchema, ({ segments }) => segmentIssues(segments, evidence.replay.duration)),
  };
}

export function claimsAdviser(
  model: Model,
  evidence: Evidence,
  segment: AnalysisSegment,
): Adviser<z.output<typeof claimsSchema>, ValidationIssue> {
  const draft = draftingWith(model, claimsPrompt(evidence, segment));
  // The facts behind an issue may lie outside the segment, where the model has not seen them.
  const withFacts = (issue: ValidationIssue): ValidationIssue => {
    const facts = issue.facts.slice(0, MOST_FACTS_QUOTED).flatMap((id) => evidence.replay.facts[id - 1] ?? []);
    return { ...issue, message: [`${issue.kind}: ${issue.message}`, ...facts.map(lineOf)].join('\n  ') };
  };
  return {
    draft: ({ revision, signal }) =>
      draft({ signal, revision: revision && { ...revision, issues: revision.issues.map(withFacts) } }),
    validate: validating(claimsSchema, ({ guesses, claims }) =>
      [...guesses, ...claims].flatMap((claim) => issuesOf(claim, evidence, segment)),
    ),
  };
}
