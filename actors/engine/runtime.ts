import type { AnyActorRef, AnyMachineSnapshot, InspectionEvent } from 'xstate';
import type { EventsTo } from '../../guards/actor-events.js';
import { isOperator, OPERATOR, THE_OPERATOR, type Speaker } from '../../guards/command.js';
import { explain, parseOrThrow, present } from '../../guards/explain.js';
import type { GateData } from '../../guards/gate.js';
import type { Note } from '../../guards/note.js';
import { policySchema } from '../../guards/policy.js';
import { engineMachine } from '../../machines/engine.js';
import { asBody, driverSchema } from '../body/define.js';
import type { Driver, DriverReport } from '../body/driver.js';
import { systemClock, type Clock } from '../clock.js';
import { Router } from '../router.js';
import { Formatter } from '../wording/formatter.js';
import { BodyContext } from './body-context.js';
import { modelService } from './checks/model-service.js';
import { readerService } from './checks/reader-service.js';
import { RulesService } from './checks/rules-service.js';
import { Responder } from './conversation/responder.js';
import { DriverService } from './driver/driver-service.js';
import { Dispatcher } from './input/dispatcher.js';
import type { EngineOptions, Recovery, Unfinished } from './options.js';
import { EventBus } from './output/event-bus.js';
import { guarded } from './output/guarded.js';
import { Reporter } from './output/reporter.js';
import { prepareLanguages } from './reading/prepare-languages.js';
import { Records } from './records/records.js';

/** On a clock that is not the system's, time may never move again, and `close` must still end. */
const GRACE_ON_OTHER_CLOCKS_MS = 50;

function whyUnfinished({ outcome: { code = 'interrupted', steps } }: Unfinished): Note {
  const unknown = steps.filter(({ status }) => status === 'unknown');
  return { code, values: { steps: { steps: unknown.length > 0 ? unknown : steps } } };
}

/** One engine's actors and services, wired together, from start to close. */
export class Runtime {
  readonly router: Router;
  readonly events: EventBus;
  readonly context: BodyContext;
  readonly records: Records;
  readonly dispatcher: Dispatcher;
  /** Told whenever something may have changed. */
  onChange = (): void => {};

  readonly #options: EngineOptions;
  readonly #clock: Clock;
  readonly #driver: Driver;
  readonly #driverService: DriverService;
  readonly #reporter: Reporter;
  #charts: Partial<Record<'gate' | 'control', AnyActorRef>> = {};
  #testConditions = (): void => {};
  #isRestarting = false;
  #closing: Promise<void> | undefined;

  constructor(options: EngineOptions) {
    const body = asBody(options.body);
    const defaults = { ...(body.virtual && { unclearWhileMoving: 'ignore' }), ...body.policy };
    const policy = parseOrThrow(policySchema, { ...defaults, ...options.policy }, 'policy');
    const clock = options.clock ?? systemClock;
    const inspect = options.inspect && this.#inspectorFor(options.inspect);
    const router = new Router({
      clock,
      policy,
      inspect,
      crashed: (error) => this.#crashed(error),
      settled: () => this.#settled(),
    });
    const records = new Records(clock);
    this.#options = options;
    this.#clock = clock;
    this.router = router;
    this.records = records;
    this.events = new EventBus(router, options.journal, options.logger);
    // Before the driver is made, so that its own charts join a tree that is there.
    this.#startCharts();

    const driver = typeof body.driver === 'function' ? body.driver({ clock, inspect }) : body.driver;
    parseOrThrow(driverSchema, driver, 'driver');
    const context = new BodyContext(body, policy, options.names ?? [], driver, options.model, options.memory);
    this.context = context;
    this.#driver = driver;
    this.#driverService = new DriverService(driver, router, (serial, step) =>
      this.#reporter.steps.starting(serial, step),
    );
    const responder = new Responder(context, records, clock, () => ({
      isLatched: this.isLatched,
      isHeld: this.snapshotOf('gate').matches({ mode: 'held' }),
    }));
    this.#reporter = new Reporter(context, records, this.events, router, this.#driverService, responder);
    this.dispatcher = new Dispatcher({
      context,
      records,
      router,
      driver: this.#driverService,
      responder,
      isEcho: (speaker, emergency) => this.#isEcho(speaker, emergency),
      isClosed: () => this.#closing !== undefined,
    });

    const rules = new RulesService(context, records, router);
    this.#testConditions = rules.conditions.testAll;
    router.serve('driver', this.#driverService.receive);
    router.serve('reader', readerService(context, records, clock));
    router.serve('rules', rules.receive);
    router.serve('model', modelService(context, records, router));
    router.serve('reporter', this.#reporter.receive);
    if (driver.observe) this.events.listen((event) => driver.observe?.(event), 'driver');
    router.run(() => {
      const recovery = this.#openJournal();
      this.#driverService.connect(this.#driverReport());
      if (recovery) this.#recover(recovery);
    });
    if (clock === systemClock) prepareLanguages(context.grammar, () => !this.isClosed);
  }

  snapshotOf(chart: 'gate' | 'control'): AnyMachineSnapshot {
    return present(this.#charts[chart]).getSnapshot();
  }

  get isLatched(): boolean {
    return this.snapshotOf('gate').matches({ latch: 'latched' });
  }

  get isClosed(): boolean {
    return this.#closing !== undefined;
  }

  tellGate(event: EventsTo['gate'], from: 'caller' | 'driver' = 'caller'): void {
    if (!this.#closing) this.router.send({ to: 'gate', ...event }, from);
  }

  pause(by?: string): void {
    if (this.#closing) return;
    this.router.run(() => {
      const isInsideAnotherHalt = this.#driverService.isAheadOfGate;
      const made = this.#driverService.haltNow({ reason: 'pause', emergency: false });
      const tell = (): void => this.tellGate({ type: 'PAUSE', byWords: false, by, made });
      // The operator's stop ends a pause, so one that is asked for during that stop must reach the gate after it.
      if (isInsideAnotherHalt) this.router.later(tell);
      else tell();
    });
  }

  async halted(): Promise<boolean> {
    const { failure, seen } = this.#driverService.lastHalt;
    if (!seen) return failure === undefined;
    let timer: unknown;
    const overdue = new Promise<false>(
      (resolve) => (timer = this.#clock.setTimeout(() => resolve(false), this.context.policy.settleTimeoutMs)),
    );
    const isSeen = await Promise.race([seen.then((why) => why === undefined), overdue]);
    this.#clock.clearTimeout(timer);
    return isSeen;
  }

  close(): Promise<void> {
    if (this.#closing) return this.#closing;
    // Set before the halt, since a listener may call `close` again from inside it.
    this.#closing = Promise.resolve().then(() => this.#shutDown());
    this.dispatcher.stop(THE_OPERATOR, { emergency: false, code: 'closed' });
    return this.#closing;
  }

  async #shutDown(): Promise<void> {
    // The link must stay open until the halt has left by it.
    await this.#withinGrace(this.#driverService.lastHalt.seen);
    this.router.stop();
    await this.#withinGrace(new Promise((resolve) => resolve(this.#driver.close?.())));
    await this.#withinGrace(new Promise((resolve) => resolve(this.#options.journal?.close())));
    await new Promise<void>((resolve) => this.router.later(resolve));
    this.events.close();
  }

  async #withinGrace(work: Promise<unknown> | undefined): Promise<void> {
    const graceMs = this.#clock === systemClock ? this.context.policy.settleTimeoutMs : GRACE_ON_OTHER_CLOCKS_MS;
    let timer: unknown;
    const grace = new Promise((resolve) => (timer = systemClock.setTimeout(() => resolve(undefined), graceMs)));
    await Promise.race([work?.catch(this.events.complaintAbout('driver')), grace]);
    systemClock.clearTimeout(timer);
  }

  /**
   * A listener that answers each stop with a stop, as two engines wired together do, would otherwise never end. A stop
   * that does more than the one being announced is no echo: an emergency stop latches, and the operator's bars agents.
   */
  #isEcho(speaker: Speaker, emergency: boolean): boolean {
    const { announcing } = this.events;
    if (announcing?.type !== 'stopped' || (emergency && !this.isLatched)) return false;
    const isReplacement = announcing.reason === 'replaced' && !announcing.emergency;
    return !isOperator(speaker) || (announcing.source === OPERATOR && !isReplacement);
  }

  #startCharts(inherited?: Partial<GateData>): void {
    const { router } = this;
    router.start(engineMachine, { inherited });
    this.#charts = { gate: router.actorAt(['gate']), control: router.actorAt(['control']) };
  }

  #fault(why: Note, from: 'caller' | 'driver'): void {
    if (this.#closing) return;
    this.router.run(() =>
      this.tellGate(
        { type: 'FAULT', why, made: this.#driverService.haltNow({ reason: why.code, emergency: true }) },
        from,
      ),
    );
  }

  #driverReport(): DriverReport {
    return {
      fault: (code, detail = '') => this.#fault({ code: String(code), values: { detail: explain(detail) } }, 'driver'),
      userInput: () => this.tellGate({ type: 'USER_INPUT' }, 'driver'),
      stop: (request) =>
        this.dispatcher.stop(THE_OPERATOR, { emergency: Boolean(request?.emergency), reason: request?.reason }),
      changed: () => this.router.run(() => {}),
    };
  }

  #openJournal(): Recovery | undefined {
    const { context } = this;
    const { body, policy, names, model } = context;
    const about = {
      body: body.name,
      limits: body.limits,
      hasModel: model !== undefined,
      policy,
      names,
      taught: () => context.memory.taught,
    };
    return this.#options.journal?.begin({ ...about, time: this.#clock.now(), state: () => context.stateIfKnown() });
  }

  /** If the last run on the journal did not end at rest, this one comes up latched, and resends nothing. */
  #recover({ latched, agents, interrupted, unfinished = [], ended = [], questions = [] }: Recovery): void {
    if (agents)
      this.router.send({ to: 'control', type: agents === 'barred' ? 'OPERATOR_STOPPED' : 'TAKEN_OVER' }, 'caller');
    for (const { source, outcome } of ended) this.records.outcomes.remember(source, outcome);
    if (interrupted) this.#fault(whyUnfinished(interrupted), 'caller');
    else if (latched) this.#fault({ code: 'left_latched' }, 'caller');
    for (const command of interrupted ? [interrupted, ...unfinished] : unfinished) this.#reportUnfinished(command);
    for (const { question, input, can } of this.context.policy.keepQuestions ? questions : []) {
      this.dispatcher.restore({ source: question.source, can }, input, question);
    }
  }

  #reportUnfinished(command: Unfinished): void {
    const { source, outcome: found } = command;
    const reply = new Formatter(this.context, found.decision.language).say(whyUnfinished(command));
    const outcome = { ...found, reply };
    this.records.outcomes.remember(source, outcome);
    this.events.emit({ type: 'ended', outcome }, { commandId: outcome.id, source });
  }

  /**
   * The tree is replaced, never restored: a restored snapshot would lose its timers, and might send a step twice. The new
   * one comes up latched, with agents barred and nothing to do. If that crashes too, the engine closes.
   */
  #crashed(error: unknown): void {
    const { router } = this;
    const why = { code: 'engine_failed', values: { detail: explain(error) } };
    router.run(() => {
      const made = this.#driverService.haltNow({ reason: why.code, emergency: true });
      const { buttons } = this.snapshotOf('gate').context as GateData;
      router.stop();
      if (this.#isRestarting || this.#closing) this.#closing ??= Promise.resolve().then(() => this.#shutDown());
      else {
        this.#isRestarting = true;
        this.#startCharts({ buttons, ...this.#driverService.handOver() });
        if (!this.#driverService.connecting) this.tellGate({ type: 'CONNECTED' }, 'driver');
        router.send({ to: 'control', type: 'OPERATOR_STOPPED' }, 'caller');
        this.tellGate({ type: 'FAULT', why, made });
      }
      this.#reporter.receive({
        type: 'ENDED',
        serials: [...this.records.commands.keys()],
        ending: { ...why, status: 'failed' },
      });
    });
  }

  #settled(): void {
    this.records.newcomer = undefined;
    this.#isRestarting = false;
    this.onChange();
    this.#testConditions();
  }

  /** Whatever reports to it, a driver's own charts and a tree that replaces a crashed one too, is shown under one root. */
  #inspectorFor(inspector: NonNullable<EngineOptions['inspect']>): (event: InspectionEvent) => void {
    const complain = (error: unknown): void => this.events.complaintAbout('inspector')(error);
    let rootId: string | undefined;
    return (given) => {
      const event = { ...given, rootId: (rootId ??= given.rootId) };
      guarded(() => (typeof inspector === 'function' ? inspector(event) : inspector.next?.(event)), complain);
    };
  }
}
