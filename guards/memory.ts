import * as z from 'zod';
import { LIMITS } from './limits.js';
import { nodeSchemaOf, type PlanNode } from './plan.js';
import { stepSchema, type CuedStep } from './step.js';

export const MEMORY_LIMITS = {
  places: 100,
  routines: 100,
  nameCharacters: 40,
  requestCharacters: 500,
  /** Of one place or one routine, as JSON. */
  entryCharacters: 20_000,
  /** Each is read afresh, and reading must not delay a stop. */
  routinesInOneCommand: 8,
} as const;

const name = z.string().trim().min(1).max(MEMORY_LIMITS.nameCharacters);

/** A step keeps the cues of its words, since they can raise its risk. */
const savedStep = z.strictObject({
  ...stepSchema.omit({ inserted: true }).shape,
  params: stepSchema.shape.params.default({}),
  cues: z.array(z.string()).optional(),
});

const request = z.union(
  [
    z.string().trim().min(1).max(MEMORY_LIMITS.requestCharacters),
    z.array(nodeSchemaOf<CuedStep>(savedStep)).min(1).max(LIMITS.planSteps),
  ],
  { error: `expected a command of 1 to ${MEMORY_LIMITS.requestCharacters} characters, or a list of steps` },
);

export const fitsInMemory = (entry: object): boolean => JSON.stringify(entry).length <= MEMORY_LIMITS.entryCharacters;

/** Two names that differ only in case, width or spacing are one name. */
export const keyOfName = (text: string): string => text.normalize('NFKC').toLowerCase().replace(/\s+/g, '');

const TOO_LARGE = `is larger than ${MEMORY_LIMITS.entryCharacters} characters`;

export const taughtSchema = z
  .strictObject({
    places: z
      .array(z.strictObject({ name, position: z.json() }).refine(fitsInMemory, TOO_LARGE))
      .max(MEMORY_LIMITS.places)
      .default([]),
    routines: z
      .array(z.strictObject({ name, request }).refine(fitsInMemory, TOO_LARGE))
      .max(MEMORY_LIMITS.routines)
      .default([]),
  })
  .superRefine(({ places, routines }, context) => {
    const names = [...places, ...routines].map((entry) => entry.name);
    const keys = names.map(keyOfName);
    const twice = names.find((each, at) => keys.indexOf(keyOfName(each)) < at);
    if (twice !== undefined) context.addIssue({ code: 'custom', message: `the name "${twice}" is used twice` });
  });

export interface Place<Position = unknown> {
  name: string;
  position: Position;
}

export interface Routine {
  name: string;
  /** Words, or the steps of a plan that was asked for. */
  request: string | readonly PlanNode<CuedStep>[];
}

/** All that the operator has taught. */
export interface Taught {
  places: readonly Place[];
  routines: readonly Routine[];
}

/** A change to what is taught. */
export type Lesson = { place: Place } | { routine: Routine } | { forget: string };

/** A name that is taught again replaces what it meant before. */
export function afterLesson({ places, routines }: Taught, lesson: Lesson): Taught {
  const key = keyOfName(
    'forget' in lesson ? lesson.forget : 'place' in lesson ? lesson.place.name : lesson.routine.name,
  );
  const isOther = (entry: { name: string }): boolean => keyOfName(entry.name) !== key;
  return {
    places: [...places.filter(isOther), ...('place' in lesson ? [lesson.place] : [])],
    routines: [...routines.filter(isOther), ...('routine' in lesson ? [lesson.routine] : [])],
  };
}

/** Where what is taught is kept. `reins/memory` has one for files. Both methods finish before they return, or throw. */
export interface Memory {
  /** What errors call it, such as its file's path. */
  readonly name?: string;
  /** Called at the start, and again before each lesson, so that an edit from outside is not overwritten. */
  load(): Taught;
  save(taught: Taught): void;
}

/** A memory that lasts as long as its engine. */
export function transientMemory(kept: Taught = { places: [], routines: [] }): Memory {
  return { load: () => kept, save: (taught) => void (kept = taught) };
}
