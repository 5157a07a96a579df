import { explain } from '../guards/explain.js';
import type { Inboxes, Mailer } from '../guards/mail.js';
import type { Adviser, Validation } from '../guards/review.js';

/** Serves the review chart: fetches drafts from an adviser, and validates them. Nothing that it does can throw. */
export class Author {
  #request: AbortController | undefined;
  #adviser: Adviser | undefined;

  constructor(
    private readonly mailer: Mailer,
    private readonly adviserFor: (serial: number) => Adviser,
  ) {}

  readonly receive = (letter: Inboxes['author']): void => {
    this.abort();
    if (letter.type === 'DRAFT') void this.#draft(letter);
  };

  readonly validate = (draft: unknown): Validation => {
    try {
      if (this.#adviser) return this.#adviser.validate(draft);
      throw new Error('no draft was asked for');
    } catch (error) {
      return { issues: [{ kind: 'unreadable', message: explain(error) }] };
    }
  };

  abort(): void {
    this.#request?.abort();
    this.#request = undefined;
  }

  async #draft({ serial, round, revision }: Extract<Inboxes['author'], { type: 'DRAFT' }>): Promise<void> {
    const { signal } = (this.#request = new AbortController());
    try {
      if (round === 0) this.#adviser = this.adviserFor(serial);
      const draft = await this.#adviser?.draft({ revision, signal });
      if (signal.aborted) return;
      this.#request = undefined;
      this.mailer.post({ to: 'review', type: 'DRAFTED', serial, round, draft });
    } catch (error) {
      if (!signal.aborted)
        this.mailer.post({ to: 'review', type: 'DRAFT_FAILED', serial, round, failure: explain(error) });
    }
  }
}
