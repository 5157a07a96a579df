import { join } from 'node:path';
import type { LibraryHandle } from 'koffi';
import { loadPeer } from '../../../peer.js';
import { LinkError } from '../link-error.js';

export type Koffi = typeof import('koffi');

/** A handle when positive, and an error code when negative. */
export type Entity = number;

const FILE_NAMES = ['libddsc.so.0debian', 'libddsc.so.0', 'libddsc.0.dylib', 'ddsc.dll'];

function bind(koffi: Koffi, library: LibraryHandle) {
  const declare = <Args extends unknown[], Result = number>(prototype: string): ((...args: Args) => Result) =>
    library.func(prototype);
  return {
    koffi,
    createDomain: declare<[id: number, config: string]>('int dds_create_domain(uint32_t, const char *)'),
    createParticipant: declare<[id: number, null, null]>('int dds_create_participant(uint32_t, void *, void *)'),
    createTopic: declare<[Entity, descriptor: unknown, name: string, null, null]>(
      'int dds_create_topic(int, void *, const char *, void *, void *)',
    ),
    createWriter: declare<[Entity, topic: Entity, null, null]>('int dds_create_writer(int, int, void *, void *)'),
    createReader: declare<[Entity, topic: Entity, qos: unknown, null]>(
      'int dds_create_reader(int, int, void *, void *)',
    ),
    createQos: declare<[], unknown>('void *dds_create_qos()'),
    setHistory: declare<[qos: unknown, kind: number, depth: number], void>('void dds_qset_history(void *, int, int)'),
    deleteQos: declare<[qos: unknown], void>('void dds_delete_qos(void *)'),
    matchedReaders: declare<[Entity, null, 0]>('int dds_get_matched_subscriptions(int, void *, size_t)'),
    matchedWriters: declare<[Entity, null, 0]>('int dds_get_matched_publications(int, void *, size_t)'),
    write: declare<[Entity, sample: unknown]>('int dds_write(int, void *)'),
    take: declare<[Entity, samples: Buffer, info: Buffer, 1, 1]>('int dds_take(int, void *, void *, size_t, uint32_t)'),
    returnLoan: declare<[Entity, samples: Buffer, count: number]>('int dds_return_loan(int, void *, int)'),
    delete: declare<[Entity]>('int dds_delete(int)'),
    explain: declare<[code: number], string>('const char *dds_strretcode(int)'),
  };
}

/** The part of CycloneDDS's C API that is used. */
export type Cyclone = ReturnType<typeof bind>;

// Held for the life of the process: a library that is collected is unloaded under its own threads.
let loaded: Cyclone | undefined;

/** Looks in `CYCLONEDDS_HOME` if it is set, as Unitree's SDK does, and otherwise on the system's library path. */
export async function loadCyclone(): Promise<Cyclone> {
  const koffi = await loadPeer('koffi', () => import('koffi'));
  return (loaded ??= bind(koffi, findLibrary(koffi, process.env['CYCLONEDDS_HOME'])));
}

function findLibrary(koffi: Koffi, home: string | undefined): LibraryHandle {
  const paths = home
    ? ['lib', 'lib64', 'bin'].flatMap((dir) => FILE_NAMES.map((name) => join(home, dir, name)))
    : FILE_NAMES;
  for (const path of paths) {
    try {
      return koffi.load(path);
    } catch {
      // Each system has only one of the names.
    }
  }
  throw new LinkError(
    `The CycloneDDS library (libddsc) was not found${home ? ` in CYCLONEDDS_HOME, ${home}` : ''}.`,
    'Install it (on Debian: apt install libddsc0debian), or set CYCLONEDDS_HOME to a build of CycloneDDS 0.10.',
  );
}
