import type { StopOrder } from '../../../guards/actor-events.js';
import { isOperator, THE_OPERATOR, type Heard, type Speaker } from '../../../guards/command.js';
import type { Decision, Outcome, Question } from '../../../guards/decision.js';
import { haltFor, isHarmless, isStop, whyNotTaught } from '../../../guards/intake.js';
import type { Language } from '../../../guards/language.js';
import { isRecord } from '../../../guards/plain-data.js';
import type { HaltRequest } from '../../body/driver.js';
import type { Router } from '../../router.js';
import type { BodyContext } from '../body-context.js';
import { lessonDecision, type Responder } from '../conversation/responder.js';
import type { DriverService } from '../driver/driver-service.js';
import { CommandRecord } from '../records/command-record.js';
import type { Records } from '../records/records.js';
import { Backlog } from './backlog.js';
import { CallReader, SHORT_TEXT, type Call, type Prepared } from './call-reader.js';
import { refusal, skimText, stopIn } from '../reading/read-input.js';
import { commandFor } from './summary.js';

interface DispatcherParts {
  context: BodyContext;
  records: Records;
  router: Router;
  driver: DriverService;
  responder: Responder;
  /** Whether a stop only repeats one that is just being announced. */
  isEcho(speaker: Speaker, emergency: boolean): boolean;
  isClosed(): boolean;
}

/** Turns calls into events. It reads each input, halts at once if that is a stop, and leaves the rest to `intake`. */
export class Dispatcher {
  readonly #backlog: Backlog;
  readonly #reader: CallReader;
  #lastSerial = 0;
  /** How many inputs have halted the body, and have not reached the charts yet. */
  #halting = 0;
  /** Calls from inside those halts, as by an agent that retries on abort. They must not get in ahead of the stop. */
  readonly #afterHalt: (() => void)[] = [];

  constructor(private readonly parts: DispatcherParts) {
    this.#backlog = new Backlog(parts.router.pacer);
    this.#reader = new CallReader(parts);
  }

  /** The number of the latest input, whether or not it has been read. */
  get lastSerial(): number {
    return this.#lastSerial;
  }

  submit(speaker: Speaker, input: unknown, options?: unknown): Promise<Outcome> {
    return this.#take({ speaker, input, options });
  }

  /** The operator answers a question by its id. Text that is no answer is a new command, or a stop. */
  answer(id: unknown, input: unknown, options?: unknown): Promise<Outcome> {
    return this.#take({ speaker: THE_OPERATOR, input, options, question: { id } });
  }

  async decide(speaker: Speaker, input: unknown): Promise<Decision> {
    return (await this.#take({ speaker, input, isDryRun: true })).decision;
  }

  /** Takes up a command whose question was open when the last run ended. It is read and checked again, and asks again. */
  restore(speaker: Speaker, input: unknown, question: Question): void {
    void this.#take({ speaker, input, options: { id: question.commandId }, restored: question });
  }

  outcome(speaker: Speaker, id: unknown): Promise<Outcome> {
    const slot = typeof id === 'string' ? this.parts.records.outcomes.visibleTo(speaker, id) : undefined;
    return (
      slot?.final() ??
      Promise.resolve(this.#refusal(speaker, 'unknown_command', typeof id === 'string' ? id : undefined))
    );
  }

  /** How the operator's words would be read now. */
  preview(text: string, language?: Language): Heard {
    return this.#reader.read(THE_OPERATOR, text, this.parts.records.questionOf(THE_OPERATOR.source), language).heard;
  }

  /** For a transcript that is still being spoken. It can only stop, and only while a plan is under way. */
  overhear(partial: unknown): void {
    if (typeof partial !== 'string' || !this.parts.records.isUnderWay) return;
    const { heard } = this.#reader.read(THE_OPERATOR, partial);
    if (heard.kind === 'stop' || heard.whileMoving === 'stop')
      this.stop(THE_OPERATOR, { emergency: heard.kind === 'stop' && heard.emergency });
  }

  /** A stop that is a call, and not an input. No mistake in its reason keeps it from happening. */
  stop(
    speaker: Speaker,
    {
      emergency,
      by,
      isHeld,
      reason: given,
      code = emergency ? 'emergency_stop' : 'stop',
    }: Pick<StopOrder, 'emergency' | 'by'> & { reason?: unknown; code?: string; isHeld?: boolean },
  ): void {
    const { router, driver } = this.parts;
    if (this.parts.isClosed() && code !== 'closed') return;
    const reason = typeof given === 'string' && given !== '' ? given.slice(0, SHORT_TEXT) : code;
    router.run(() => {
      const made = driver.haltNow({ reason, emergency });
      const order = {
        source: speaker.source,
        byOperator: isOperator(speaker),
        upTo: this.#lastSerial,
        isEcho: this.parts.isEcho(speaker, emergency),
      };
      const stop = { to: 'gate', type: 'STOP', code, reason, emergency, made, by, ...order } as const;
      // A reset that came between the two would clear the latch under a button that is down.
      router.send(isHeld ? [stop, { to: 'gate', type: 'BUTTON_DOWN' }] : stop, 'caller');
    });
  }

  #take(details: Omit<Call, 'serial' | 'resolve'>): Promise<Outcome> {
    return new Promise((resolve) => {
      const call = { ...details, serial: details.isDryRun ? 0 : ++this.#lastSerial, resolve };
      const { router } = this.parts;
      const { source } = call.speaker;
      const dispatch = (): void => router.run(() => this.#dispatch(call));
      const mustWait = this.#backlog.mustWait(source);
      if (!mustWait && this.#halting === 0) return dispatch();
      if (router.run(() => this.#overtake(call))) return;
      if (mustWait) this.#backlog.add(source, dispatch);
      else this.#afterHalt.push(dispatch);
    });
  }

  /** Lets what bears on a moving body pass the backlog. A long text with a stop word in it is taken for a stop unread. */
  #overtake(call: Call): boolean {
    const { context, records } = this.parts;
    const { input, speaker } = call;
    if (this.parts.isClosed()) return false;
    const isLong = typeof input === 'string' && input.length > SHORT_TEXT;
    const mayMatter =
      typeof input === 'string'
        ? (!isLong && isOperator(speaker) && records.isUnderWay) || context.grammar.findStop(input)
        : isRecord(input) && stopIn(context, input);
    if (!mayMatter) return false;
    const prepared = this.#reader.prepare(
      call,
      isLong ? skimText(context, input, context.conversationWith(speaker.source)) : undefined,
    );
    const { summary } = prepared;
    if (call.isDryRun ? !isStop(summary) : !haltFor(summary, context.policy) && !isHarmless(summary)) return false;
    if (call.isDryRun) this.#dryRun(prepared);
    else this.#send(prepared);
    return true;
  }

  #dispatch(call: Call): void {
    const { driver, router } = this.parts;
    if (this.parts.isClosed()) return call.resolve(this.#refusal(call.speaker, 'closed'));
    if (!call.isDryRun) return this.#send(this.#reader.prepare(call));
    if (!driver.connecting) return this.#dryRun(this.#reader.prepare({ ...call, serial: ++this.#lastSerial }));
    if (!this.#overtake(call)) void driver.connecting.then(() => router.run(() => this.#dispatch(call)));
  }

  #send({ record, summary }: Prepared): void {
    const { context, records, router } = this.parts;
    const halt = haltFor(summary, context.policy);
    // Taken first, so that calls from inside this input's own halt come after it.
    const place = this.#afterHalt.length;
    const input = halt
      ? { ...summary, made: this.#halt(halt), isEcho: this.parts.isEcho(summary.command, halt.emergency) }
      : summary;
    const send = (): void => {
      records.open(record);
      router.send({ to: 'intake', type: 'INPUT', input }, 'caller');
    };
    // A stop from inside another's halt has halted too. It waits its turn, since it may be a command as well.
    if (this.#halting > 0) this.#afterHalt.splice(place, 0, send);
    else send();
    // Before any listener runs, or one that resumes would let in what was given while agents were barred.
    while (this.#halting === 0 && this.#afterHalt.length > 0) this.#afterHalt.shift()?.();
  }

  #halt(request: HaltRequest): number {
    this.#halting++;
    try {
      return this.parts.driver.haltNow(request);
    } finally {
      this.#halting--;
    }
  }

  /** Only a command has to go through the charts to be decided. */
  #dryRun({ record, summary }: Prepared): void {
    const { context, records, router } = this.parts;
    const decide = (decision: Decision): void =>
      record.resolve({ id: record.id, status: 'done', decision, steps: [], reply: '' });
    if (isStop(summary) || (haltFor(summary, context.policy) && !record.command.urgent))
      return decide(record.replies().stop(summary.emergency === true));
    if (record.answers && summary.answers?.answer === 'yes') return decide(record.answers.open.question.decision);
    if (summary.answers?.answer === 'no') return decide(record.refusal({ status: 'declined', code: 'declined' }));
    if (summary.kind === 'query') return decide(record.replyOnly(this.parts.responder.answer(record)));
    if (summary.kind === 'lesson') return decide(lessonDecision(record, whyNotTaught(summary)));
    if (isHarmless(summary)) return decide(record.replyOnly(record.replies().say({ code: 'carrying_on' })));
    if (summary.isRefused) return decide(record.refusalAtOnce());
    records.open(record);
    router.send({ to: 'gate', type: 'ADMIT', command: record.command }, 'caller');
  }

  /** Refuses a call that never became a command. */
  #refusal(speaker: Speaker, code: string, id = this.parts.records.outcomes.newId('c')): Outcome {
    const { context } = this.parts;
    const reading = { input: null, heard: refusal(context.conversationWith(speaker.source).language, code) };
    const command = { ...commandFor(context, speaker, reading), serial: 0, name: '' };
    return new CommandRecord(context, command, id, reading, {}, () => {}).outcome({ status: 'refused', code });
  }
}
