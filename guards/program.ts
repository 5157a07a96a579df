import type { Condition } from './plan.js';
import type { CuedStep } from './step.js';

/** A run of steps with no branch or loop among them. The planner is given one at a time. */
export interface Part {
  kind: 'steps';
  /** Counts the plan's parts from 0. */
  number: number;
  requested: readonly CuedStep[];
  /** As planned for the state that was expected. In a tree, they are planned again when the part is reached. */
  steps: readonly CuedStep[];
}

/** A plan as the `sequence` chart walks it. Each round is written out, so that each step has one place in the outcome. */
export type ProgramNode =
  | Part
  | { kind: 'repeat'; rounds: readonly Program[] }
  | { kind: 'if'; id: number; condition: Condition; whenTrue: Program; whenFalse: Program }
  | { kind: 'until'; id: number; condition: Condition; atMost: number; optional?: boolean; rounds: readonly Program[] }
  | { kind: 'together'; branches: readonly Program[] };

export type Program = readonly ProgramNode[];

function blocksIn(node: ProgramNode): readonly Program[] {
  if (node.kind === 'steps') return [];
  return node.kind === 'if' ? [node.whenTrue, node.whenFalse] : node.kind === 'together' ? node.branches : node.rounds;
}

export const partsIn = (program: Program): Part[] =>
  program.flatMap((node) => (node.kind === 'steps' ? [node] : blocksIn(node).flatMap(partsIn)));

/** More than a part can ever have. */
const STEPS_PER_PART = 1_000_000;

/** A step's key is its part and its place there. Unlike its index, that stays the same when an earlier part is replanned. */
export const firstKeyOf = (part: number): number => part * STEPS_PER_PART;

export const partOf = (key: number): number => Math.floor(key / STEPS_PER_PART);

/** The place, among all of a plan's steps, of the one with this key. */
export const indexOf = (steps: readonly CuedStep[], key: number): number =>
  (key % STEPS_PER_PART) + (key < STEPS_PER_PART ? 0 : steps.filter(({ part = 0 }) => part < partOf(key)).length);
