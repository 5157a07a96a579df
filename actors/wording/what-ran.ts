import type { Assessment } from '../../guards/assessment.js';
import type { StepOutcome } from '../../guards/decision.js';
import type { Note } from '../../guards/note.js';
import { blocksOf, isStep, nodesIn, roundsOf, type Condition, type PlanNode } from '../../guards/plan.js';
import type { CuedStep } from '../../guards/step.js';
import { cached } from '../language/cache.js';
import { stepKey } from './shown-steps.js';
import { numbered, type Leaf } from './shown-tree.js';

type Node = PlanNode<Leaf>;
/** A step, or branches that ran side by side. */
type Ran = PlanNode<CuedStep>;

const leavesIn = (nodes: readonly Node[]): number[] =>
  nodesIn(nodes).flatMap((node) => (isStep(node) ? node.leaf : []));

/** Whether a block that is reached is sure to send something. */
const alwaysActs = (nodes: readonly Node[]): boolean =>
  nodes.some((node) => isStep(node) || (('repeat' in node || 'together' in node) && blocksOf(node).some(alwaysActs)));

/** The conditions that kept a block from running, as far as the steps that began can show. */
function whySkipped(nodes: readonly Node[], began: ReadonlySet<number>): Condition[] {
  const ran = (block: readonly Node[]): boolean => leavesIn(block).some((leaf) => began.has(leaf));
  return nodes.flatMap((node) => {
    if (isStep(node)) return [];
    if (!('if' in node || 'until' in node)) return whySkipped(blocksOf(node).flat(), began);
    const taken = blocksOf(node).filter(ran);
    if (taken.length > 0 || !alwaysActs(node.steps)) return whySkipped(taken.flat(), began);
    return 'if' in node ? { ...node.if, not: !node.if.not } : node.until;
  });
}

/** A tree with each round written out, and with what `ranFor` gives for each step, in the order of `stepsIn`. */
function* writtenOut(nodes: readonly Node[], ranFor: (step: Leaf) => Ran[]): Generator<Ran[]> {
  for (const node of nodes) {
    if (isStep(node)) yield ranFor(node);
    else if ('together' in node) {
      const together = node.together
        .map((branch) => [...writtenOut(branch, ranFor)].flat())
        .filter(({ length }) => length > 0);
      yield together.length > 1 ? [{ together }] : together.flat();
    } else for (let round = 0; round < roundsOf(node); round++) yield* writtenOut(blocksOf(node).flat(), ranFor);
  }
}

/** Gives the outcomes that were made from the first requested step, then from the second, and so on. */
function outcomesInTurn({ steps }: Assessment, outcomes: readonly StepOutcome[]): () => StepOutcome[] {
  const madeFrom = new Map<number, StepOutcome[]>();
  for (const [index, outcome] of outcomes.entries())
    if (!outcome.inserted) cached(madeFrom, steps[index]?.origin ?? index, () => []).push(outcome);
  let next = 0;
  return () => madeFrom.get(next++) ?? [];
}

const keyOf = (node: Ran): string =>
  isStep(node) ? stepKey(node) : JSON.stringify(blocksOf(node).map((branch) => branch.map(keyOf)));

/** Steps in order, with rounds that are alike counted and not written out. */
function doneInRounds(steps: readonly Ran[]): Note[] {
  const keys = steps.map(keyOf);
  const groups: { steps: Ran[]; times: number }[] = [];
  for (let at = 0; at < steps.length;) {
    let best = { length: 1, times: 1 };
    for (let length = 1; at + 2 * length <= steps.length; length++) {
      let end = at + length;
      while (end < keys.length && keys[end] === keys[end - length]) end++;
      const times = Math.floor((end - at) / length);
      if (times > 1 && times * length > best.times * best.length) best = { length, times };
    }
    const [round, last] = [steps.slice(at, at + best.length), groups.at(-1)];
    if (best.times === 1 && last?.times === 1) last.steps.push(...round);
    else groups.push({ steps: round, times: best.times });
    at += best.length * best.times;
  }
  return groups.map(({ steps: round, times }) => ({
    code: times > 1 ? 'done_times' : round.every(isStep) ? 'done' : 'done_tree',
    values: { steps: { steps: round }, times },
  }));
}

/** The steps of an unfinished plan that are to be told of, as they were sent. */
export function doneSoFar(
  plan: Assessment | undefined,
  outcomes: readonly StepOutcome[],
  isTold: (outcome: StepOutcome) => boolean,
): Note[] {
  if (!plan?.tree) return doneInRounds(outcomes.filter(isTold));
  const next = outcomesInTurn(plan, outcomes);
  return doneInRounds([...writtenOut(numbered(plan.tree), () => next().filter(isTold))].flat());
}

/**
 * What became of a tree, in order: the steps that were done, those that an `until` ended early, and the conditions that
 * kept others from running. A requested step was done if all that the planner made of it was.
 */
export function whatRan(
  plan: Assessment,
  outcomes: readonly StepOutcome[],
  isReported: (outcome: StepOutcome) => boolean,
): Note[] {
  const leaves = numbered(plan.tree ?? []);
  const next = outcomesInTurn(plan, outcomes);
  const began = new Set<number>();
  const endedEarly: Note[] = [];
  function ranFor(step: Leaf): Ran[] {
    const own = next();
    if (own.every(({ status }) => status === 'skipped')) return [];
    began.add(step.leaf);
    if (own.every(({ status }) => status === 'done')) return own.every(isReported) ? [] : [step];
    const [until, another] = nodesIn(leaves).flatMap((node) =>
      'until' in node && leavesIn(node.steps).includes(step.leaf) ? node.until : [],
    );
    const values = { steps: { steps: [step] }, ...(until && { condition: { condition: until } }) };
    endedEarly.push({ code: until && !another ? 'ended_early_as' : 'ended_early', values });
    return [];
  }
  const notes: Note[] = [];
  const done: Ran[] = [];
  for (const ran of writtenOut(leaves, ranFor)) {
    done.push(...ran);
    if (endedEarly.length > 0) notes.push(...doneInRounds(done.splice(0)), ...endedEarly.splice(0));
  }
  notes.push(...doneInRounds(done));
  const reasons = whySkipped(leaves, began).map((condition) => ({
    code: began.size > 0 ? 'skipped_as' : 'nothing_done_as',
    values: { condition: { condition } },
  }));
  return began.size + reasons.length > 0 ? [...notes, ...reasons] : [{ code: 'nothing_done' }];
}
