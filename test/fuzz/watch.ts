import type { Clock, EngineEvent, Outcome, Question, Step } from '../../index.js';
import { Order, type Call } from './order.js';

interface Watched {
  source: string;
  /** Why it may not be sent any more. */
  barred?: string;
  urgent?: boolean;
  /** It is a stop, after which the body's own action of that name runs. */
  isStop?: boolean;
  needsYes?: boolean;
  /** How long after its first yes it may start, and when that is. */
  delayMs?: number;
  dueAt?: number;
  /** Words paused it. */
  isHeld?: boolean;
  order: Order;
  ended?: boolean;
}

type Uses = Call['uses'];

const share = (one: Uses, other: Uses): boolean => !one || !other || one.some((name) => other.includes(name));
const isRunning = ({ end, signal }: Call): boolean => !end && !signal.aborted;

/**
 * Holds what the driver is sent against what the run has done. It reads the engine's record only to learn which command
 * a step belongs to and what was asked. It notes a broken promise rather than throw, as the engine would catch that.
 */
export class Watch {
  readonly broken: string[] = [];
  readonly commands = new Map<string, Watched>();
  readonly questions: Question[] = [];
  readonly counts = {
    steps: 0,
    halts: 0,
    approvals: 0,
    done: 0,
    inTrees: 0,
    sideBySide: 0,
    cutSideBySide: 0,
    delayed: 0,
    carriedOn: 0,
  };
  /** What the conditions come to. */
  readonly flags: Record<string, boolean | undefined> = { red: false, green: true };
  latched = false;
  paused = false;
  closed = false;
  agentsBarred = false;
  #pauses = 0;
  /** How many halts of the whole body are being called. */
  #haltDepth = 0;
  #starting: { commandId?: string; index: number } | undefined;
  readonly #calls: Call[] = [];
  /** The calls of commands that have ended, and of those that ended part of the way. */
  readonly #over: Call[] = [];
  readonly #owedHalts: Call[] = [];

  constructor(private readonly clock: Clock) {}

  get isMoving(): boolean {
    return this.#calls.some(isRunning);
  }

  expect(holds: unknown, promise: string): void {
    if (!holds) this.broken.push(promise);
  }

  submitted(id: string, { barred, order = new Order(), ...command }: Partial<Watched> & { source: string }): void {
    if (this.commands.has(id)) return;
    order.saw(this.flags);
    this.commands.set(id, { ...command, barred: this.#barOn(command) ?? barred, order });
  }

  setFlag(name: string, value: boolean | undefined): void {
    this.flags[name] = value;
    for (const { order } of this.commands.values()) order.saw(this.flags);
  }

  /** Runs something that must have halted the whole body by the time it returns. */
  halting(act: () => void): void {
    const { halts } = this.counts;
    const running = this.#calls.filter(isRunning);
    const isExcused = this.closed || this.#haltDepth > 0;
    this.counts.cutSideBySide += Number(running.length > 1);
    act();
    this.expect(isExcused || this.counts.halts > halts, 'a stop halts before it returns');
    this.expect(isExcused || !running.some(isRunning), 'a stop leaves nothing running');
  }

  stopped({ emergency = false, byOperator = false }): void {
    for (const command of this.commands.values()) command.barred ??= 'it was stopped';
    this.latched ||= emergency;
    this.agentsBarred ||= byOperator;
    this.paused &&= !byOperator;
  }

  interrupted(): void {
    this.#pauses++;
  }

  resumed(): void {
    this.paused = false;
    for (const command of this.commands.values()) command.isHeld = false;
  }

  saidYes(question: Question | undefined): void {
    const command = question && this.commands.get(question.commandId);
    if (!command?.needsYes || question?.kind !== 'confirm' || this.clock.now() > question.expiresAt) return;
    if (question.id !== this.questions.findLast(({ commandId }) => commandId === question.commandId)?.id) return;
    command.needsYes = false;
    command.dueAt ??= this.clock.now() + (command.delayMs ?? 0);
    this.counts.approvals++;
  }

  recorded(event: EngineEvent): void {
    const command = this.commands.get(event.commandId ?? '');
    if (event.type === 'step_started') this.#starting = event;
    if (event.type === 'asked') this.questions.push(event.question);
    // Words can pause, resume or stop a plan that is under way.
    if (event.type === 'paused' && event.commandId) this.#pausedByWords();
    if (event.type === 'resumed' && event.reason === 'carry_on') this.#carriedOn(event.commandId);
    if (event.type === 'stopped' && event.commandId && event.source === 'operator') this.paused = false;
    if (event.type === 'fault' && event.latched) {
      this.expect(event.code !== 'engine_failed', `no chart crashes (${event.message})`);
      if (event.code === 'step_stuck') for (const call of this.#calls) call.isGivenUp = true;
      this.paused = false;
    }
    if (!command) return;
    // An urgent command halts before it is taken in, and whatever that halt sets off comes before it.
    if (event.type === 'received' && command.urgent) command.barred = undefined;
    // The same goes for a reset or a resume from inside a stop's halt.
    if (event.type === 'received' && command.isStop && command.barred !== 'it was stopped')
      command.barred = this.#barOn(command);
    // "Again" can bring a tree back.
    if (event.type === 'decided' && !command.order.isTree && command.order.calls.length === 0) {
      const again = new Order(event.decision.plan, true);
      if (again.isTree) command.order = again;
    }
    if (event.type === 'decided') command.order.steps = event.decision.steps;
    // A plan that is asked about again when it is due no longer shows its delay.
    if (event.type === 'decided' && command.delayMs)
      command.order.first = Number(event.decision.steps[0]?.action === 'wait');
    // While one branch asks, those beside it go on.
    const isOneBranch = command.order.hasBranches && command.order.hasBegun;
    const isAsked = event.type === 'asked' && event.question.kind === 'confirm';
    if (isAsked && !isOneBranch) command.needsYes = true;
    if (event.type === 'decided' && event.decision.verdict === 'confirm' && !command.order.hasBegun)
      command.needsYes = true;
    if (event.type === 'decided' && event.decision.verdict === 'execute') command.order.hasBegun = true;
    if (event.type === 'ended') this.#ended(command, event.outcome);
  }

  performed(step: Step, uses: Uses, signal: AbortSignal, isUnsafe: boolean): { settle(end: Call['end']): void } {
    const { commandId = '', index = 0 } = this.#starting ?? {};
    const command = this.commands.get(commandId) ?? {
      source: '',
      order: new Order(),
      barred: 'no command asked for it',
    };
    const open = this.#calls.filter(({ end, isGivenUp }) => !end && !isGivenUp);
    this.expect(!this.closed, 'nothing is sent after close');
    this.expect(!command.barred, `nothing is sent for a command when ${command.barred}`);
    this.expect(!this.latched || command.urgent, 'nothing is sent while latched');
    this.expect(!this.paused && !command.isHeld, 'nothing is sent while paused');
    this.expect(!command.needsYes, 'a risky plan waits for its yes');
    this.expect(this.clock.now() >= (command.dueAt ?? 0), 'a delay is waited out');
    this.expect(!isUnsafe, 'a step is checked against the real state');
    this.expect(
      !open.some((call) => share(call.uses, uses)),
      'no step starts until the last on its resources has settled',
    );
    this.expect(!signal.aborted, 'a step is not sent aborted');
    this.broken.push(...command.order.sending(step, index, this.#pauses, this.flags));
    this.checkRest();

    const call: Call = { index, uses, signal, pausesBefore: this.#pauses };
    for (const old of this.#calls) old.isCovered ||= old.end !== undefined && share(old.uses, uses);
    command.order.calls.push(call);
    command.order.hasBegun = true;
    this.#calls.push(call);
    this.counts.steps++;
    this.counts.inTrees += Number(command.order.isTree);
    this.counts.sideBySide += Number(open.some(isRunning));
    this.counts.delayed += Number(command.delayMs !== undefined);
    this.#starting = undefined;
    return { settle: (end) => (call.end = end) };
  }

  halted(resources: Uses, throws: boolean, inside: () => void): void {
    this.counts.halts++;
    for (const call of this.#calls.filter(({ uses }) => share(uses, resources))) {
      call.isCovered = true;
      this.expect(!isRunning(call), 'a halt aborts the running steps on its resources');
    }
    this.#haltDepth += Number(!resources);
    try {
      inside();
    } finally {
      this.#haltDepth -= Number(!resources);
      if (throws) this.#haltFailed();
    }
  }

  checkRest(): void {
    this.expect(!this.#over.some(isRunning), 'a command that has ended leaves nothing running');
    this.expect(
      this.#owedHalts.every(({ isCovered }) => isCovered),
      'a plan that ends part of the way leaves the body halted',
    );
  }

  #barOn({ source, urgent }: Partial<Watched>): string | undefined {
    if (this.agentsBarred && source !== 'operator') return 'agents were barred';
    return this.latched && !urgent ? 'it came while latched' : undefined;
  }

  #pausedByWords(): void {
    this.interrupted();
    for (const command of this.commands.values()) command.isHeld ||= command.order.calls.length > 0;
  }

  #carriedOn(commandId = ''): void {
    this.expect(this.commands.get(commandId)?.source !== 'agent', 'only the operator ends a pause');
    this.counts.carriedOn++;
    this.resumed();
  }

  #haltFailed(): void {
    this.latched = true;
    for (const command of this.commands.values()) if (!command.urgent) command.barred ??= 'a halt had failed';
  }

  #ended(command: Watched, { status, steps }: Outcome): void {
    const { order } = command;
    this.expect(!command.ended, 'a command ends once');
    command.ended = true;
    command.barred ??= 'it had ended';
    this.#over.push(...order.calls);
    if (status === 'done' && steps.length > 0) {
      this.counts.done++;
      this.expect(order.isDone(this.#pauses), 'done means that the driver said so');
    } else {
      const sent = order.calls.filter(({ end }) => end !== 'unsent');
      const unfinished = sent.filter((call) => call.end !== 'done' || call === order.calls.at(-1));
      // No halt can name a step that has no resource, so its abort is all that it gets.
      this.#owedHalts.push(...unfinished.filter(({ uses }) => uses?.length !== 0));
    }
  }
}
