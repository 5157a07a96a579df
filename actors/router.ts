import { createActor, type AnyActorRef, type AnyStateMachine, type InspectionEvent, type StateValue } from 'xstate';
import type { Address, Inboxes, Letter, Mailer } from '../guards/mail.js';
import type { Clock } from './clock.js';

export interface RouterOptions {
  clock: Clock;
  /** It must not throw: that would jam a chart's mailbox. */
  inspect?: (event: InspectionEvent) => void;
  /** A chart or a handler threw. */
  crashed(address: Address, error: unknown): void;
  /** Every letter has been delivered. */
  settled?(): void;
}

/**
 * Delivers letters one at a time, in the order posted. No chart runs inside another's transition, or inside a call
 * from the host, so the host may call back into the engine from anywhere.
 */
export class Router {
  /** Timers set on this clock fire inside `run`. */
  readonly clock: Clock;
  readonly #options: RouterOptions;
  readonly #charts = new Map<Address, AnyActorRef>();
  readonly #handlers = new Map<Address, (letter: never) => void>();
  #pending: (() => void)[] = [];
  #busy = false;
  #sender: AnyActorRef | undefined;

  constructor(options: RouterOptions) {
    const { clock } = options;
    this.#options = options;
    this.clock = {
      now: () => clock.now(),
      setTimeout: (callback, delayMs) => clock.setTimeout(() => this.run(callback), delayMs),
      clearTimeout: (timer) => clock.clearTimeout(timer),
    };
  }

  /** Starts a chart. Its input is the given ports, and the means to post. */
  start(address: Address, machine: AnyStateMachine, ports: object, value?: StateValue): void {
    const input = { ...ports, ...this.mailer(address) };
    const { inspect } = this.#options;
    const actor = createActor(machine, {
      id: address,
      input,
      clock: this.clock,
      inspect: inspect && ((event) => inspect(this.#signed(event))),
      snapshot: value ? machine.resolveState({ value, context: machine.config.context({ input }) }) : undefined,
    });
    actor.subscribe({ error: (error) => this.#options.crashed(address, error) });
    this.#charts.set(address, actor.start());
  }

  /** Gives an address to something that is not a chart. */
  handle<To extends Address>(address: To, handler: (letter: Inboxes[To]) => void): void {
    this.#handlers.set(address, handler);
  }

  mailer(from: Address): Mailer {
    return { post: (letter) => this.later(() => this.#deliver(letter, from)) };
  }

  /** Does something that posts, and then delivers, unless a delivery is already under way further up the stack. */
  run<Result>(act: () => Result): Result {
    if (this.#busy) return act();
    this.#busy = true;
    try {
      return act();
    } finally {
      this.#drain();
    }
  }

  /** Does something after the letters that have been posted so far. */
  later(task: () => void): void {
    this.#pending.push(task);
    if (this.#busy) return;
    this.#busy = true;
    this.#drain();
  }

  stateOf(address: Address): StateValue | undefined {
    return this.#charts.get(address)?.getSnapshot().value;
  }

  /** Stops the charts, and with them their timers. */
  stopCharts(): void {
    for (const actor of this.#charts.values()) actor.stop();
    this.#charts.clear();
  }

  #drain(): void {
    try {
      while (this.#pending.length > 0) {
        const tasks = this.#pending;
        this.#pending = [];
        for (const task of tasks) task();
      }
    } finally {
      this.#busy = false;
    }
    this.#options.settled?.();
  }

  #deliver(letter: Letter, from: Address): void {
    this.#sender = this.#charts.get(from);
    try {
      this.#charts.get(letter.to)?.send(letter);
      this.#handlers.get(letter.to)?.(letter as never);
    } catch (error) {
      this.#options.crashed(letter.to, error);
    }
    this.#sender = undefined;
  }

  /** Names a letter's sender, which gives the inspector its sequence diagram. */
  #signed(event: InspectionEvent): InspectionEvent {
    return event.type === '@xstate.event' && this.#sender ? { ...event, sourceRef: this.#sender } : event;
  }
}
