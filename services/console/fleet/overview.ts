import type { ListedBody, OperatedFleet, RemoteOperator, StopReport } from '../../fleet/index.js';
import { PROBLEMS } from '../../fleet/protocol.js';
import type { BodySummary, FleetView, OpenQuestion, Report } from './protocol.js';

function summaryOf({ name, body, online, status }: ListedBody): BodySummary {
  // What a body was doing when it was last heard of is not what it is doing.
  if (!online || !status) return { name, body, online, waiting: 0 };
  const { control, latched, agentsBarred, running, fault, queue } = status;
  const about = { worksFor: running?.source, fault: fault?.message, waiting: queue.length };
  return { name, body, online, status: { control, latched, agentsBarred }, ...about };
}

/** What the console knows of a fleet, and the orders that go to all of it. */
export class Overview {
  /** Told when the report has changed. */
  onReport = (): void => {};
  /** When a page last stopped any body, on the clock of an update's `stamp`. */
  stoppedAt = -Infinity;
  #bodies: ListedBody[] = [];
  #listedAt = 0;
  #listing: Promise<void> | undefined;
  #report: Report | undefined;

  constructor(private readonly fleet: OperatedFleet) {}

  get names(): string[] {
    return this.#bodies.map(({ name }) => name);
  }

  /** A call while one is under way joins that one. */
  refresh(): Promise<void> {
    return (this.#listing ??= this.fleet.list().then((bodies) => {
      [this.#bodies, this.#listedAt, this.#listing] = [bodies, performance.now(), undefined];
    }));
  }

  /** The time on a body's own clock. */
  now(name: string): number {
    return this.#timeOf(this.#bodies.find((body) => body.name === name));
  }

  view(): FleetView {
    const questions = this.#bodies.flatMap((body) => this.#questionsOf(body));
    return { bodies: this.#bodies.map(summaryOf), questions, report: this.#report };
  }

  report(report: Report | undefined): void {
    this.#report = report;
    this.onReport();
  }

  stopAll(emergency: boolean): void {
    const confirmed = new Set<string>();
    const { names } = this;
    const stopping = this.fleet.stopAll({ emergency, onStopped: (name) => confirmed.add(name) });
    this.followStop(stopping, () => ({
      stopped: [...confirmed],
      unreached: names.filter((name) => !confirmed.has(name)),
    }));
  }

  /** Shows who has confirmed a stop: `soFar` at first, and then its result. */
  followStop(stopping: Promise<StopReport>, soFar: () => StopReport): void {
    this.stoppedAt = performance.now();
    let result: StopReport | undefined;
    this.report({
      kind: 'stop',
      get stopped() {
        return (result ?? soFar()).stopped;
      },
      get unconfirmed() {
        return (result ?? soFar()).unreached;
      },
      get isOver() {
        return result !== undefined;
      },
    });
    void stopping.then((ended) => {
      result = ended;
      this.onReport();
    });
  }

  noteStopNotStored(): void {
    if (this.#report?.kind === 'stop') this.report(Object.assign(this.#report, { notStored: true }));
  }

  /** Gives each body an order, and reports those for which it was rejected or gave false. */
  async order(names: string[], give: (body: RemoteOperator) => Promise<unknown>): Promise<void> {
    const before = this.#report;
    const results = await Promise.all(names.map((name) => give(this.fleet.body(name)).catch(() => false)));
    const failed = names.filter((_, at) => results[at] === false);
    // The report of a stop that came meanwhile matters more.
    if (this.#report === before) this.report(failed.length > 0 ? { kind: 'failed', names: failed } : undefined);
    await this.refresh();
  }

  /** The resets leave first, so that they cannot undo a stop that comes while the store is slow. */
  async resetAll(): Promise<void> {
    const resetting = this.order(this.#online(), (body) => body.reset());
    const isLifted = await this.fleet.liftStop().then(
      () => true,
      () => false,
    );
    await resetting;
    if (!isLifted && !this.#report) this.report({ kind: 'failed', names: ['JetStream'] });
  }

  resumeAll(): Promise<void> {
    return this.order(this.#online(), (body) => body.resume());
  }

  /** Its outcome is the plan's, and comes when that ends. Only an answer that was not taken is reported. */
  async answer(name: string, questionId: string, answer: boolean | string): Promise<void> {
    const before = this.#report;
    const { code } = await this.fleet.body(name).answer(questionId, answer);
    const wasNotTaken = code === 'no_question' || PROBLEMS.some((problem) => problem === code);
    if (wasNotTaken && this.#report === before) this.report({ kind: 'failed', names: [name] });
  }

  #online(): string[] {
    return this.#bodies.flatMap(({ name, online }) => (online ? name : []));
  }

  #timeOf(body: ListedBody | undefined): number {
    return body?.now === undefined ? Date.now() : body.now + performance.now() - this.#listedAt;
  }

  #questionsOf(body: ListedBody): OpenQuestion[] {
    const { name, online, status } = body;
    return (online && status ? status.questions : []).map(
      ({ decision: { risk, language }, expiresAt, ...question }) => ({
        ...question,
        name,
        decision: { risk, language },
        secondsLeft: Math.max(0, Math.floor((expiresAt - this.#timeOf(body)) / 1_000)),
      }),
    );
  }
}
