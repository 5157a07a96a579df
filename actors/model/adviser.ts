import { parseAnswer } from '../../guards/model/answer.js';
import { draftSchema } from '../../guards/model/draft.js';
import { judge, levelOf } from '../../guards/model/rules.js';
import type { Judgement, ReadingIssue } from '../../guards/model/said.js';
import type { ModelReading } from '../../guards/reading.js';
import type { Adviser } from '../../guards/review.js';
import type { Step } from '../../guards/step.js';
import { claimsOf } from './claims.js';
import { utteranceOf } from './clauses.js';
import type { Consultation } from './consultation.js';
import { draftingWith } from './drafting.js';
import { promptFor } from './prompt.js';

function faultsOfForm(steps: readonly Step[], consultation: Consultation): ReadingIssue[] {
  const invented = steps.flatMap(({ target }): ReadingIssue[] =>
    target === undefined || consultation.targets.some(({ id }) => id === target)
      ? []
      : [{ kind: 'inventedTarget', message: `There is no target with the id ${JSON.stringify(target)}.` }],
  );
  return invented.length > 0 ? invented : consultation.check(steps).map((message) => ({ kind: 'malformed', message }));
}

/** The two sides of the review of one utterance. A reading with no steps says that it is not a command. */
export function createAdviser(consultation: Consultation): Adviser<ModelReading, ReadingIssue> {
  const utterance = utteranceOf(consultation);

  function judgementOn(steps: readonly Step[]): Judgement {
    const issues = faultsOfForm(steps, consultation);
    if (issues.length > 0) return { issues, assumptions: [] };
    const claims = steps.map((step) => claimsOf(step, consultation));
    return judge(claims, utterance);
  }

  return {
    draft: draftingWith(consultation.model, promptFor(consultation, utterance.clauses)),
    validate(draft) {
      const answer = parseAnswer(draftSchema, draft);
      if ('problem' in answer) return { issues: [{ kind: 'malformed', message: answer.problem }] };
      const { steps, confidence, isDoubted } = answer.value;
      if (steps.length === 0) return { value: { steps, level: 'uncertain', assumptions: [] }, issues: [] };

      const judgement = judgementOn(steps);
      const earned = levelOf(judgement);
      const level = isDoubted && earned === 'highlyLikely' ? 'possible' : earned;
      return { value: { steps, level, assumptions: judgement.assumptions, confidence }, issues: judgement.issues };
    },
  };
}
