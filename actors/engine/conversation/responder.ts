import type { EventsTo } from '../../../guards/actor-events.js';
import type { Ending } from '../../../guards/command.js';
import type { Decision } from '../../../guards/decision.js';
import type { Lesson } from '../../../guards/memory.js';
import type { Note } from '../../../guards/note.js';
import { publicPlan } from '../../../guards/plan.js';
import type { LessonReading, Query } from '../../../guards/reading.js';
import type { Clock } from '../../clock.js';
import type { Replies } from '../../wording/replies.js';
import type { BodyContext } from '../body-context.js';
import type { CommandRecord } from '../records/command-record.js';
import type { Records } from '../records/records.js';
import { Progress } from './progress.js';
import { Reasons } from './reasons.js';

/** A query's notes, or one that says that it cannot be answered. Nothing unknown is passed off as known. */
function askBody(context: BodyContext, { name, target, params }: Query): readonly Note[] {
  const query = context.body.queries?.[name];
  try {
    const given = query?.params ? (query.params.parse(params) as Query['params']) : params;
    const notes = [query?.answer(context.state(), { target, params: given }) ?? []].flat();
    const isKnown = (value: unknown): boolean => value !== undefined && value !== null && !Number.isNaN(value);
    const isWhole =
      notes.length > 0 &&
      notes.every(({ code, values = {} }) => typeof code === 'string' && Object.values(values).every(isKnown));
    return isWhole ? (notes as Note[]) : [{ code: 'answer_unknown' }];
  } catch {
    return [{ code: 'answer_unknown' }];
  }
}

function lessonNote(lesson: Lesson): Note {
  if ('forget' in lesson) return { code: 'forgotten', values: { name: lesson.forget } };
  if ('place' in lesson) return { code: 'place_saved', values: { name: lesson.place.name } };
  const { name, request } = lesson.routine;
  const what = typeof request === 'string' ? request : { steps: publicPlan(request) };
  return { code: 'routine_saved', values: { name, what } };
}

function lessonOf({ reading: { heard } }: CommandRecord): LessonReading {
  if (heard.kind === 'lesson') return heard;
  throw new Error(`a ${heard.kind} is no lesson`);
}

/** The decision on a lesson, before it is saved. */
export function lessonDecision(record: CommandRecord, forbidden?: Note): Decision {
  const said = forbidden ? { refusal: forbidden } : lessonOf(record);
  if ('refusal' in said) return record.refusal({ ...said.refusal, status: 'refused' });
  return record.replyOnly(record.replies().say(lessonNote(said.lesson)));
}

/** Answers queries from the body's state and the engine's own, and keeps what later words may refer to. */
export class Responder {
  readonly #reasons = new Reasons();
  readonly #progress: Progress;

  constructor(
    private readonly context: BodyContext,
    private readonly records: Records,
    clock: Clock,
    private readonly gate: () => { isLatched: boolean; isHeld: boolean },
  ) {
    this.#progress = new Progress(context, records, clock);
  }

  observe(event: EventsTo['reporter']): void {
    this.#reasons.observe(event);
  }

  ended(record: CommandRecord, ending: Ending): void {
    const { command, reading } = record;
    if (command.isDryRun) return;
    this.#reasons.ended(record, ending);
    const hasUndone = reading.heard.kind === 'plan' && reading.heard.isUndo === true && ending.status === 'done';
    this.context.history.add(command.source, record.allSent(), hasUndone);
  }

  /** Saves a lesson, or gives the reason why it cannot be. */
  learn(record: CommandRecord): Note | undefined {
    const said = lessonOf(record);
    return 'refusal' in said ? said.refusal : this.context.memory.learn(said.lesson);
  }

  answer(record: CommandRecord): string {
    const { heard: query } = record.reading;
    if (query.kind !== 'query') throw new Error(`a ${query.kind} is no query`);
    const replies = record.freshReplies(query.language);
    const isOwn = Object.hasOwn(this.context.body.queries ?? {}, query.name);
    const notes = isOwn ? askBody(this.context, query) : this.#askEngine(query.name, record.command.source, replies);
    return replies.join(notes.map((note) => replies.say(note)));
  }

  #askEngine(name: string, source: string, replies: Replies): readonly Note[] {
    switch (name) {
      case 'thanked':
      case 'praised':
        return [{ code: name }];
      case 'help':
        return this.#help(replies);
      case 'doing':
        return this.#doing();
      case 'left':
        return this.#progress.left();
      case 'whyStopped':
        return this.#whyStopped(source);
      case 'whyRefused':
        return this.#reasons.refusalOf(source) ?? [{ code: 'nothing_refused' }];
      case 'remembered':
        return this.#remembered();
      default:
        return [{ code: 'cannot_tell' }];
    }
  }

  #help(replies: Replies): Note[] {
    const { body, grammar, memory } = this.context;
    const examples = replies.quoted([
      ...replies.examples(),
      ...memory.taught.routines.slice(0, 3).map(({ name }) => name),
    ]);
    // The body's own examples have likelier values than a sample of its templates does.
    const usual = replies.examples().flatMap((example) => replies.stepsIn(example) ?? []);
    const actions = grammar
      .abilities(replies.language)
      .map((sample) => usual.find(({ action }) => action === sample.action) ?? sample);
    const abilities = actions.length > 0 ? actions.map((step) => ({ steps: [step] })) : Object.keys(body.actions);
    return [
      { code: 'abilities', values: { abilities } },
      ...(examples.length > 0 ? [{ code: 'try_instead', values: { suggestions: examples } }] : []),
      { code: 'how_to_talk' },
    ];
  }

  #doing(): Note[] {
    const { isLatched, isHeld } = this.gate();
    if (isLatched) return [{ code: 'is_latched' }];
    return isHeld ? [{ code: 'is_paused' }] : this.#progress.doing();
  }

  #whyStopped(source: string): readonly Note[] {
    const { isLatched, isHeld } = this.gate();
    const reasons = this.#reasons;
    if (isLatched) return [...reasons.halt, { code: 'needs_reset' }];
    if (isHeld) return reasons.halt;
    if (this.records.isUnderWay || this.records.questions.size > 0) return this.#progress.doing();
    return reasons.refusalOf(source, true) ?? (reasons.rest.length > 0 ? reasons.rest : [{ code: 'is_idle' }]);
  }

  #remembered(): Note[] {
    const lists = (['places', 'routines'] as const).flatMap((kind): Note[] => {
      const names = this.context.memory.taught[kind].map(({ name }) => name);
      return names.length > 0 ? [{ code: `${kind}_known`, values: { names } }] : [];
    });
    return lists.length > 0 ? lists : [{ code: 'nothing_remembered' }];
  }
}
