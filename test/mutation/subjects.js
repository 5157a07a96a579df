const ENGINE_TESTS = ['test/machines/', 'test/engine/', 'test/model/bad-model'];

/** What is mutated, and the tests that must notice. Each subject is one run of Stryker. */
export const SUBJECTS = {
  gate: { mutate: ['actors/engine/gate.ts', 'guards/assessment.ts', 'guards/command.ts'], tests: ENGINE_TESTS },
  charts: { mutate: ['machines/*.ts', '!machines/posture.ts'], tests: ENGINE_TESTS },
  go2: {
    mutate: ['machines/posture.ts', 'guards/go2/{rules,motion}.ts'],
    tests: ['test/go2/rule', 'test/go2/posture', 'test/go2/commands', 'test/model-based/posture'],
  },
  cart: {
    mutate: ['guards/cart/{rules,clearance}.ts'],
    tests: ['test/cart/rule', 'test/cart/cart', 'test/cart/planner'],
  },
  cargo: { mutate: ['guards/cargo/*-rules.ts'], tests: ['test/cargo/rule', 'test/cargo/worked-examples'] },
  desktop: {
    mutate: ['guards/desktop/{rules,questions,classify}.ts'],
    tests: ['test/desktop/rule', 'test/desktop/risk', 'test/desktop/simulator'],
  },
};
