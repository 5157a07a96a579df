import * as z from 'zod';
import type { Journal, JournalContext, Recovery } from '../../actors/engine/options.js';
import type { EngineEvent } from '../../guards/events.js';
import { explain, parseOrThrow } from '../../guards/explain.js';
import { visible } from '../../guards/visible.js';
import { JOURNAL_VERSION, NEEDS_STATE, type Header, type OpenCommand } from './format.js';
import { History } from './history.js';
import { JournalFile } from './journal-file.js';
import { LatchFile } from './latch-file.js';
import { journalSplitter, scanJournal } from './read.js';
import { lineOf } from './shorten.js';

/** How often the state is written during a step, so that a replay can show the body move. */
const STATE_EVERY_MS = 1_000;

const optionsSchema = z.strictObject({
  /** Past this size the file is set aside under a number, and a new one is begun. `Infinity` keeps one file. */
  maxBytes: z.int().positive().or(z.literal(Infinity)).default(20_000_000),
});
type JournalOptions = z.input<typeof optionsSchema>;

const idsPathOf = (journalPath: string): string => `${journalPath}.ids`;

class JournalWriter {
  #context: JournalContext | undefined;
  #writtenState: string | undefined;
  #lookedAt = 0;
  #isClosed = false;
  #hasWarned = false;
  /** They do not count towards the file's size, or many open questions would fill each file as it began. */
  #carriedBytes = 0;
  /** Once a write has failed, its line may be torn, and only the start of another run may follow that. */
  #failure: unknown;

  constructor(
    private readonly file: JournalFile,
    private readonly latchFile: LatchFile | undefined,
    private readonly history: History,
    private readonly maxBytes: number,
  ) {}

  begin(context: JournalContext): Recovery {
    if (this.#context) throw new Error('A journal serves one engine. Open it again for another');
    this.#context = context;
    const header = { ...headerOf(context), restrictions: this.history.afterCrash };
    this.history.follow(header);
    try {
      this.#write(() => {
        this.#rotate(this.file.size >= this.maxBytes);
        this.#appendHeader(header, this.history.open.all);
      });
    } catch {
      // The engine must still come up, to be stopped. The failure is kept, and refuses every step.
    }
    return this.history.recovery;
  }

  record(event: EngineEvent): void {
    if (this.#isClosed) throw this.#failure;
    if (event.type === 'progress' && event.time - this.#lookedAt < STATE_EVERY_MS) return;
    const { restrictions, isIdle } = this.history;
    this.history.follow(event);
    // First, since the journal may fail.
    this.latchFile?.keep(this.history.afterCrash);
    this.#write(() => {
      // It waits for a moment from which a replay can start, but not for ever.
      const isFull =
        this.file.size - this.#carriedBytes >= this.maxBytes * (isIdle && event.type === 'received' ? 1 : 2);
      if (this.#rotate(isFull) && this.#context) {
        const header = { ...headerOf(this.#context), time: event.time, continues: this.#context.time, restrictions };
        this.#appendHeader(header, isIdle ? [] : this.history.open.all);
      }
      const state = event.type === 'progress' || NEEDS_STATE.has(event.type) ? this.#stateLine(event.time) : '';
      this.file.append(event.type === 'progress' ? state : state + lineOf(event));
      if (event.type === 'step_started') this.file.flush();
    });
  }

  close(): void {
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.#failure = new Error('it is closed');
    this.#saveIds();
    this.file.close();
    this.latchFile?.close();
  }

  #write(write: () => void): void {
    if (this.#failure) throw this.#failure;
    try {
      write();
    } catch (error) {
      throw (this.#failure = error);
    }
  }

  /** Gives whether the journal goes on in another file, by its own doing or another program's. */
  #rotate(isFull: boolean): boolean {
    const wasRotated = this.file.followRotation();
    if (!wasRotated && !isFull) return false;
    this.#saveIds();
    return wasRotated || this.file.rotate();
  }

  #saveIds(): void {
    try {
      if (this.file.realPath !== undefined) this.history.ids.save(idsPathOf(this.file.realPath));
    } catch (error) {
      if (!this.#hasWarned) process.emitWarning(visible(`Ids will not survive log rotation: ${explain(error)}`));
      this.#hasWarned = true;
    }
  }

  #appendHeader(header: Header, open: OpenCommand[]): void {
    const line = JSON.stringify({ ...header, ...(open.length > 0 && { open }) });
    this.#writtenState = undefined;
    this.#carriedBytes = open.length > 0 ? Buffer.byteLength(line) : 0;
    // The blank line closes a torn one, if there is one.
    this.file.append(`${this.file.size > 0 ? '\n' : ''}${line}\n`);
  }

  #stateLine(time: number): string {
    this.#lookedAt = time;
    const state = JSON.stringify({ state: this.#context?.state() });
    if (state === this.#writtenState) return '';
    this.#writtenState = state;
    return `${JSON.stringify({ type: 'state', time, ...(JSON.parse(state) as object) })}\n`;
  }
}

function headerOf({ state: _state, taught: current, names, ...facts }: JournalContext): Header {
  const taught = current();
  const isEmpty = taught.places.length + taught.routines.length === 0;
  return { type: 'journal', version: JOURNAL_VERSION, ...facts, names: [...names], ...(!isEmpty && { taught }) };
}

function writable<Result>(path: string, open: () => Result): Result {
  try {
    return open();
  } catch (error) {
    throw new Error(`Cannot write the journal ${path}: ${explain(error)}`, { cause: error });
  }
}

/** Reads what the last run left, in the journal and beside it. Where the two disagree, the stricter counts. */
function recover(path: string, file: JournalFile, history: History): LatchFile | undefined {
  const { realPath } = file;
  if (realPath === undefined) return undefined;
  history.ids.load(idsPathOf(realPath));
  const splitter = journalSplitter();
  for (const line of scanJournal(path, splitter)) if (line.type !== 'torn') history.follow(line);
  file.encoding = splitter.encoding;
  const latchFile = writable(path, () => new LatchFile(`${realPath}.latch`));
  history.impose(latchFile.found);
  latchFile.keep(history.afterCrash);
  return latchFile;
}

/** A journal in a file of JSON Lines, for `createEngine({ journal })`. An existing one is appended to. */
export function openJournal(path: string, options: JournalOptions = {}): Journal {
  const { maxBytes } = parseOrThrow(optionsSchema, options, 'journal options');
  const file = writable(path, () => new JournalFile(path));
  try {
    const history = new History();
    const writer = new JournalWriter(file, recover(path, file, history), history, maxBytes);
    // Plain functions, so that a host can spread them into a journal of its own.
    return {
      begin: (context) => writer.begin(context),
      record: (event) => writer.record(event),
      close: () => writer.close(),
    };
  } catch (error) {
    file.close();
    throw error;
  }
}
