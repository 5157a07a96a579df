import { createActor, type AnyActorRef, type AnyStateMachine, type EventObject, type InspectionEvent } from 'xstate';
import type { Addressed, Environment, EventsTo, Path, Service } from '../guards/actor-events.js';
import type { Policy } from '../guards/policy.js';
import type { Clock } from './clock.js';
import { pacerFor, type Pacer } from './pacer.js';

/** Sends an event back to the actor that asked. If that has stopped since, nothing happens. */
export type Reply<To extends keyof EventsTo> = (event: EventsTo[To]) => void;

type Handler = (event: never, reply: (event: EventObject) => void) => void;

/** A chart, a service, or `caller` for whoever uses the engine. */
type Sender = AnyActorRef | Service | 'caller';

interface Delivery {
  event: EventObject;
  to: Addressed['to'] | AnyActorRef;
  from: Sender;
}

interface RouterOptions {
  clock: Clock;
  policy: Policy;
  /** It is called between deliveries, and must not throw. */
  inspect?: (event: InspectionEvent) => void;
  /** A chart or a service threw. */
  crashed(error: unknown): void;
  /** There is nothing more to deliver for now. */
  settled?(): void;
}

/** Events to these go first, and at once, so that a call to the engine has had its effect when it returns. */
const EXPRESS = new Set<unknown>(['intake', 'gate', 'driver', 'reporter']);

/** A busy engine's commands are its grandchildren, and are registered with the system. */
const childOf = (actor: AnyActorRef | undefined, id: string): AnyActorRef | undefined =>
  actor?.getSnapshot().children[id] ?? actor?.system.get(id);

/** XState looks through every timer of the system for each actor that stops. This has it cancel only that actor's. */
function indexTimers({ system: { scheduler } }: AnyActorRef): void {
  const idsOf = new WeakMap<AnyActorRef, Set<string>>();
  const schedule = scheduler.schedule.bind(scheduler);
  const cancel = scheduler.cancel.bind(scheduler);
  scheduler.schedule = (source, target, event, delay, id = String(Math.random())) => {
    idsOf.set(source, (idsOf.get(source) ?? new Set<string>()).add(id));
    schedule(source, target, event, delay, id);
  };
  scheduler.cancel = (source, id) => {
    idsOf.get(source)?.delete(id);
    cancel(source, id);
  };
  scheduler.cancelAll = (source) => idsOf.get(source)?.forEach((id) => scheduler.cancel(source, id));
}

/**
 * Runs a tree of actors, and delivers their events one at a time, in the order sent. XState's own delivery is depth
 * first, which would run one chart, and the host's listeners, in the middle of another's transition.
 */
export class Router {
  /** Timers set on this clock fire inside `run`. */
  readonly clock: Clock;
  readonly pacer: Pacer;
  readonly #options: RouterOptions;
  readonly #services = new Map<unknown, Handler>();
  readonly #queue: (Delivery | (() => void))[] = [];
  #express: Delivery[] = [];
  readonly #unreported: InspectionEvent[] = [];
  #isReporting = false;
  #root: AnyActorRef | undefined;
  #stopTree = (): void => {};
  #current: Delivery | undefined;
  #isBusy = false;
  #isPutOff = false;

  constructor(options: RouterOptions) {
    const { clock } = options;
    this.#options = options;
    this.pacer = pacerFor(clock);
    this.clock = {
      now: () => clock.now(),
      setTimeout: (callback, delayMs) => clock.setTimeout(() => this.run(callback), delayMs),
      clearTimeout: (timer) => clock.clearTimeout(timer),
    };
  }

  /** Starts a tree. A crashed chart's children and timers would run on, so each tree's events and timers are its own. */
  start(machine: AnyStateMachine, input: object): void {
    const { policy, inspect } = this.#options;
    const timers = new Set<unknown>();
    let isLive = true;
    const env: Environment = {
      policy,
      send: (event, from) => {
        if (isLive) this.#enqueue({ event, to: event.to, from: from as AnyActorRef });
      },
    };
    const root = createActor(machine, {
      id: machine.id,
      input: { ...input, env },
      inspect: inspect && ((event) => this.#unreported.push(this.#withSender(event))),
      clock: {
        setTimeout: (callback, delayMs) => {
          const timer = this.clock.setTimeout(() => (timers.delete(timer), callback()), delayMs);
          timers.add(timer);
          return timer;
        },
        clearTimeout: (timer) => {
          if (timers.delete(timer)) this.clock.clearTimeout(timer);
        },
      },
    });
    indexTimers(root);
    this.#root = root;
    this.#stopTree = () => {
      isLive = false;
      for (const timer of timers) this.clock.clearTimeout(timer);
      timers.clear();
      root.stop();
    };
    root.subscribe({ error: (error) => this.#options.crashed(error) });
    this.run(() => root.start());
  }

  /** Stops the tree. What it has told the reporter is still delivered, and so is the host's share of the queue. */
  stop(): void {
    this.#stopTree();
    this.#express = this.#express.filter(({ to }) => to === 'reporter');
    const tasks = this.#queue.splice(0).filter((item) => typeof item === 'function');
    this.#queue.push(...tasks);
  }

  /** `parent` is for a chart that is run on its own, and still reports to one. */
  serve<Name extends Service>(
    name: Name,
    handler: (event: EventsTo[Name], reply: (event: EventObject) => void) => void,
  ): void;
  serve(name: 'parent', handler: Handler): void;
  serve(name: Service | 'parent', handler: Handler): void {
    this.#services.set(name, handler);
  }

  /** Sends from outside the tree. Nothing comes between events that are sent together. */
  send(events: Addressed | Addressed[], from: Service | 'caller'): void {
    this.run(() => {
      for (const event of [events].flat()) this.#enqueue({ event, to: event.to, from });
      this.#deliverExpress();
    });
  }

  /** Does something that sends, and then delivers, unless a delivery is already under way further up the stack. */
  run<Result>(act: () => Result): Result {
    if (this.#isBusy) return act();
    this.#isBusy = true;
    try {
      return act();
    } finally {
      this.#drain();
    }
  }

  /** Does something after the events that have been sent so far. */
  later(task: () => void): void {
    this.run(() => this.#queue.push(task));
  }

  actorAt(path: Path): AnyActorRef | undefined {
    return path.reduce(childOf, this.#root);
  }

  #enqueue(delivery: Delivery): void {
    (EXPRESS.has(delivery.to) ? this.#express : this.#queue).push(delivery);
  }

  #drain(): void {
    try {
      this.#deliverExpress();
      while (this.#queue.length > 0 && !this.#putOffIfDue()) {
        const next = this.#queue.shift();
        if (typeof next === 'function') next();
        else if (next) this.#deliver(next);
        this.#deliverExpress();
      }
    } finally {
      this.#isBusy = false;
    }
    this.#options.settled?.();
  }

  #deliverExpress(): void {
    this.#report();
    for (let next = this.#express.shift(); next; next = this.#express.shift()) {
      this.#deliver(next);
      this.#report();
    }
  }

  /** XState reports an event before it is handled. A command that the inspector gave then would overtake that event. */
  #report(): void {
    if (this.#isReporting) return;
    this.#isReporting = true;
    for (let next = this.#unreported.shift(); next; next = this.#unreported.shift()) this.#options.inspect?.(next);
    this.#isReporting = false;
  }

  #putOffIfDue(): boolean {
    if (!this.pacer.isDue()) return false;
    if (!this.#isPutOff) this.pacer.nextTurn(() => this.run(() => (this.#isPutOff = false)));
    return (this.#isPutOff = true);
  }

  #deliver(delivery: Delivery): void {
    const { event, to, from } = delivery;
    const service = this.#services.get(to);
    this.pacer.spend(1);
    this.#current = delivery;
    try {
      const actor = service && !this.#options.inspect ? undefined : this.#recipientOf(delivery);
      if (actor?.getSnapshot().status === 'active') actor.send(event);
      service?.(event as never, (reply) =>
        this.run(() => this.#enqueue({ event: reply, to: from as AnyActorRef, from: to as Service })),
      );
    } catch (error) {
      this.#options.crashed(error);
    }
  }

  #recipientOf({ to, from }: Delivery): AnyActorRef | undefined {
    if (to === 'engine') return this.#root;
    if (to !== 'parent') return typeof to === 'string' ? childOf(this.#root, to) : 'send' in to ? to : this.actorAt(to);
    // A child that its parent has stopped has nothing more to tell it.
    const child = from as AnyActorRef;
    return child.getSnapshot().status === 'active' ? child._parent : undefined;
  }

  /** Names an event's sender, which gives the inspector its sequence diagram. */
  #withSender(inspected: InspectionEvent): InspectionEvent {
    if (inspected.type !== '@xstate.event' || inspected.event !== this.#current?.event) return inspected;
    const { from } = this.#current;
    return { ...inspected, sourceRef: typeof from === 'string' ? childOf(this.#root, from) : from };
  }
}
