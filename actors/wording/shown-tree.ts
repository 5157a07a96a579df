import { mapSteps, stepsIn, type PlanNode } from '../../guards/plan.js';
import type { CuedStep } from '../../guards/step.js';
import { aligned, onceEach, stepKey } from './shown-steps.js';

/** A step of a tree, with its place among the tree's steps. Each round of a loop has the same ones. */
export type Leaf = CuedStep & { leaf: number };

export function numbered(tree: readonly PlanNode<CuedStep>[]): PlanNode<Leaf>[] {
  let count = 0;
  return mapSteps(tree, (step) => ({ ...step, leaf: count++ }));
}

/** A tree, and what the planner has made of it. */
interface ShownTree {
  tree: readonly PlanNode<CuedStep>[];
  /** The steps that the planner added, once each. */
  added?: readonly CuedStep[];
  /** Every step that may be sent, where the tree would not show them. */
  planned?: readonly CuedStep[];
}

/** The tree with the planner's values in its steps, provided that every round of a loop got the same ones. */
export function shownTree(tree: readonly PlanNode<CuedStep>[], planned: readonly CuedStep[]): ShownTree {
  const leaves = numbered(tree);
  const requested = stepsIn(leaves) ?? [];
  const { steps, matches } = aligned(requested, planned);
  const byLeaf = new Map(requested.map(({ leaf }, at) => [leaf, matches[at]]));
  const fits = requested.every(({ leaf }, at) => {
    const [mine, shown] = [matches[at], byLeaf.get(leaf)];
    return mine && shown && stepKey(mine) === stepKey(shown);
  });
  if (!fits) return { tree, planned: steps };
  const added = steps.filter((step) => !matches.includes(step));
  return {
    tree: mapSteps(leaves, (step) => byLeaf.get(step.leaf) ?? step),
    added: onceEach(added),
  };
}
