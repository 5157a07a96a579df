import { mayApprove, type Command, type Ending, type Heard, type Speaker, type Vote } from '../../guards/command.js';
import type { Decision, Outcome } from '../../guards/decision.js';
import { refusalOf } from '../../guards/doubts.js';
import { explain, present } from '../../guards/explain.js';
import { isRecord } from '../../guards/plain-data.js';
import { actionOf } from '../body/define.js';
import { isUrgent } from './grounding.js';
import { atRest, hear, refusal, type Hearing } from './hearing.js';
import type { OpenQuestion } from './host.js';
import { engineMessages } from './messages.js';
import { answerSchema, submitOptionsSchema, type SubmitOptions } from './options.js';
import { stopOrder, THE_OPERATOR } from './stops.js';
import { Receipt, Ticket } from './ticket.js';
import type { Works } from './works.js';

const isAnswer = (heard: Heard): boolean => heard.kind === 'yes' || heard.kind === 'no' || heard.answers === true;

/** "Don't do it", to an open question, is a no. */
const asAnswer = (heard: Heard): Heard =>
  heard.kind === 'inert' && heard.why === 'negated'
    ? { kind: 'no', language: heard.language, basis: heard.basis }
    : heard;

/** The front desk. It sorts what comes in into stops, answers and commands, in that order. Call it in `Router.run`. */
export class Desk {
  constructor(private readonly works: Works) {}

  submit(speaker: Speaker, input: unknown, options?: unknown): Promise<Outcome> {
    const open = this.#questionOf(speaker);
    const hearing = this.#hear(speaker, input, open);
    if (hearing.heard.kind === 'stop') return this.#stop(speaker, hearing, hearing.heard.emergency, idIn(options));

    const parsed = submitOptionsSchema.safeParse(options ?? {});
    if (!parsed.success) return this.#turnAway(speaker, 'invalid_options', { detail: explain(parsed.error) });
    const repeat = parsed.data.id === undefined ? undefined : this.works.ledger.own(speaker, parsed.data.id);
    if (repeat) return repeat.outcome();

    if (open && isAnswer(hearing.heard)) return this.#answerAloud(open, speaker, hearing, parsed.data);
    return this.#take(speaker, hearing, parsed.data);
  }

  /** The operator answers a question by its id. Text that is no answer is a new command, or a stop. */
  answer(questionId: unknown, answer: unknown, options?: unknown): Promise<Outcome> {
    const open = this.#openQuestion();
    const named = open?.question.id === questionId ? open : undefined;
    const { language } = named?.question.decision ?? this.works.setting.conversationWith(THE_OPERATOR.source);
    const words = typeof answer === 'boolean' ? engineMessages[answer ? 'say_yes' : 'say_no']?.[language] : answer;
    const hearing = this.#hear(named?.ticket.speaker ?? THE_OPERATOR, words, named);
    if (hearing.heard.kind === 'stop') return this.#stop(THE_OPERATOR, hearing, hearing.heard.emergency);

    const parsed = answerSchema.safeParse({ answer, options });
    if (!parsed.success) return this.#turnAway(THE_OPERATOR, 'invalid_options', { detail: explain(parsed.error) });
    if (!named) return this.#turnAway(THE_OPERATOR, 'no_question');
    if (!isAnswer(hearing.heard)) return this.submit(THE_OPERATOR, answer);
    const by = parsed.data.options?.by ?? THE_OPERATOR.source;
    return this.#pass(named, { by: THE_OPERATOR, spoken: false }, hearing.heard, { answer: parsed.data.answer, by });
  }

  decide(speaker: Speaker, input: unknown): Promise<Decision> {
    const open = this.#questionOf(speaker);
    const hearing = this.#hear(speaker, input, open);
    const { heard } = hearing;
    const ticket = this.#unfiled(speaker, heard);
    if (heard.kind === 'stop') return Promise.resolve(ticket.narrator().stop(heard.emergency));
    if (open && heard.kind === 'yes') return Promise.resolve(open.question.decision);
    const refused =
      open && heard.kind === 'no'
        ? ticket.refusal({ status: 'declined', code: 'declined' })
        : this.#refusalAtOnce(ticket);
    if (refused) return Promise.resolve(refused);
    return new Promise((resolve) => this.works.rehearse(this.#commandOf(speaker, hearing, {}), heard, resolve));
  }

  outcome(speaker: Speaker, id: unknown): Promise<Outcome> {
    const receipt = typeof id === 'string' ? this.works.ledger.visibleTo(speaker, id) : undefined;
    return receipt?.outcome({ pastQuestions: true }) ?? this.#turnAway(speaker, 'unknown_command', {}, String(id));
  }

  /** For a transcript that is still being spoken. It can only stop, and only while the body moves. */
  overhear(partial: unknown): void {
    if (!this.works.host.underWay || typeof partial !== 'string') return;
    const { heard } = this.#hear(THE_OPERATOR, partial);
    if (heard.kind === 'stop') this.works.stop(stopOrder(THE_OPERATOR, { emergency: heard.emergency }));
  }

  #hear(speaker: Speaker, input: unknown, open?: OpenQuestion): Hearing {
    const { setting, host } = this.works;
    const hearing = hear(
      setting,
      input,
      setting.conversationWith(speaker.source),
      open?.wanted === 'detail' ? open.doubt : undefined,
    );
    const { kind, language, basis } = hearing.heard;
    if (kind === 'wait' && host.underWay)
      return { ...hearing, heard: { kind: 'stop', emergency: false, language, basis } };
    return { ...hearing, heard: open ? asAnswer(atRest(hearing.heard)) : atRest(hearing.heard) };
  }

  /** A timer can fire late, and an answer must not slip in before it. */
  #openQuestion(): OpenQuestion | undefined {
    const { host, router } = this.works;
    const open = host.question;
    return open &&
      router.clock.now() <= open.question.expiresAt &&
      this.works.gate.isAlive(present(open.ticket.command).serial)
      ? open
      : undefined;
  }

  #questionOf({ source }: Speaker): OpenQuestion | undefined {
    const open = this.#openQuestion();
    return open?.ticket.speaker.source === source ? open : undefined;
  }

  #stop(speaker: Speaker, hearing: Hearing, emergency: boolean, id = this.works.ledger.newId('c')): Promise<Outcome> {
    const { works } = this;
    works.stop(stopOrder(speaker, { emergency, commandId: id }));

    const ticket = this.#receive(speaker, hearing, { id });
    const narrator = ticket.narrator();
    const decision = narrator.stop(emergency);
    works.host.decide(ticket, decision);
    const { haltFailure, gate } = works.link;
    if (haltFailure !== undefined) {
      works.host.end(ticket, { status: 'failed', code: 'halt_failed', values: { detail: haltFailure } });
    } else {
      const seen = gate.state.unconfirmedHalts.length === 0;
      const reply = narrator.join(
        [seen ? 'stopped' : 'stop_sent', emergency && 'needs_reset'].map((code) => code && narrator.say({ code })),
      );
      works.host.finish(ticket, { id, status: 'done', decision, steps: [], reply });
    }
    return ticket.receipt.outcome();
  }

  #answerAloud(
    open: OpenQuestion,
    speaker: Speaker,
    { heard, input }: Hearing,
    options: SubmitOptions,
  ): Promise<Outcome> {
    const { ledger, setting } = this.works;
    const vote = { by: speaker, spoken: true };
    if (open.wanted === 'approval' && heard.kind === 'yes' && !mayApprove(vote, open.ticket.speaker)) {
      return this.#turnAway(speaker, 'not_allowed');
    }
    // A yes that the recogniser is unsure of is no yes. The question stays open.
    const isUnsure = (options.confidence ?? 1) < setting.policy.executeFrom;
    if (heard.kind !== 'no' && (isUnsure || options.signal?.aborted)) return open.ticket.receipt.outcome();
    if (options.id !== undefined) ledger.file(speaker.source, options.id, open.ticket.receipt);
    if (options.signal) this.#withdrawOn(options.signal, open.ticket);
    return this.#pass(open, vote, heard, { answer: String(input), by: speaker.source });
  }

  #pass(
    open: OpenQuestion,
    vote: Vote,
    heard: Heard,
    record: { answer: boolean | string; by: string },
  ): Promise<Outcome> {
    const { host, events, router } = this.works;
    const { ticket, round, wanted, question } = open;
    const fits =
      heard.kind === 'no' || (wanted === 'detail' ? heard.answers : wanted !== 'anything' && heard.kind === 'yes');
    if (!fits) return ticket.receipt.outcome();

    const { serial } = present(ticket.command);
    host.question = ticket.receipt.latest = undefined;
    events.emit({ type: 'answered', questionId: question.id, ...record }, ticket.about);
    const outside = router.mailer('gate');
    if (wanted === 'approval')
      outside.post({ to: 'confirmation', type: 'ANSWERED', serial, round, vote, yes: heard.kind === 'yes' });
    else outside.post({ to: 'interpretation', type: 'ANSWERED', serial, round, heard });
    return ticket.receipt.outcome();
  }

  #take(speaker: Speaker, hearing: Hearing, options: SubmitOptions): Promise<Outcome> {
    const { works } = this;
    const details = this.#commandOf(speaker, hearing, options);
    const commandId = options.id ?? works.ledger.newId('c');
    if (details.urgent && !options.signal?.aborted)
      works.stop(stopOrder(speaker, { emergency: false, reason: 'urgent', commandId }));

    const ticket = this.#receive(speaker, hearing, { ...options, id: commandId });
    const refused =
      this.#refusalAtOnce(ticket) ??
      (options.replace && !options.signal?.aborted ? this.#makeWayFor(ticket, details) : undefined);
    if (refused) {
      works.host.decide(ticket, refused);
      works.host.end(ticket, {
        status: 'refused',
        code: refused.findings.find(({ blocks }) => blocks)?.code ?? 'forbidden',
      });
    } else if (options.signal?.aborted) {
      works.host.end(ticket, { status: 'stopped', code: 'withdrawn' });
    } else {
      works.admit(ticket, details);
      if (options.signal) this.#withdrawOn(options.signal, ticket);
    }
    return ticket.receipt.outcome();
  }

  /** What no state of the body could make acceptable does not wait in the queue to be told so. */
  #refusalAtOnce(ticket: Ticket): Decision | undefined {
    const { heard } = ticket;
    const code =
      this.works.gate.state.latch === 'closed'
        ? 'closed'
        : (heard.kind === 'yes' || heard.kind === 'no') && 'no_question';
    const plan = refusalOf(code ? refusal(heard.language, code) : heard);
    return plan && ticket.narrator().decision(plan);
  }

  /** Ends what runs and waits, if the newcomer would be accepted. If it would be refused, gives that decision. */
  #makeWayFor(ticket: Ticket, details: Omit<Command, 'serial'>): Decision | undefined {
    const { works } = this;
    if (works.host.tickets.size === 0 || ticket.heard.kind !== 'plan') return undefined;
    const decisions: Decision[] = [];
    works.rehearse(details, ticket.heard, (decision) => decisions.push(decision));
    const [decision] = decisions;
    if (decision?.verdict === 'refuse') return decision;
    if (decision && decision.verdict !== 'clarify') {
      works.stop({ ...ticket.about, code: 'replaced', reason: 'replaced', emergency: false, byOperator: false });
    }
    return undefined;
  }

  #commandOf(speaker: Speaker, { heard, input }: Hearing, { confidence }: SubmitOptions): Omit<Command, 'serial'> {
    const { setting } = this.works;
    const [first] = heard.kind === 'plan' ? heard.steps : [];
    const priority = (first && actionOf(setting.body, first.action)?.priority) ?? 0;
    return { ...speaker, input, priority, confidence, urgent: isUrgent(setting, speaker, heard) };
  }

  #receive(
    speaker: Speaker,
    { heard, input, redacted }: Hearing,
    { id, replace, confidence }: SubmitOptions & { id: string },
  ): Ticket {
    const { setting, ledger, events } = this.works;
    setting.conversationWith(speaker.source).language = heard.language;
    const ticket = new Ticket(setting, ledger.open(speaker, id), speaker, heard);
    const options = {
      ...(replace && { replace }),
      ...(confidence !== undefined && { confidence }),
      ...(speaker.can.length > 0 && { can: speaker.can }),
    };
    events.emit({ type: 'received', input, options, ...(redacted && { redacted }) }, ticket.about);
    return ticket;
  }

  #withdrawOn(signal: AbortSignal, ticket: Ticket): void {
    const { router, gate } = this.works;
    const { release } = ticket;
    const withdraw = (): void => router.run(() => gate.withdraw(present(ticket.command).serial));
    signal.addEventListener('abort', withdraw, { once: true });
    ticket.release = () => {
      release?.();
      signal.removeEventListener('abort', withdraw);
    };
  }

  #unfiled(speaker: Speaker, heard: Heard, id = this.works.ledger.newId('c')): Ticket {
    return new Ticket(this.works.setting, new Receipt(id, speaker.source), speaker, heard);
  }

  /** Refuses a call that never became a command, and so is not on record. */
  #turnAway(speaker: Speaker, code: string, values?: Ending['values'], id?: string): Promise<Outcome> {
    const { language } = this.works.setting.conversationWith(speaker.source);
    return Promise.resolve(
      this.#unfiled(speaker, refusal(language, code), id).conclude({ status: 'refused', code, values }),
    );
  }
}

/** A stop keeps its id if it has a usable one. Its options are not checked, since nothing may hold it up. */
function idIn(options: unknown): string | undefined {
  try {
    return isRecord(options) && typeof options.id === 'string' ? options.id : undefined;
  } catch {
    return undefined;
  }
}
