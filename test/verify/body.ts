import { policySchema } from '../../guards/policy.js';
import { defineBody, extendBody, warn } from '../../index.js';
import { hoist, THINGS } from '../engine/hoist.js';

const additions = {
  actions: {
    tap: { risk: 'low', say: { en: ['tap'] }, remainder: () => 'done' },
    slam: { risk: 'high', say: { en: ['slam'] }, remainder: () => 'done' },
  },
} as any;

const plan = ({ steps }) => ({ steps, concerns: steps[0].action === 'shake' ? [warn('unplannable', 'critical')] : [] });

export const testBody = (driver) => defineBody<any, any>({ ...extendBody(hoist(driver), additions), plan });

/** No two kinds of timer are as long, so a replay can tell them apart. */
export const POLICY = policySchema.parse({ clarifyTimeoutMs: 61_000, settleTimeoutMs: 5_500 });

export type Hazard = 'none' | 'people' | 'jammed' | 'private' | 'burning';

export const stateWith = (hazard: Hazard) => ({ height: 0, things: THINGS, [hazard]: true });

/** What a model may answer. */
export const DRAFTS = {
  sound: { steps: [{ action: 'ring' }] },
  unsure: { steps: [{ action: 'ring' }], confidence: 0.6 },
  invented: { steps: [{ action: 'fetch', target: 'moon' }] },
};

export const UNREADABLE = 'make some noise';
