import { assessment, needsApproval, withConcerns, type Assessment } from './assessment.js';
import type { CuedStep } from './step.js';

/** How far a plan has got. */
export interface Progress {
  /** The plan as it was agreed to, with the concerns of any later approval. */
  agreed: Assessment;
  /** The current step first. */
  left: readonly CuedStep[];
  index: number;
  /** How often the current step has been tried. */
  attempts: number;
}

export const atStart = (plan: Assessment): Progress => ({ agreed: plan, left: plan.steps, index: 0, attempts: 0 });

export const advanced = ({ agreed, left, index }: Progress): Progress => ({
  agreed,
  left: left.slice(1),
  index: index + 1,
  attempts: 0,
});

/** With the current step, which a pause cut short, replaced by what remains of it. */
export const resumed = (progress: Progress, remainder: CuedStep | 'done'): Progress =>
  remainder === 'done'
    ? advanced(progress)
    : { ...progress, left: [remainder, ...progress.left.slice(1)], attempts: 0 };

/** What is left, as a plan with nothing yet held against it. If it is put to anyone, it is for a yes. */
export const whatIsLeft = ({ agreed, left }: Progress): Assessment => ({
  ...assessment(agreed.language, left, agreed.confidence),
  asksFrom: 'none',
});

/** What is left, to be approved again because the approval is too old. */
export const lapsed = (progress: Progress): Assessment =>
  withConcerns({ ...whatIsLeft(progress), risk: progress.agreed.risk }, [
    { code: 'approval_lapsed', tier: 'state', severity: 'low', blocks: false },
    ...progress.agreed.concerns,
  ]);

/** Once a worse recheck has been approved, it is part of what was agreed. */
export const agreeingTo = (progress: Progress, recheck: Assessment): Progress => ({
  ...progress,
  agreed: { ...withConcerns(progress.agreed, recheck.concerns), asksFrom: 'none' },
});

export const wasApproved = ({ agreed }: Progress): boolean => needsApproval(agreed);
