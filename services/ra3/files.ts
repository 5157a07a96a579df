import { createReadStream } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, join, resolve, sep } from 'node:path';
import { parseReplay } from '../../actors/ra3/replay.js';
import { explain } from '../../guards/explain.js';
import type { Replay } from '../../guards/ra3/facts.js';
import { namesIn, parseKnowledge, type KnowledgeSet } from '../../guards/ra3/knowledge.js';
import { PACKAGE_ROOT } from '../assets.js';
import { readText, unreadable } from '../files.js';

const LARGEST_REPLAY = 64_000_000;
const SHIPPED = join(PACKAGE_ROOT, 'fixtures', 'ra3');

export interface ReadOptions {
  /** A folder of knowledge sets, one folder for each mod. It is searched before the shipped one. */
  knowledge?: string;
  /** Keeps the players' names, which are otherwise left out. A model never gets them. */
  names?: boolean;
}

const setNameOf = (mod: string): string => (mod.split(' ')[0] ?? '').toLowerCase().replace(/^ra3$/, 'default');

const list = (folder: string, recursive = false): Promise<string[]> =>
  readdir(folder, { recursive }).catch((error: unknown) => {
    throw unreadable(folder, error);
  });

async function readSet(name: string, folder: string): Promise<KnowledgeSet> {
  const files: Record<string, string> = {};
  for (const path of (await list(folder, true)).sort()) {
    const isEntry = /\.md$/i.test(path) && !/^(readme\.md$|\.)/i.test(basename(path));
    if (isEntry) files[path.replaceAll(sep, '/')] = await readText(join(folder, path));
  }
  try {
    if (Object.keys(files).length === 0) throw new Error('it has no Markdown file');
    return parseKnowledge(name, files);
  } catch (error) {
    throw new Error(`Invalid knowledge set ${folder}: ${explain(error)}`, { cause: error });
  }
}

/** The name comes from the file, so it is only ever compared with what a folder lists, never made into a path. */
async function findSet(mod: string, own?: string): Promise<KnowledgeSet | undefined> {
  const name = setNameOf(mod);
  for (const root of own === undefined ? [SHIPPED] : [own, SHIPPED]) {
    const found = (await list(root)).find((folder) => folder.toLowerCase() === name);
    if (found) return readSet(name, join(root, found));
    if (basename(resolve(root)).toLowerCase() === name) return readSet(name, root);
  }
  return undefined;
}

/** The set for a replay's `mod`, from a folder of your own or from those shipped. */
export async function loadKnowledge(mod: string, folder?: string): Promise<KnowledgeSet> {
  const set = await findSet(mod, folder);
  if (set) return set;
  throw new Error(
    `There is no knowledge set for the mod "${mod}". Put one in DIR/${setNameOf(mod)}/ and give --knowledge DIR. ` +
      'The facts can be read without one, with --facts',
  );
}

/** The mod decides which names the hashes are looked up in, so the file is read once without any. */
async function openReplay(path: string): Promise<{ bytes: Uint8Array; mod: string }> {
  const bytes = Buffer.concat(await createReadStream(path, { end: LARGEST_REPLAY }).toArray());
  if (bytes.length > LARGEST_REPLAY) throw new Error(`it is larger than the limit of ${LARGEST_REPLAY / 1e6} MB`);
  return { bytes, mod: parseReplay(bytes).mod };
}

/** Reads a `.RA3Replay` into Operation Facts. It needs no knowledge set, but names more hashes with one. */
export async function readReplay(path: string, { knowledge, names }: ReadOptions = {}): Promise<Replay> {
  const { bytes, mod } = await openReplay(path).catch((error: unknown) => {
    throw unreadable(path, error);
  });
  // A name that fits a hash is a fact in any mod, so the base game's names serve them all.
  const sets = [await findSet('RA3'), await findSet(mod, knowledge)];
  return parseReplay(bytes, { assetNames: sets.flatMap((set) => (set ? namesIn(set) : [])), playerNames: names });
}
