import { withDriver, grammarOf, type Body } from '../../actors/body/define.js';
import { NotSentError } from '../../actors/body/driver.js';
import { forFlatFormat } from '../../actors/body/flat-format.js';
import { createEngine } from '../../actors/engine/create-engine.js';
import type { Engine } from '../../actors/engine/engine.js';
import { BodyContext } from '../../actors/engine/body-context.js';
import { wellFormed } from '../../actors/engine/well-formed.js';
import { explain as explainReading, type Explanation } from '../../actors/language/reader/explain/index.js';
import { Formatter } from '../../actors/wording/formatter.js';
import { simulatedClock } from '../../actors/testing/simulated-clock.js';
import type { Decision } from '../../guards/decision.js';
import { explain } from '../../guards/explain.js';
import type { Memory } from '../../guards/memory.js';
import type { Note } from '../../guards/note.js';
import { LIMITS } from '../../guards/limits.js';
import { isRecord } from '../../guards/plain-data.js';
import { policySchema } from '../../guards/policy.js';
import type { Step } from '../../guards/step.js';
import { bareDecision } from '../bare-decision.js';
import { applyState, type Request, type StateChanges, type StateFile } from './request.js';

interface StartState {
  state: unknown;
  /** Part of the state is the simulator's default. */
  usesDefaults: boolean;
}

/** The state that a body's driver starts with, under the given changes. The driver is never connected, or told to move. */
function startStateOf({ driver: source }: Body, changes: StateChanges): StartState {
  const driver = typeof source === 'function' ? source({ clock: simulatedClock() }) : source;
  const own = driver.state();
  const usesDefaults =
    driver.setState !== undefined && isRecord(own) && Object.keys(own).some((key) => !(key in changes));
  if (Object.keys(changes).length === 0) return { state: own, usesDefaults };
  if (driver === source || !driver.setState) return { state: { ...(isRecord(own) && own), ...changes }, usesDefaults };
  driver.setState(changes);
  return { state: driver.state(), usesDefaults };
}

/** Decides one request after another, each against a fresh state, on a driver that cannot move. */
export class DryRun {
  readonly #initial: StartState;
  readonly #engine: Engine;
  readonly #context: BodyContext;
  #current: StartState;

  constructor(
    private readonly body: Body,
    private readonly file?: StateFile,
    private readonly names: readonly string[] = [],
    memory?: Memory,
  ) {
    this.#current = this.#initial = file
      ? applyState(file, (changes) => startStateOf(body, changes))
      : startStateOf(body, {});
    const driver = {
      state: () => this.#current.state,
      perform: () => Promise.reject(new NotSentError('a dry run')),
      halt() {},
    };
    this.#engine = createEngine({ body: withDriver(body, driver), names, memory });
    this.#context = new BodyContext(body, policySchema.parse({}), [], driver, undefined, memory);
  }

  async decide({ input, state, problem }: Request): Promise<Decision> {
    this.#current = this.#initial;
    try {
      if (state) this.#current = startStateOf(this.body, { ...this.file?.changes, ...state });
    } catch (error) {
      return this.decide({ input, problem: explain(error) });
    }
    const decision = await this.#engine.decide(input);
    if (problem !== undefined && decision.verdict !== 'stop') return bareDecision('refuse', problem, 'invalid_line');
    if (!this.#current.usesDefaults || decision.steps.length === 0) return decision;
    return { ...decision, assumptions: [...decision.assumptions, this.#say(decision, { code: 'default_state' })] };
  }

  /** How the latest request was read, if it was text of a length that is read. */
  explain({ language }: Decision, { input }: Request): Explanation | undefined {
    if (typeof input !== 'string' || input.length > LIMITS.utteranceCharacters) return undefined;
    const state = this.#context.stateIfKnown();
    const targets = () => (state === undefined ? [] : (this.body.targets?.(state) ?? []));
    return explainReading(grammarOf(this.body), input, { language, names: this.names, targets });
  }

  /** The latest decision, in the body's own format. */
  native(decision: Decision, { input }: Request): unknown {
    const { native } = this.body;
    const holdsWait = (wait: Step): boolean => !('concern' in wellFormed(this.body, wait));
    return native?.write?.(native.writesTrees ? decision : forFlatFormat(decision, holdsWait), {
      input,
      state: this.#context.stateIfKnown(),
      say: (note) => this.#say(decision, note),
    });
  }

  #say({ language }: Decision, note: Note): string {
    return new Formatter(this.#context, language).say(note);
  }
}
