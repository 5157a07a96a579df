import type { Grammar } from '../../language/types.js';

/** A first command that comes at once, as on the command line, has the thread to itself. */
const START_AFTER_MS = 20;
const SLICE_MS = 2;

/** A browser's timer has no `unref`. */
const later = (task: () => void, delayMs = 0): void => void setTimeout(task, delayMs).unref?.();

/**
 * Compiles every language in idle moments. Otherwise the first words in each would do that at a stretch, perhaps while
 * the body moves. It keeps no process alive, and ends when it is no longer wanted.
 */
export function prepareLanguages(grammar: Grammar, isWanted: () => boolean): void {
  const work = grammar.prepare();

  function slice(): void {
    const until = performance.now() + SLICE_MS;
    while (isWanted() && !work.next().done) if (performance.now() >= until) return later(slice);
  }
  // The wait is counted from when the thread is next free.
  later(() => later(slice, START_AFTER_MS));
}
