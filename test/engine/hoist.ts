import * as z from 'zod';
import { ask, block, defineBody, warn } from '../../index.js';

const distance = z.object({ distance_cm: z.number().min(1).max(80) });

const actions = {
  raise: {
    params: distance,
    risk: 'low',
    say: {
      en: ['raise {distance_cm:length}', 'raise'],
      zh: ['升高{distance_cm:length}'],
      ja: ['{distance_cm:length}上げ<一段>'],
    },
    predict: (state, step) => ({ ...state, height: state.height + step.params.distance_cm }),
    remainder: (step, before, now) => {
      const left = step.params.distance_cm - (now.height - before.height);
      return left > 0 ? { ...step, params: { distance_cm: left } } : 'done';
    },
  },
  lower: { params: distance, risk: 'low', deadline: 2_000, say: { en: ['lower {distance_cm:length}'] } },
  shake: { risk: 'medium', say: { en: ['shake'] } },
  release: { risk: 'high', say: { en: ['release the brake'], zh: ['松开刹车'] } },
  unwind: { risk: 'high', say: { en: ['unwind'] }, remainder: (step) => step },
  explode: { risk: 'critical', say: { en: ['explode'] } },
  drop: { risk: 'low', urgent: true, say: { en: ['drop the load'] } },
  ring: { risk: 'none', priority: 5, say: { en: ['ring'] } },
  swing: { risk: 'low', say: { en: ['swing'] } },
  fetch: { risk: 'low', say: { en: ['fetch {target}'] } },
  wait: { params: z.object({ duration_s: z.number() }), risk: 'none', say: { en: ['wait {duration_s~1}'] } },
  announce: {
    params: z.object({ message: z.string() }),
    risk: 'low',
    say: { en: ['announce {message:text}'] },
    secret: (_step, state) => state.private,
  },
} as any;

const rules = {
  syntax: [({ step }) => (step.params.distance_cm === 13 ? block('unlucky') : undefined)],
  semantic: [
    ({ step }) =>
      step.action === 'swing'
        ? ask('which_way', {}, [[{ action: 'shake', params: {} }], [{ action: 'ring', params: {} }]])
        : undefined,
    ({ state }) => (state.burning ? warn('burning', 'critical') : undefined),
  ],
  state: [
    ({ step, state }) =>
      step.action === 'raise' && state.height + step.params.distance_cm > 100
        ? block('too_high', {}, { suggestions: [[{ action: 'lower', params: { distance_cm: 10 } }]] })
        : undefined,
    ({ state }) => (state.jammed ? block('jammed') : undefined),
    ({ state }) => (state.people ? warn('people', 'high') : undefined),
    ({ state }) => (state.wind ? warn('wind', 'medium', { speed: state.wind }) : undefined),
  ],
} as any;

const messages = {
  too_high: { en: 'That is too high.', zh: '太高了。' },
  which_way: { en: 'Which way?' },
  wind: { en: 'The wind is at {speed}.' },
  overheated: { en: 'The motor is too hot.' },
  overheated_after_reset: { en: 'Let it cool.' },
};

/** A body with one action of each kind that the engine treats differently. */
export const hoist = (driver: any) =>
  defineBody<any, any>({ name: 'hoist', actions, rules, messages, targets: (state) => state.things, driver });

export const THINGS = [
  { id: 'red', name: 'red crate' },
  { id: 'blue', name: 'blue crate' },
  { id: 'rope', name: 'rope' },
];

/** Records every call. A step runs until the test ends it, or a halt aborts it. */
export function recordingDriver(state = {}, overrides: any = {}) {
  const driver = {
    now: { height: 0, things: THINGS, ...state } as any,
    steps: [] as any[],
    /** Each step as `action` or `action amount`. */
    sent: [] as string[],
    halts: [] as any[],
    calls: [] as string[],
    report: undefined as any,
    context: undefined as any,
    finish: (_result?: unknown) => {},
    fail: (_error: unknown) => {},
    ignoresAbort: false,
    state: () => driver.now,
    connect: (report) => void (driver.report = report),
    ...overrides,
    perform(step, context) {
      driver.steps.push(step);
      driver.sent.push(
        [step.action, step.target, ...Object.values(step.params)].filter((part) => part !== undefined).join(' '),
      );
      driver.calls.push('perform');
      driver.context = context;
      if (overrides.perform) return overrides.perform(step, context);
      return new Promise((resolve, reject) => {
        driver.finish = resolve;
        driver.fail = reject;
        if (!driver.ignoresAbort) context.signal.addEventListener('abort', () => reject(context.signal.reason));
      });
    },
    halt(request) {
      driver.halts.push(request);
      driver.calls.push('halt');
      return overrides.halt?.(request);
    },
  };
  return driver;
}

export const instant = { perform: () => {} };
export const never = () => new Promise(() => {});
