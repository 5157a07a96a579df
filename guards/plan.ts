import * as z from 'zod';
import { LIMITS } from './limits.js';
import { stepSchema, withoutCues, type CuedStep, type Params, type Step } from './step.js';

/** Something that the body's state can make true or false. `condition` names one of the body's `conditions`. */
export interface Condition {
  condition: string;
  target?: string;
  params?: Params;
  not?: boolean;
}

/**
 * A plan is a list of these. `until` is tested before each round, and as the state changes within one. It fails if
 * its rounds run out first, unless it is `optional`.
 */
export type PlanNode<S = Step> =
  | S
  | { repeat: number; steps: PlanNode<S>[] }
  | { if: Condition; steps: PlanNode<S>[]; else?: PlanNode<S>[] }
  | { until: Condition; atMost: number; optional?: boolean; steps: PlanNode<S>[] }
  | { together: PlanNode<S>[][] };

/** A step as a proposal gives it. */
export type ProposedStep = Omit<Step, 'params'> & { params?: Params };

const conditionSchema = z.strictObject({
  condition: z.string(),
  target: z.string().optional(),
  params: stepSchema.shape.params.optional(),
  not: z.boolean().optional(),
});

/** A union would only say that a bad node fits none of its forms, so each is checked as the form that its keys show. */
export function nodeSchemaOf<S>(step: z.ZodType<S>): z.ZodType<PlanNode<S>> {
  const node: z.ZodType<PlanNode<S>> = z.lazy(() =>
    z.union([step, ...Object.values(forms)], {
      error: ({ input, errors }) => {
        const kind = Object.keys(forms).findIndex((key) => typeof input === 'object' && input !== null && key in input);
        const [issue] = errors?.[kind + 1] ?? [];
        return issue && [issue.path.join('.'), issue.message].filter(Boolean).join(': ');
      },
    }),
  );
  const steps = z.array(node).min(1);
  const forms = {
    repeat: z.strictObject({ repeat: z.int().min(1), steps }),
    if: z.strictObject({ if: conditionSchema, steps, else: z.array(node).optional() }),
    until: z.strictObject({ until: conditionSchema, atMost: z.int().min(1), optional: z.boolean().optional(), steps }),
    together: z.strictObject({ together: z.array(steps).min(1) }),
  };
  return node;
}

export const planNodeSchema = nodeSchemaOf<Step>(stepSchema);

/** Strict, because a misspelt `parmas` must not turn into a step with default values. */
export const proposalSchema = z.object({
  steps: z
    .array(
      nodeSchemaOf<ProposedStep>(z.strictObject({ ...stepSchema.shape, params: stepSchema.shape.params.optional() })),
    )
    .min(1),
  /** The proposer's own. It can only lower trust. */
  confidence: z.number().min(0).max(1).optional(),
});

/** Steps from a program or a model. `Proposal<PlanNode<ProposedStep>>` is one that may branch and loop. */
export interface Proposal<Node = ProposedStep> {
  steps: Node[];
  confidence?: number;
}

export const isStep = <S extends { action: string }>(node: PlanNode<S>): node is S => 'action' in node;

/** The lists of nodes inside a node, once each. */
export function blocksOf<S extends { action: string }>(node: PlanNode<S>): PlanNode<S>[][] {
  if (isStep(node)) return [];
  return 'together' in node ? node.together : 'if' in node ? [node.steps, node.else ?? []] : [node.steps];
}

export const roundsOf = (node: object): number =>
  ('repeat' in node ? node.repeat : 'atMost' in node ? node.atMost : 1) as number;

export const conditionOf = <S extends { action: string }>(node: PlanNode<S>): Condition | undefined =>
  isStep(node) ? undefined : 'if' in node ? node.if : 'until' in node ? node.until : undefined;

/** Every node, parents first, once each. */
export const nodesIn = <S extends { action: string }>(nodes: readonly PlanNode<S>[]): PlanNode<S>[] =>
  nodes.flatMap((node) => [node, ...blocksOf(node).flatMap(nodesIn)]);

/** How many steps may run, counting every branch and every round. */
export const stepCount = <S extends { action: string }>(nodes: readonly PlanNode<S>[]): number =>
  nodes.reduce((count, node) => count + (isStep(node) ? 1 : roundsOf(node) * stepCount(blocksOf(node).flat())), 0);

/** Every step that may run, in order, with each round written out. Undefined if that would pass the limit. */
export function stepsIn<S extends { action: string }>(nodes: readonly PlanNode<S>[]): S[] | undefined {
  const written = (node: PlanNode<S>): S[] =>
    isStep(node) ? [node] : Array.from({ length: roundsOf(node) }, () => blocksOf(node).flat().flatMap(written)).flat();
  return stepCount(nodes) > LIMITS.planSteps ? undefined : nodes.flatMap(written);
}

export function mapSteps<From extends { action: string }, To>(
  nodes: readonly PlanNode<From>[],
  change: (step: From) => To,
  changeCondition = (condition: Condition): Condition => condition,
): PlanNode<To>[] {
  const inner = (block: readonly PlanNode<From>[]): PlanNode<To>[] => mapSteps(block, change, changeCondition);
  return nodes.map((node) => {
    if (isStep(node)) return change(node);
    if ('together' in node) return { together: node.together.map(inner) };
    if ('repeat' in node) return { repeat: node.repeat, steps: inner(node.steps) };
    if ('until' in node) return { ...node, until: changeCondition(node.until), steps: inner(node.steps) };
    return {
      if: changeCondition(node.if),
      steps: inner(node.steps),
      ...(node.else?.length && { else: inner(node.else) }),
    };
  });
}

export const publicPlan = (nodes: readonly PlanNode<CuedStep>[]): PlanNode[] => mapSteps(nodes, withoutCues);
