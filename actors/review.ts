import type { InspectionEvent } from 'xstate';
import type { Adviser, ReviewResult, ValidationIssue } from '../guards/review.js';
import { reviewMachine } from '../machines/review.js';
import { Author } from './author.js';
import { systemClock, type Clock } from './clock.js';
import { Router } from './router.js';

export interface ReviewOptions {
  /** For each draft. */
  timeoutMs: number;
  clock?: Clock;
  /** Aborts the request, and rejects with the reason. */
  signal?: AbortSignal;
  inspect?: (event: InspectionEvent) => void;
  /** Told each time that the author is asked. */
  onPhase?: (phase: 'drafting' | 'revising') => void;
}

/** Runs one review on a chart of its own, for work that has no engine. */
export function review<Value, Issue extends ValidationIssue>(
  adviser: Adviser<Value, Issue>,
  { timeoutMs, clock = systemClock, signal, inspect, onPhase }: ReviewOptions,
): Promise<ReviewResult<Value, Issue>> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const router = new Router({ clock, inspect, crashed: (_address, error) => fail(error) });
    const author = new Author(router.mailer('author'), () => adviser);
    const end = (): void => {
      signal?.removeEventListener('abort', abort);
      author.abort();
      router.stopCharts();
    };
    const fail = (error: unknown): void => {
      end();
      reject(error);
    };
    const abort = (): void => fail(signal?.reason);

    signal?.addEventListener('abort', abort);
    router.handle('author', (letter) => {
      author.receive(letter);
      if (letter.type === 'DRAFT') onPhase?.(letter.revision ? 'revising' : 'drafting');
    });
    router.handle('host', (letter) => {
      if (letter.type !== 'REVIEWED') return;
      end();
      resolve(letter.result as ReviewResult<Value, Issue>);
    });
    router.start('review', reviewMachine, { draftTimeoutMs: timeoutMs, validate: author.validate });
    router.mailer('host').post({ to: 'review', type: 'REVIEW', serial: 1, replyTo: 'host' });
  });
}
