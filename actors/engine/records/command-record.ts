import type { Origin, Path } from '../../../guards/actor-events.js';
import { assessment, countdownOf, withConcerns, type Assessment } from '../../../guards/assessment.js';
import type { Command, Ending, Heard } from '../../../guards/command.js';
import {
  plainDecision,
  type Decision,
  type Outcome,
  type Question,
  type StepOutcome,
} from '../../../guards/decision.js';
import type { StepToSend } from '../../../guards/driver-calls.js';
import type { Language } from '../../../guards/language.js';
import { abridged, isLargeCopy } from '../../../guards/plain-data.js';
import { refusalOf, type Expected } from '../../../guards/questions.js';
import { indexOf } from '../../../guards/program.js';
import type { Doubt, Pace } from '../../../guards/reading.js';
import type { Params } from '../../../guards/step.js';
import type { Drafts } from '../../model/drafts.js';
import { Replies, refusedFor } from '../../wording/replies.js';
import type { BodyContext } from '../body-context.js';
import type { SubmitOptions } from '../options.js';
import { OutcomeSlot } from './outcome-store.js';

/** An input, and what it means. */
export interface ReadInput {
  /** The text, or a frozen copy of the proposal. */
  input: unknown;
  heard: Heard;
  /** The same two as they may be shown and kept, if that differs: cut short, or with what may be a secret blanked. */
  redacted?: { input: unknown; heard: Heard };
  /** The secret arguments that were taken out of its steps, by the cue that each such step has. */
  secrets?: ReadonlyMap<string, Params>;
  /** It is a stop, and `heard` is the body's own action of that name, to run after the halt. */
  runsAfterStop?: boolean;
}

export interface OpenQuestion {
  question: Question;
  record: CommandRecord;
  /** The actor that asked. */
  path: Path;
  round: number;
  expected: Expected;
  doubt?: Doubt;
}

export interface SentStep extends StepToSend {
  fraction: number;
  /** The state just before, if a remainder may have to be worked out from it. */
  before?: unknown;
  /** The step that a pause cut short, if this is its remainder. */
  follows?: SentStep;
  startedAt: number;
  endedAt?: number;
  /** A loop's condition ended it, so no remainder follows. */
  isAbandoned?: boolean;
  end?: Pick<StepOutcome, 'status' | 'result'>;
}

/** What the services know of one input, from when it comes in until it has its final outcome. */
export class CommandRecord {
  readonly slot = new OutcomeSlot();
  /** The question that this input answers, and the answer as it goes on record. */
  answers: { open: OpenQuestion; answer: boolean | string; by: string; needsAnother?: boolean } | undefined;
  /** The reading of the latest answer to one of its own questions. */
  answerReading: ReadInput | undefined;
  /** Those that are open. Branches that run side by side may each have one. */
  questions: OpenQuestion[] = [];
  /** It has left the queue. */
  isStarted = false;
  drafts: Drafts | undefined;
  plan: Assessment | undefined;
  decision: Decision | undefined;
  /** Its question from before a restart, to be put again. */
  restored: Question | undefined;
  /** When it is due to start, while it counts down. */
  startsAt: number | undefined;
  /** How the wait for that start stands, if the command ends now. */
  countdown: StepOutcome['status'] = 'skipped';
  /** Each "slower" and "faster" that it has been told. */
  readonly paces: Pace[] = [];
  /** For such a word: the commands that it is for. */
  adjusts: readonly CommandRecord[] = [];
  /** By key. */
  readonly sent = new Map<number, SentStep>();
  lastSent: SentStep | undefined;
  /** Each takes a listener off a caller's abort signal. */
  readonly cleanups: (() => void)[] = [];
  #replies: Replies | undefined;

  constructor(
    private readonly context: BodyContext,
    readonly command: Command,
    readonly id: string,
    /** The latest reading of it. */
    public reading: ReadInput,
    readonly options: SubmitOptions,
    /** Settles the caller's promise. */
    readonly resolve: (outcome: Outcome) => void,
  ) {}

  get origin(): Required<Origin> {
    return { commandId: this.id, source: this.command.source };
  }

  /** Its reading as charts, events and the status may see it. */
  get shown(): Pick<ReadInput, 'input' | 'heard'> {
    return this.reading.redacted ?? this.reading;
  }

  replies(language: Language = this.decision?.language ?? this.reading.heard.language): Replies {
    if (this.#replies?.language !== language) this.#replies = new Replies(this.context, language);
    return this.#replies;
  }

  /** For a new decision or question, which names things as they are named now. */
  freshReplies(language: Language): Replies {
    return (this.#replies = new Replies(this.context, language));
  }

  /** A refusal is remembered, so it keeps no more of a large input than tells what it was. */
  abridge(plan: Assessment): Assessment {
    if (!isLargeCopy(this.reading.input)) return plan;
    return {
      ...plan,
      tree: abridged(plan.tree),
      requested: abridged(plan.requested),
      steps: abridged(plan.steps),
      concerns: abridged(plan.concerns),
    };
  }

  /** A step's place among those of the plan. */
  indexOf(key: number): number {
    return indexOf(this.plan?.steps ?? [], key);
  }

  /** Its place among those of the decision, where a countdown comes first. */
  shownIndexOf(key: number): number {
    return this.#countdown().length + this.indexOf(key);
  }

  #countdown(): StepOutcome[] {
    const steps = this.plan && this.decision?.verdict !== 'clarify' ? countdownOf(this.plan) : [];
    return steps.map((step) => ({ ...step, status: this.countdown }));
  }

  /** All that the driver was sent, in order. A step that was paused is there before its remainder. */
  allSent(): SentStep[] {
    const withEarlier = (sent: SentStep): SentStep[] => (sent.follows ? [...withEarlier(sent.follows), sent] : [sent]);
    return [...this.sent.values()].flatMap(withEarlier);
  }

  /** How each step of the plan stands. */
  steps(isFinished = false): StepOutcome[] {
    const sentAt = new Map([...this.sent.values()].map((sent) => [this.indexOf(sent.key), sent]));
    return (this.decision?.steps ?? []).slice(this.#countdown().length).map((step, index) => {
      const sent = sentAt.get(index);
      if (!sent) return { ...step, status: 'skipped' };
      const { key, end = { status: 'unknown' }, isAbandoned } = sent;
      // A step that a pause cut short, and that turned out to have nothing left.
      const wasPassed = end.status === 'stopped' && !isAbandoned && (isFinished || this.sent.has(key + 1));
      return { ...step, ...end, ...(wasPassed && { status: 'done' }) };
    });
  }

  /** The decision on words that move nothing, and need only a reply. */
  replyOnly(reply: string): Decision {
    return plainDecision('execute', reply, this.reading.heard.language);
  }

  asked(question: Question): Outcome {
    const { decision } = question;
    return {
      id: this.id,
      status: 'asked',
      decision,
      question,
      steps: [...this.#countdown(), ...this.steps()],
      reply: decision.reply,
    };
  }

  /** For a command that ended before it was decided, its steps as far as they were read. */
  refusal(ending: Ending): Decision {
    const { heard } = this.shown;
    const plan = assessment(heard.language, 'steps' in heard ? heard.steps : []);
    return this.replies().decision(this.abridge(refusedFor(plan, ending)));
  }

  /** For an input that no state of the body could make acceptable. */
  refusalAtOnce(): Decision {
    const plan = refusalOf(this.shown.heard);
    return plan
      ? this.replies().decision(this.abridge(plan))
      : this.refusal({ status: 'refused', code: 'no_question' });
  }

  outcome(ending: Ending): Outcome {
    const { id, plan } = this;
    const replies = this.replies();
    this.decision ??= this.refusal(ending);
    const steps = this.steps(ending.status === 'done');
    const shown = [...this.#countdown(), ...steps];
    if (ending.status === 'done' && plan) {
      return {
        id,
        status: 'done',
        decision: this.decision,
        steps: shown,
        reply: replies.done(plan, this.decision, steps),
      };
    }
    const decision = plan && ending.because ? replies.decision(withConcerns(plan, ending.because)) : this.decision;
    // When the very first recheck fails, nothing has been sent, and that is a refusal.
    const status = ending.because && !this.lastSent ? 'refused' : ending.status;
    const reply = status === 'refused' ? decision.reply : replies.unfinished(ending, steps, plan);
    return { id, status, code: ending.code, decision, steps: shown, reply };
  }
}
