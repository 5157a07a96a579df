import * as z from 'zod';
import { textSchema } from './state.js';

const stateChangeSchema = z.looseObject({
  entity: z.string(),
  property: z.string(),
  from: z.unknown().optional(),
  to: z.unknown().optional(),
});
export type StateChange = z.infer<typeof stateChangeSchema>;

const sightingSchema = z.looseObject({
  id: z.string().optional(),
  name: z.string(),
  distance: z.number().optional(),
  type: z.string().optional(),
});

const perceptionSchema = z.looseObject({
  type: z.string(),
  /** What came of the work, or what was said in answer. */
  result: textSchema.optional(),
  /** What a close look showed. */
  details: textSchema.optional(),
  /** What is around Jack, or inside the thing that he opened or looked at. */
  objects: z.array(sightingSchema).optional(),
  /** What else there is to say of the place. */
  features: z.array(textSchema).optional(),
  inventory: z.array(z.string()).optional(),
  objective: textSchema.optional(),
  distance: z.number().optional(),
  open: z.boolean().optional(),
  on: z.boolean().optional(),
  dangerous: z.boolean().optional(),
  connected_to: z.array(z.string()).optional(),
});
export type Perception = z.infer<typeof perceptionSchema>;

/** What a driver may resolve a step with. Jack's reply is made from it. */
export const executionResultSchema = z.looseObject({
  success: z.boolean(),
  reason: z.string().nullish(),
  state_changes: z.array(stateChangeSchema).optional(),
  jack_perception: perceptionSchema.nullish(),
});
export type ExecutionResult = z.infer<typeof executionResultSchema>;
