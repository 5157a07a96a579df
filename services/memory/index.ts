import { readFileSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import * as z from 'zod';
import { explain } from '../../guards/explain.js';
import { LIMITS } from '../../guards/limits.js';
import { taughtSchema, type Memory, type Taught } from '../../guards/memory.js';
import { textIn, unreadable } from '../files.js';

export type { Memory };

const VERSION = 1;

const versionedSchema = z.looseObject({ version: z.int().positive() });

/** A file that is not there yet is empty, provided that its folder is. */
function textOf(path: string): string {
  try {
    const found = statSync(path, { throwIfNoEntry: false });
    if (!found && !statSync(dirname(path), { throwIfNoEntry: false })) throw new Error('there is no such folder');
    if (!found) return '';
    if (!found.isFile()) throw new Error(found.isDirectory() ? 'it is a folder' : 'it is not a plain file');
    if (found.size > LIMITS.dataBytes) throw new Error(`it is larger than the limit of ${LIMITS.dataBytes / 1e6} MB`);
    return textIn(readFileSync(path));
  } catch (error) {
    throw unreadable(path, error);
  }
}

function taughtIn(text: string): Taught {
  if (text.trim() === '') return taughtSchema.parse({});
  const { version, ...taught } = versionedSchema.parse(JSON.parse(text));
  if (version > VERSION)
    throw new Error(`it has version ${version}, from a newer Reins, and this one reads up to version ${VERSION}`);
  return taughtSchema.parse(taught);
}

function load(path: string): Taught {
  const text = textOf(path);
  try {
    return taughtIn(text);
  } catch (error) {
    const cause = `${error instanceof SyntaxError ? 'it is not valid JSON: ' : ''}${explain(error)}`;
    throw new Error(`Cannot use the memory file ${path}: ${cause}. It has been left as it is`, { cause: error });
  }
}

/** The text goes to a second file, which is flushed and then renamed, so a crash leaves either the old or the new. */
function save(path: string, taught: Taught): void {
  const text = `${JSON.stringify({ version: VERSION, ...taught }, undefined, 2)}\n`;
  if (Buffer.byteLength(text) > LIMITS.dataBytes)
    throw new Error(`${path} would be larger than the limit of ${LIMITS.dataBytes / 1e6} MB`);
  writeFileAtomic.sync(path, text);
}

/** Keeps places and routines in a JSON file, which is made by the first lesson. Throws for a file that it cannot use. */
export function openMemory(path: string): Memory {
  const file = resolve(path);
  load(file);
  return { name: file, load: () => load(file), save: (taught) => save(file, taught) };
}
