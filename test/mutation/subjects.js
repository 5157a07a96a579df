// Not `actors`, which reads the manual and compares a file snapshot: this runner has neither.
const ENGINE_TESTS = [
  ...'approval checks control gate host mid-plan shown side-by-side sources stop trees words'
    .split(' ')
    .map((name) => `test/engine/${name}`),
  'test/rules/assessment',
  'test/model/bad-model',
  'test/conversation/follow-ups',
  'test/conversation/queries',
];

/** What is mutated, and the tests that must notice. Each subject is one run of Stryker. */
export const SUBJECTS = {
  gate: { mutate: ['guards/{gate,intake,queue,assessment,command}.ts'], tests: ENGINE_TESTS },
  charts: { mutate: ['machines/*.ts', '!machines/{modes,posture,link,listening}.ts'], tests: ENGINE_TESTS },
  go2: {
    mutate: ['machines/modes.ts', 'guards/go2/rules.ts'],
    tests: ['test/rules/go2', 'test/go2/postures', 'test/model-based/posture'],
  },
  cart: { mutate: ['guards/cart/{rules,clearance}.ts'], tests: ['test/rules/cart'] },
  cargo: { mutate: ['guards/cargo/*-rules.ts'], tests: ['test/rules/cargo'] },
  desktop: { mutate: ['guards/desktop/{rules,questions,classify}.ts'], tests: ['test/rules/desktop'] },
};
