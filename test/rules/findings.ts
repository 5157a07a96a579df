import { expect, test } from 'vitest';

export const step = (action: string, params = {}, target?: string) => ({ action, params, target });

/** The step that is checked is the plan's first, unless `index` says otherwise. The state is laid over the usual one. */
interface Situation {
  plan: object[];
  index?: number;
  state?: object;
  limits?: object;
  cues?: string[];
  phase?: 'plan' | 'recheck';
}

/** A title, a situation, and all that the rules should find in it. */
export type Row = [title: string, situation: Situation, ...concerns: object[]];

/** Makes a test of each row. It calls the rules themselves, so that a row can sit exactly on a limit. */
export function rulesFind(rules: any[], usual: { state: object; limits?: object }, rows: Row[]): void {
  for (const [title, { plan, index = 0, state, limits, cues = [], phase = 'plan' }, ...concerns] of rows) {
    test(title, () => {
      const situation = { state: { ...usual.state, ...state }, limits: { ...usual.limits, ...limits } };
      const context = { step: plan[index], plan, index, cues, phase, ...situation };
      expect(rules.flatMap((rule) => rule(context) ?? [])).toEqual(concerns);
    });
  }
}
