import type { EventsTo } from '../../../guards/actor-events.js';
import { approversFor, assessment, type Assessment } from '../../../guards/assessment.js';
import type { Question } from '../../../guards/decision.js';
import { present } from '../../../guards/explain.js';
import type { Doubt } from '../../../guards/reading.js';
import type { Router } from '../../router.js';
import type { BodyContext } from '../body-context.js';
import { atPace } from '../checks/pace.js';
import type { CommandRecord, OpenQuestion } from '../records/command-record.js';
import type { Records } from '../records/records.js';
import type { EventBus } from './event-bus.js';

type Asked = Extract<EventsTo['reporter'], { type: 'ASKED' }>;

/** Aborting the signal ends the command, and halts if it has moved. */
export function withdrawOn(signal: AbortSignal, { command, cleanups }: CommandRecord, router: Router): void {
  const ending = { status: 'stopped', code: 'withdrawn' } as const;
  const withdraw = (): void => router.send({ to: 'gate', type: 'END', serials: [command.serial], ending }, 'caller');
  // The host's own code has run since the call was read, and may have aborted it meanwhile.
  if (signal.aborted) return withdraw();
  signal.addEventListener('abort', withdraw, { once: true });
  cleanups.push(() => signal.removeEventListener('abort', withdraw));
}

/** Puts the charts' questions into words, and keeps them and their answers on record. */
export class QuestionReporter {
  constructor(
    private readonly context: BodyContext,
    private readonly records: Records,
    private readonly events: EventBus,
    private readonly router: Router,
  ) {}

  asked(record: CommandRecord, { path, round, expected, plan, doubt: shownDoubt }: Asked): void {
    const { records, events } = this;
    const { policy } = this.context;
    const { heard, redacted } = record.reading;
    const expiresAt = this.router.clock.now() + (shownDoubt ? policy.clarifyTimeoutMs : policy.confirmTimeoutMs);
    const worded = { id: records.outcomes.newId('q'), ...this.#wording(record, plan, shownDoubt), expiresAt };
    // A question from before a restart keeps its time and, if it still reads the same, its id and the yeses that it has.
    const before = plan.timeLeftMs === undefined ? undefined : record.restored;
    const shown = before?.prompt === worded.prompt ? before : { ...worded, expiresAt: before?.expiresAt ?? expiresAt };
    // Whoever is asked sees their own words, also where the record of them is blanked.
    const doubt = shownDoubt && heard.kind === 'doubt' ? heard : shownDoubt;
    const question =
      redacted && doubt && doubt !== shownDoubt
        ? { ...shown, ...this.#wording(record, assessment(plan.language, doubt.steps), doubt) }
        : shown;
    if (record.command.isDryRun) return void (record.decision = question.decision);

    if (doubt) events.emitFor(record, { type: 'decided', decision: (record.decision = shown.decision) });
    const open = { question, record, path, round, expected, doubt };
    records.questions.set(question.id, open);
    record.questions.push(open);
    record.slot.give(record.asked(question));
    events.emitFor(record, { type: 'asked', question: shown });
  }

  /** The caller gets the next outcome of the command that asked. An answer that does not count leaves the question open. */
  answered(answering: CommandRecord, counts: boolean): void {
    const { records } = this;
    const { open, answer, by, needsAnother } = present(answering.answers);
    const { record, question } = open;
    const { id, signal } = answering.options;
    records.close(answering);
    if (counts) {
      if (needsAnother) open.question = { ...question, approvedBy: [...new Set([...(question.approvedBy ?? []), by])] };
      records.withdrawQuestions(record, (each) => each === open && !needsAnother);
      record.answerReading = answering.reading;
      if (id !== undefined) records.outcomes.file(answering.command.source, id, record.slot);
      this.events.emitFor(record, {
        type: 'answered',
        questionId: question.id,
        answer,
        by,
        ...(needsAnother && { needsAnother }),
      });
    }
    record.slot.tell((outcome) =>
      answering.resolve(counts && needsAnother ? { ...outcome, reply: this.#tally(open) } : outcome),
    );
    if (counts && signal && answering.reading.heard.kind !== 'no') withdrawOn(signal, record, this.router);
  }

  #tally({ record, question: { approvedBy = [], decision } }: OpenQuestion): string {
    const values = { count: approvedBy.length, needed: approversFor(decision, this.context.policy) };
    return record.replies().say({ code: 'needs_another_yes', values });
  }

  #wording(record: CommandRecord, plan: Assessment, doubt?: Doubt): Omit<Question, 'id' | 'expiresAt'> {
    const replies = plan === record.plan ? record.replies() : record.freshReplies(plan.language);
    const paced = (steps: Assessment['steps']) => steps.map((step) => atPace(this.context.body, step, record.paces));
    const { decision, options } = doubt
      ? replies.question(plan, doubt)
      : {
          decision:
            plan === record.plan
              ? present(record.decision)
              : replies.decision({ ...plan, requested: paced(plan.requested), steps: paced(plan.steps) }),
          options: ['yes', 'no'].map((code) => replies.say({ code: `say_${code}` })),
        };
    return { kind: doubt ? 'clarify' : 'confirm', prompt: decision.reply, options, ...record.origin, decision };
  }
}
