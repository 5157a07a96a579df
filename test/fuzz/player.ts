import { outcomeSchema, type Agent, type Engine, type Outcome } from '../../index.js';
import { Order } from './order.js';
import type { Operation } from './scripts.js';
import type { Subject } from './subjects.js';
import { treeFrom } from './trees.js';
import type { UnrulyDriver } from './unruly-driver.js';
import type { Watch } from './watch.js';

const STOPS = ['stop', '停', '止まって'];
const EMERGENCY_STOPS = ['emergency stop', '急停', '緊急停止'];
const INTERJECTIONS = {
  pause: ['pause', '暂停', '一時停止'],
  unclear: ['zorp flibber', '魑魅魍魉', 'ヌポヌポ'],
  carryOn: ['carry on', '继续', '続けて'],
};
const QUERIES = ['what are you doing', 'what is left', 'why did you stop', '你在做什么', '何をしていますか'];
const NONSENSE = ['knit a scarf', '', null, { steps: 7 }, { steps: [{ action: 'constructor' }] }, 'x'.repeat(2_001)];

const pick = <Item>(items: Item[], which: number): Item => items[which % items.length];

/** Does each operation to the engine, and tells the watch what may follow from it. */
export class Player {
  /** How many of the engine's promises have not settled. */
  unsettled = 0;
  readonly #speakers: Record<string, Agent>;
  readonly #given: { id: string; by: string; input: unknown; withdrawal: AbortController }[] = [];
  #stops = 0;
  /** Calls of `hold` that have not returned. */
  #presses = 0;
  readonly #buttons: (() => void)[] = [];

  constructor(
    private readonly engine: Engine,
    private readonly driver: UnrulyDriver,
    private readonly subject: Subject,
    private readonly watch: Watch,
  ) {
    this.#speakers = { operator: engine, agent: engine.agent('agent') };
  }

  command({ by, which, replace }: Operation): void {
    const input = pick(this.subject.commands, which);
    this.#submit(by, input, { urgent: by === 'operator' && input === this.subject.urgent }, replace);
  }

  risky({ by, which }: Operation): void {
    this.#submit(by, pick(this.subject.risky, which), { needsYes: true });
  }

  tree({ by, outline, replace }: Operation): void {
    const { body, lanes } = this.subject;
    const steps = treeFrom(outline, lanes);
    this.#submit(by, { steps }, { order: new Order(steps, Boolean(body.plan ?? body.modes)) }, replace);
  }

  delayed({ by, seconds, approved }: Operation): void {
    const text = `in ${seconds} seconds, ${String(this.subject.commands[0])}`;
    this.#submit(by, text, { needsYes: true, delayMs: seconds * 1_000 });
    if (approved) this.answer({ do: 'answer', back: 1, yes: true });
  }

  /** To a body at rest, "pause" and "carry on" may be commands like any other, and "carry on" may be a yes. */
  interject({ by, which, kind }: Operation): void {
    const isHeard = by === 'operator' && (kind === 'pause' || (kind === 'unclear' && !this.subject.body.virtual));
    const expected = kind === 'unclear' ? { barred: 'its words were no command' } : {};
    const say = (): void => this.#submit(by, pick(INTERJECTIONS[kind], which), expected);
    if (kind === 'carryOn') this.#spokeYes(by);
    if (isHeard && this.watch.isMoving) this.watch.halting(say);
    else say();
  }

  query({ by, which }: Operation): void {
    this.#submit(by, pick(QUERIES, which), { barred: 'it was a query' });
  }

  flag({ name, is, told }: Operation): void {
    this.watch.setFlag(name, is);
    if (told) this.driver.report.changed();
  }

  inert({ by, which }: Operation): void {
    this.#submit(by, pick(this.subject.inert, which), { barred: 'its words were no command' });
  }

  nonsense({ by, which }: Operation): void {
    this.#submit(by, pick(NONSENSE, which), { barred: 'it was nonsense' });
  }

  repeat({ which }: Operation): void {
    const earlier = pick(this.#given, which);
    const order = earlier && this.watch.commands.get(earlier.id)?.order;
    // Words that stop or pause a moving body do so whatever their id. To one at rest, they may have been a wait.
    if (order?.calls.length && order.steps.every(({ action }) => action !== 'wait')) {
      this.#await(this.#speakers[earlier.by].submit(earlier.input as string, { id: earlier.id }));
    }
  }

  decide({ which }: Operation): void {
    this.#count(this.engine.decide(pick(this.subject.commands, which) as string));
  }

  withdraw({ which }: Operation): void {
    const { id, withdrawal } = pick(this.#given.slice(-3), which) ?? {};
    if (!withdrawal) return;
    this.watch.commands.get(id)!.barred ??= 'it was withdrawn';
    withdrawal.abort();
  }

  say({ by, yes }: Operation): void {
    if (yes) this.#spokeYes(by);
    this.#await(this.#speakers[by].submit(yes ? 'yes' : 'no'));
  }

  answer({ back, yes }: Operation): void {
    const question = this.watch.questions.at(-back);
    if (yes) this.watch.saidYes(question);
    this.#await(this.engine.answer(question?.id ?? 'none', yes));
  }

  stop({ by, emergency, as }: Operation): void {
    const speaker = this.#speakers[by];
    const text = pick(emergency ? EMERGENCY_STOPS : STOPS, this.#given.length);
    this.watch.stopped({ emergency, byOperator: by === 'operator' || as === 'button' });
    this.watch.halting(() => {
      if (as === 'button') this.driver.report.stop({ emergency });
      else if (as === 'call') speaker[emergency ? 'emergencyStop' : 'stop']();
      else if (as === 'text') this.#await(speaker.submit(text));
      else {
        // The body's own action of that name, if it has one, runs after the halt.
        const id = `s${++this.#stops}`;
        this.watch.submitted(id, { source: by, isStop: true });
        this.#await(speaker.submit({ steps: [{ action: emergency ? 'emergency_stop' : 'stop' }] }, { id }));
      }
    });
  }

  pause(): void {
    this.watch.interrupted();
    this.watch.paused = !this.engine.status().latched;
    this.watch.halting(this.engine.pause);
  }

  resume(): void {
    this.watch.agentsBarred = false;
    this.watch.resumed();
    this.engine.resume();
  }

  reset(): void {
    const isHeld = this.#buttons.length > 0;
    if (!isHeld) this.watch.latched = false;
    // A button's halt comes before anything else, so a reset from inside it precedes the press. `hold` checks the latch.
    const precedesPress = this.#presses > 0;
    this.watch.expect(!this.engine.reset() || !isHeld || precedesPress, 'no reset clears a button that is down');
  }

  takeOver(): void {
    this.watch.stopped({ byOperator: true });
    this.watch.halting(this.engine.takeOver);
  }

  hold(): void {
    let release: (() => void) | undefined;
    let isReleased = false;
    // A reaction can let go of the button before `hold` has returned.
    this.#buttons.push(() => ((isReleased = true), release?.()));
    this.watch.stopped({ emergency: true, byOperator: true });
    this.#presses++;
    this.watch.halting(() => (release = this.engine.hold('button')));
    this.#presses--;
    this.watch.expect(this.watch.closed || this.engine.status().latched, 'a button that is down has latched');
    if (isReleased) release?.();
  }

  release(): void {
    this.#buttons.pop()?.();
  }

  fault(): void {
    this.watch.stopped({ emergency: true });
    this.watch.halting(() => this.driver.report.fault('overheated'));
  }

  userInput(): void {
    this.watch.interrupted();
    this.driver.report.userInput();
  }

  mood({ of, is }: Operation): void {
    this.driver.moods[of] = is;
  }

  close(): void {
    this.watch.halting(() => {
      this.watch.closed = true;
      this.#count(this.engine.close());
    });
  }

  #spokeYes(by: string): void {
    const own = this.engine.status().questions.filter(({ source }) => source === by);
    if (by === 'operator' && own.length === 1) this.watch.saidYes(own[0]);
  }

  #submit(by: string, input: unknown, expected: object, replace = false): void {
    const id = `c${this.#given.length}`;
    const withdrawal = new AbortController();
    const speaker = this.#speakers[by];
    this.#given.push({ id, by, input, withdrawal });
    if ('urgent' in expected && expected.urgent) this.watch.stopped({ byOperator: true });
    this.watch.submitted(id, { source: by, ...expected });
    this.#await(speaker.submit(input as string, { id, replace, signal: withdrawal.signal }));
    this.#await(speaker.outcome(id));
  }

  #await(outcome: Promise<Outcome>): void {
    this.#count(outcome.then((value) => outcomeSchema.parse(value)));
  }

  #count(promise: Promise<unknown>): void {
    this.unsettled++;
    promise
      .catch((error) => this.watch.expect(false, `every promise resolves with what it should (${error})`))
      .finally(() => this.unsettled--);
  }
}
