import type * as z from 'zod';
import { explain } from '../../guards/explain.js';
import type { Note, NoteValue } from '../../guards/note.js';
import { isRecord } from '../../guards/plain-data.js';
import { block, type Concern } from '../../guards/rule.js';
import type { CuedStep } from '../../guards/step.js';
import { actionOf, grammarOf, type Body } from '../body/define.js';
import type { Target } from '../body/definition.js';

/** A target must be there when the plan is made, and still there when its step is sent. */
export function missingTarget(
  { target }: CuedStep,
  targets: (() => readonly Target[]) | undefined,
): Concern | undefined {
  const isGone = target !== undefined && targets !== undefined && !targets().some(({ id }) => id === target);
  return isGone ? block('no_such_target', { id: target }) : undefined;
}

/** The commonest mistake, in words for a person. Any other is left in zod's, as only a program makes it. */
function boundPassed({ issues: [issue] }: z.ZodError): Note | undefined {
  if ((issue?.code !== 'too_big' && issue?.code !== 'too_small') || issue.origin !== 'number' || !issue.inclusive)
    return undefined;
  const name = issue.path.join('.');
  return issue.code === 'too_big'
    ? { code: 'at_most', values: { name, limit: Number(issue.maximum) } }
    : { code: 'at_least', values: { name, limit: Number(issue.minimum) } };
}

/** The step with its parameters parsed, defaults and all; or what is wrong with it. */
export function wellFormed(body: Body, step: CuedStep): { step: CuedStep } | { concern: Concern } {
  const action = actionOf(body, step.action);
  if (!action) return { concern: block('unknown_action', { action: step.action, actions: Object.keys(body.actions) }) };
  const invalid = (detail: NoteValue) => ({ concern: block('invalid_params', { action: step.action, detail }) });

  const use = grammarOf(body).targetUse(step.action);
  if (use === 'required' && step.target === undefined) return invalid('target: required');
  if (use === 'none' && step.target !== undefined) return invalid('target: this action takes none');

  const parsed = action.params?.safeParse(step.params) ?? { success: true, data: {} };
  if (!parsed.success) return invalid(boundPassed(parsed.error) ?? explain(parsed.error));
  const params = parsed.data;
  if (!isRecord(params)) return invalid('params: expected an object');
  // zod drops keys that it does not know, and a dropped `distance_m` must not become a default distance.
  const stray = Object.keys(step.params).find((key) => step.params[key] !== undefined && !Object.hasOwn(params, key));
  return stray === undefined ? { step: { ...step, params } } : invalid(`${stray}: no such parameter`);
}
