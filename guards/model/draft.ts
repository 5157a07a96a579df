import * as z from 'zod';
import type { Step } from '../step.js';

/** Few, because a person has to hear them all said back. */
export const MOST_MODEL_STEPS = 12;

// A model may add what it likes, `inserted` and `cues` among it. Only these fields are read.
const stepSchema = z
  .object({
    action: z.string().max(100),
    target: z.string().max(500).nullish(),
    params: z.record(z.string(), z.unknown()).nullish(),
    safety_check: z.unknown().optional(),
  })
  .transform(({ action, target, params, safety_check }) => {
    const given = Object.entries(params ?? {}).filter(([, value]) => value !== null);
    const step: Step = { action, ...(target && { target }), params: Object.fromEntries(given) };
    return { step, isDoubted: safety_check === false };
  });

/** A model's reading of an utterance. No steps means that it is not a command. */
export const draftSchema = z
  .object({
    steps: z.array(stepSchema).max(MOST_MODEL_STEPS),
    confidence: z.number().nullish(),
    safety_check: z.unknown().optional(),
  })
  .transform(({ steps, confidence, safety_check }) => ({
    steps: steps.map(({ step }) => step),
    confidence: Math.max(0, Math.min(1, confidence ?? 1)),
    /** The model's own misgiving counts. Its assurance does not. */
    isDoubted: safety_check === false || steps.some(({ isDoubted }) => isDoubted),
  }));
