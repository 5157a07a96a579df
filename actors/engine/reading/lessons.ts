import {
  afterLesson,
  fitsInMemory,
  keyOfName,
  MEMORY_LIMITS,
  type Lesson,
  type Routine,
} from '../../../guards/memory.js';
import type { Note } from '../../../guards/note.js';
import { frozenCopy } from '../../../guards/plain-data.js';
import { mapSteps } from '../../../guards/plan.js';
import type { LessonReading } from '../../../guards/reading.js';
import { visible } from '../../../guards/visible.js';
import type { SaidLesson, Scene } from '../../language/types.js';
import type { BodyContext, Conversation } from '../body-context.js';
import { withoutSecrets } from './secrets.js';
import { CommandReader } from './command-reader.js';
import { causeOf } from './expansion.js';
import { whyTooMany } from '../records/taught-store.js';

/** Each guess at where a name ends costs a reading of the request, so a long one gets only the first. */
const LONGEST_GUESSED = 120;

const refuse = (code: string, values?: Note['values']): LessonReading => ({
  kind: 'lesson',
  refusal: { code, values },
});

/** Checks what the operator wants taught against what is known already. It changes nothing. */
export class LessonChecker {
  constructor(
    private readonly context: BodyContext,
    private readonly conversation: Conversation,
    private readonly scene: Scene,
  ) {}

  isKnown(name: string): boolean {
    const { places, routines } = this.context.memory.taught;
    return [...places, ...routines].some((entry) => keyOfName(entry.name) === keyOfName(name));
  }

  check(said: SaidLesson): LessonReading {
    if (said.kind === 'routine') return this.#firstGood(said.guesses);
    const { kind, name } = said;
    if (kind !== 'forget')
      return this.#badName(name, kind) ?? (kind === 'place' ? this.#place(name) : this.#lastPlan(name));
    return this.isKnown(name) ? { kind: 'lesson', lesson: { forget: name } } : refuse('not_remembered', { name });
  }

  #firstGood([guess, ...others]: Extract<SaidLesson, { kind: 'routine' }>['guesses']): LessonReading {
    if (!guess) return refuse('not_understood');
    const checked = this.#badName(guess.name, 'routine') ?? this.#routine(guess);
    const other =
      'refusal' in checked && others.length > 0 && guess.request.length <= LONGEST_GUESSED
        ? this.#firstGood(others)
        : undefined;
    return other && 'lesson' in other ? other : checked;
  }

  #badName(name: string, kind: SaidLesson['kind']): LessonReading | undefined {
    if (name === '') return refuse('name_needed');
    const reader = new CommandReader(this.context, this.conversation, this.scene);
    const limit = MEMORY_LIMITS.nameCharacters;
    if (name.length > limit || visible(name) !== name || !/[\p{L}\p{N}]/u.test(name))
      return refuse('bad_name', { limit });
    if (reader.isTaken(name, kind === 'place' ? kind : 'routine')) return refuse('name_taken', { name });
    return kind === 'place' || reader.canBeSaid(name) ? undefined : refuse('bad_name', { limit });
  }

  #place(name: string): LessonReading {
    const { context, scene } = this;
    const { places } = context.body;
    if (!places) return refuse('no_places');
    const isTarget = scene
      .targets()
      .some((target) => [target.id, target.name, ...(target.aliases ?? [])].map(keyOfName).includes(keyOfName(name)));
    if (isTarget && !this.isKnown(name)) return refuse('name_taken', { name });
    const position = places.here(context.state());
    if (position === undefined || position === null) return refuse('place_unknown');
    return this.#ifRoom({ place: { name, position: frozenCopy(position) } });
  }

  #lastPlan(name: string): LessonReading {
    const { lastTree, lastPlan } = this.conversation;
    const nodes = lastTree ?? lastPlan;
    if (!nodes) return refuse('nothing_to_save');
    const request = mapSteps(nodes, ({ action, target, params, cues }) => ({
      action,
      ...(target !== undefined && { target }),
      params,
      ...(cues?.length && { cues }),
    }));
    return this.#routine({ name, request });
  }

  /** It is read as it would be if it were said now, with the new routine among the others. */
  #routine(routine: Routine): LessonReading {
    const { context, conversation, scene } = this;
    const { name, request } = routine;
    const limit = MEMORY_LIMITS.requestCharacters;
    if (typeof request === 'string' && request.length > limit) return refuse('too_long', { limit });
    const taught = afterLesson(context.memory.taught, { routine });
    const meaning = new CommandReader(context, conversation, scene, taught).readRoutine(name);
    const heard = { ...meaning, language: scene.language, basis: 'grammar' } as const;
    const shown = withoutSecrets(context, { input: null, heard }).redacted?.heard;
    // A routine that leads to a place may well be taught at that place.
    const isGood = heard.kind === 'plan' || causeOf(heard).code === 'there_already';
    if (isGood && !shown) return this.#ifRoom({ routine });
    if (shown?.kind === 'refused' && shown.note.code === 'secret') return refuse('secret');
    // The reason could repeat words that were meant for a secret field.
    const why = causeOf(heard);
    return shown && why.code !== 'routine_calls_itself' ? refuse('routine_withheld') : { kind: 'lesson', refusal: why };
  }

  #ifRoom(lesson: Exclude<Lesson, { forget: string }>): LessonReading {
    const refusal = fitsInMemory(lesson)
      ? whyTooMany(afterLesson(this.context.memory.taught, lesson))
      : { code: 'too_long', values: { limit: MEMORY_LIMITS.entryCharacters } };
    return refusal ? { kind: 'lesson', refusal } : { kind: 'lesson', lesson };
  }
}
