import { readFileSync, statSync } from 'node:fs';
import { explain } from '../../guards/explain.js';
import { isRecord } from '../../guards/plain-data.js';
import { encodingOf, unreadable } from '../files.js';
import { entrySchema, headerSchema, JOURNAL_VERSION, type Run } from './format.js';

const LARGEST_JOURNAL_BYTES = 400_000_000;

export interface JournalContents {
  runs: Run[];
  /** The numbers of lines that a crash cut short. Nothing else is lost with them. */
  torn: number[];
  encoding: ReturnType<typeof encodingOf>;
}

function jsonIn(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

const isHeader = (json: unknown): boolean => isRecord(json) && json.type === 'journal';

function parse(text: string): Omit<JournalContents, 'encoding'> {
  const lines = text
    .split(/\r\n?|\n/)
    .map((line, index) => ({ line: line.trim(), number: index + 1 }))
    .filter(({ line }) => line !== '')
    .map((entry) => ({ ...entry, json: jsonIn(entry.line) }));
  const runs: Run[] = [];
  const torn: number[] = [];

  for (const [index, { line, number, json }] of lines.entries()) {
    // A crash ends a run, so only a run's last line can be torn.
    const next = lines[index + 1];
    const endsRun =
      !next ||
      isHeader(next.json) ||
      (next.json === undefined && '{"type":"journal"'.startsWith(next.line.slice(0, 17)));
    if (json === undefined && endsRun && '{"type":"'.startsWith(line.slice(0, 9).replaceAll('\0', ''))) {
      torn.push(number);
      continue;
    }
    const run = runs.at(-1);
    if (isHeader(json) && isRecord(json) && typeof json.version === 'number' && json.version > JOURNAL_VERSION) {
      throw new Error(
        `it is of version ${json.version}, and this release reads up to ${JOURNAL_VERSION}. Upgrade Reins`,
      );
    }
    if (!run && !isHeader(json)) throw new Error('it is not a Reins journal');
    try {
      if (json === undefined) throw new Error('not JSON');
      if (isHeader(json)) runs.push({ header: headerSchema.parse(json), entries: [] });
      else run?.entries.push(entrySchema.parse(json));
    } catch (error) {
      throw new Error(`line ${number} is damaged (${explain(error)})`, { cause: error });
    }
  }
  return { runs, torn };
}

/** Reads a journal whole. It throws for a file that is none, or that is damaged anywhere but at the end of a run. */
export function readJournal(path: string): JournalContents {
  try {
    if (statSync(path).size > LARGEST_JOURNAL_BYTES) {
      throw new Error(`it is larger than the limit of ${LARGEST_JOURNAL_BYTES / 1e6} MB. Start a new journal`);
    }
    const bytes = readFileSync(path);
    const encoding = encodingOf(bytes);
    // Not strictly, since a crash can cut a character in two.
    return { ...parse(new TextDecoder(encoding).decode(bytes)), encoding };
  } catch (error) {
    throw unreadable(path, error);
  }
}
