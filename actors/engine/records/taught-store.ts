import { explain, parseOrThrow } from '../../../guards/explain.js';
import {
  afterLesson,
  MEMORY_LIMITS,
  taughtSchema,
  type Lesson,
  type Memory,
  type Taught,
} from '../../../guards/memory.js';
import type { Note } from '../../../guards/note.js';
import type { Body } from '../../body/define.js';

export function whyTooMany(taught: Taught): Note | undefined {
  const kind = (['places', 'routines'] as const).find((each) => taught[each].length > MEMORY_LIMITS[each]);
  return kind && { code: 'memory_full', values: { limit: MEMORY_LIMITS[kind] } };
}

/** What one engine has been taught. It changes only once the change has been saved. */
export class TaughtStore {
  #taught: Taught;

  /** Throws for a memory that this body cannot use. */
  constructor(
    private readonly body: Body,
    private readonly memory: Memory,
  ) {
    this.#taught = this.#load();
  }

  get taught(): Taught {
    return this.#taught;
  }

  /** Gives the reason if it could not be kept. */
  learn(lesson: Lesson): Note | undefined {
    try {
      const taught = afterLesson(this.#load(), lesson);
      const tooMany = whyTooMany(taught);
      if (tooMany) return tooMany;
      this.memory.save(taught);
      this.#taught = taught;
      return undefined;
    } catch (error) {
      return { code: 'memory_failed', values: { detail: explain(error) } };
    }
  }

  withPlaces(state: unknown): unknown {
    const { places } = this.#taught;
    return (places.length > 0 && this.body.places?.addTo?.(state, places)) || state;
  }

  #load(): Taught {
    const memory = this.memory.name ? `memory ${this.memory.name}` : 'memory';
    const taught = parseOrThrow(taughtSchema, this.memory.load(), memory);
    const schema = this.body.places?.schema;
    for (const { name, position } of taught.places)
      if (schema) parseOrThrow(schema, position, `position of "${name}" in the ${memory}`);
    return taught;
  }
}
