import { explain } from '../guards/explain.js';
import type { Inboxes, Mailer } from '../guards/mail.js';
import { frozenCopy } from '../guards/plain-data.js';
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
    const answer = await new Promise((resolve) => {
      if (round === 0) this.#adviser = this.adviserFor(serial);
      resolve(this.#adviser?.draft({ revision, signal }));
    })
      .then((draft) => ({ draft: frozenCopy(draft) }))
      .catch((error: unknown) => ({ failure: explain(error) }));
    if (signal.aborted) return;
    this.#request = undefined;
    this.mailer.post({ to: 'host', type: 'DRAFTED', serial, ...answer });
    if ('draft' in answer) this.mailer.post({ to: 'review', type: 'DRAFTED', serial, round, ...answer });
    else this.mailer.post({ to: 'review', type: 'DRAFT_FAILED', serial, round, ...answer });
  }
}
