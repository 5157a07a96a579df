import type { Outcome } from '../../guards/decision.js';
import { LONGEST_DELAY_MS } from '../../guards/policy.js';
import { withDriver, type Body } from '../body/define.js';
import { createEngine } from '../engine/create-engine.js';
import type { Engine } from '../engine/engine.js';
import type { StoryStep, StoryEvent } from './scenario.js';
import { simulatedClock } from './simulated-clock.js';
import { FakeDriver } from './fake-driver.js';

const HALTING: readonly StoryEvent[] = ['STOP', 'EMERGENCY_STOP', 'FAULT', 'PAUSE'];
const A_DAY_MS = 86_400_000;

/** A real engine on the body's own words, rules and planner, and a fake driver. */
export class TestRig {
  readonly engine: Engine;
  readonly outcomes: Outcome[] = [];
  readonly clock = simulatedClock();
  readonly driver: FakeDriver;
  #questionId = '';

  constructor(body: Body, state: unknown) {
    this.driver = new FakeDriver(body, state);
    // The fake driver is slow to settle on purpose, which is not the fault that is looked for here.
    const policy = { settleTimeoutMs: LONGEST_DELAY_MS };
    this.engine = createEngine({ body: withDriver(body, this.driver), clock: this.clock, policy });
    this.engine.on('asked', ({ question }) => (this.#questionId = question.id));
    this.engine.on('ended', ({ outcome }) => this.outcomes.push(outcome));
  }

  /** Plays a story with this command, and describes the first guarantee that fails. */
  async play(story: readonly StoryStep[], text: string): Promise<string | undefined> {
    const { driver } = this;
    for (const [index, { happening, state, mayMove }] of story.entries()) {
      const before = { sent: driver.sent, halts: driver.halts };
      const happened = this.#make(happening, text);
      const haltedAtOnce = driver.halts > before.halts;
      await happened;
      await this.clock.advance(0);

      const problem =
        (HALTING.includes(happening) && !haltedAtOnce && 'the driver was not halted at once') ||
        (!mayMove && driver.sent > before.sent && 'a step was sent') ||
        (state === 'running' && driver.sent === before.sent && `no step was sent (${this.outcomes.at(-1)?.reply})`) ||
        (state === 'finished' &&
          this.outcomes.at(-1)?.status !== 'done' &&
          `it did not end well (${this.outcomes.at(-1)?.reply})`);
      if (problem)
        return `after ${story
          .slice(0, index + 1)
          .map((step) => step.happening)
          .join(', ')}: ${problem}`;
    }
    return undefined;
  }

  #make(happening: StoryEvent, text: string): unknown {
    const { engine, driver } = this;
    const agent = engine.agent('agent');
    const acts: Record<StoryEvent, () => unknown> = {
      COMMAND: () => {
        driver.fail();
        driver.rewind();
        void engine.submit(text);
      },
      AGENT_COMMAND: () => void agent.submit(text),
      YES: () => void engine.answer(this.#questionId, true),
      AGENT_YES: () => void agent.submit('yes'),
      NO: () => void engine.answer(this.#questionId, false),
      SILENCE: () => this.clock.advance(A_DAY_MS),
      STEPS_DONE: async () => {
        while (driver.finish()) await this.clock.advance(0);
      },
      STEP_FAILS: () => driver.fail(),
      STOP: () => void engine.submit('stop'),
      EMERGENCY_STOP: () => engine.emergencyStop(),
      FAULT: () => driver.report?.fault('staged'),
      PAUSE: engine.pause,
      RESUME: () => {
        driver.fail();
        engine.resume();
      },
      RESET: engine.reset,
    };
    return acts[happening]();
  }
}
