import { appendFileSync, closeSync, existsSync, fdatasyncSync, fstatSync, openSync, statSync } from 'node:fs';
import type { Journal, JournalContext } from '../../actors/engine/options.js';
import { explain } from '../../guards/explain.js';
import { JOURNAL_VERSION, NEEDS_STATE, type Header } from './format.js';
import { readJournal, type JournalContents } from './read.js';
import { recoveryOf } from './recover.js';

/** How often the state is written during a step, so that a replay can show the body move. */
const STATE_EVERY_MS = 1_000;

/** An editor may have saved the file as UTF-16, and what is appended has to match. */
function encoded(text: string, encoding: JournalContents['encoding']): Buffer {
  if (encoding === 'utf-8') return Buffer.from(text);
  const bytes = Buffer.from(text, 'utf16le');
  return encoding === 'utf-16be' ? bytes.swap16() : bytes;
}

function openToAppend(path: string): number {
  try {
    return openSync(path, 'a', 0o600);
  } catch (error) {
    throw new Error(`Cannot write the journal ${path}: ${explain(error)}`, { cause: error });
  }
}

/** A journal in a file of JSON Lines, for `createEngine({ journal })`. An existing one is appended to. */
export function openJournal(path: string): Journal {
  const isThere = existsSync(path) && statSync(path).isFile();
  const { runs, encoding } = isThere ? readJournal(path) : { runs: [], encoding: 'utf-8' as const };
  const recovery = recoveryOf(runs);
  let file: number | undefined = openToAppend(path);
  let context: JournalContext | undefined;
  let writtenState: string | undefined;
  let lookedAt = 0;
  /** Once a write has failed, its line may be torn, and only the start of another run may follow that. */
  let failure: unknown;

  function append(text: string, { durably = false } = {}): void {
    if (failure) throw failure;
    try {
      if (file === undefined) throw new Error('it is closed');
      appendFileSync(file, encoded(text, encoding));
      if (!durably) return;
      const facts = fstatSync(file);
      if (facts.nlink === 0) throw new Error('its file has been deleted');
      if (facts.isFile()) fdatasyncSync(file);
    } catch (error) {
      throw (failure = error);
    }
  }

  function stateLine(time: number): string {
    lookedAt = time;
    const state = JSON.stringify({ state: context?.state() });
    if (state === writtenState) return '';
    writtenState = state;
    return `${JSON.stringify({ type: 'state', time, ...(JSON.parse(state) as object) })}\n`;
  }

  return {
    begin(given) {
      if (context) throw new Error('A journal serves one engine. Open it again for another');
      context = given;
      const { state: _state, names, ...facts } = given;
      const header: Header = { type: 'journal', version: JOURNAL_VERSION, ...facts, names: [...names] };
      // The blank line closes a torn one, if the last run left one.
      const gap = isThere && statSync(path).size > 0 ? '\n' : '';
      try {
        append(`${gap}${JSON.stringify(header)}\n`);
      } catch {
        // The engine must still come up, to be stopped. The failure is kept, and refuses every step.
      }
      return recovery;
    },
    record(event) {
      if (event.type === 'progress')
        return event.time - lookedAt < STATE_EVERY_MS ? undefined : append(stateLine(event.time));
      const state = NEEDS_STATE.has(event.type) ? stateLine(event.time) : '';
      append(`${state}${JSON.stringify(event)}\n`, { durably: event.type === 'step_started' });
    },
    close() {
      if (file !== undefined) closeSync(file);
      file = undefined;
    },
  };
}
