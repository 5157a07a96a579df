import { policySchema } from '../../guards/policy.js';
import { defineBody, extendBody, warn } from '../../index.js';
import { hoist, THINGS } from '../engine/hoist.js';

/** What the actions that do not need the whole body use. */
export const USES = { hum: ['motor'], beep: ['horn'], blare: ['horn'] };

const additions = {
  actions: {
    tap: { risk: 'low', say: { en: ['tap'] }, remainder: () => 'done' },
    slam: { risk: 'high', say: { en: ['slam'] }, remainder: () => 'done' },
    hum: { risk: 'low', uses: USES.hum, say: { en: ['hum'] }, remainder: (step) => step },
    beep: { risk: 'low', uses: USES.beep, say: { en: ['beep'] } },
    blare: { risk: 'high', uses: USES.blare, say: { en: ['blare'] } },
  },
} as any;

const plan = ({ steps }) => ({ steps, concerns: steps[0].action === 'shake' ? [warn('unplannable', 'critical')] : [] });

const conditions = { gusty: { test: ({ gusty, blind }) => (blind ? undefined : gusty === true) } };

export const testBody = (driver) => defineBody<any, any>({ ...extendBody(hoist(driver), additions), plan, conditions });

/** No two kinds of timer are as long, so a replay can tell them apart. */
export const POLICY = policySchema.parse({
  clarifyTimeoutMs: 61_000,
  settleTimeoutMs: 5_500,
  unclearWhileMoving: 'ignore',
});

export const HAZARDS = ['none', 'people', 'jammed', 'burning', 'gusty', 'blind'];

export const stateWith = (hazard: string) => ({ height: 0, things: THINGS, [hazard]: true });

/** What a model may answer. */
export const DRAFTS = {
  sound: { steps: [{ action: 'ring' }] },
  unsure: { steps: [{ action: 'ring' }], confidence: 0.6 },
  invented: { steps: [{ action: 'fetch', target: 'moon' }] },
};

export const UNREADABLE = 'make some noise';

const [tap, hum, beep, blare] = ['tap', 'hum', 'beep', 'blare'].map((action) => ({ action }));
const gusty = { condition: 'gusty' };

/** Plan trees, by the names that the bounds call them. */
const TREES = {
  'a repeat': [{ repeat: 2, steps: [tap] }],
  'an if': [{ if: gusty, steps: [tap], else: [hum] }, beep],
  'a risky if': [{ if: gusty, steps: [blare] }],
  'an until': [{ until: gusty, atMost: 2, steps: [hum] }, beep],
  'a risky until': [{ until: gusty, atMost: 1, steps: [blare] }],
  'two branches': [{ together: [[hum], [beep]] }],
  'a loop beside a step': [{ together: [[{ until: gusty, atMost: 1, steps: [hum] }], [beep]] }],
};

export const inputFor = (text: string) => (text in TREES ? { steps: TREES[text] } : text);
