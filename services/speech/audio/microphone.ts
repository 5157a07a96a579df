import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import * as z from 'zod';
import { parseOrThrow } from '../../../guards/explain.js';
import { fromPcm16, SAMPLE_RATE, type Audio } from './samples.js';

/** A microphone that sends nothing for so long is taken to be lost. At the start, a system may be asking for permission. */
const STALL_MS = 2_000;
const START_MS = 30_000;

const optionsSchema = z.strictObject({
  /** As the recorder names it, such as `plughw:1,0`. By default, the system's. */
  device: z.string().regex(/^[^-]/, 'expected the name of a device').optional(),
});
export type MicrophoneOptions = z.infer<typeof optionsSchema>;

const words = (line: string): string[] => line.split(' ');
const SOX_DRIVER = { darwin: 'coreaudio', win32: 'waveaudio' }[process.platform as string] ?? 'alsa';

/** Each writes raw 16-bit samples, with a buffer short enough not to delay a stop. The first that is installed is used. */
const RECORDERS: Record<string, (device: string) => string[]> = {
  arecord: (device) => ['-D', device, ...words(`-q -t raw -f S16_LE -c 1 -r ${SAMPLE_RATE} --period-time 20000`)],
  sox: (device) => [
    ...words(`-q --buffer 640 -t ${SOX_DRIVER}`),
    device,
    ...words(`-t raw -e signed -b 16 -L -c 1 -r ${SAMPLE_RATE} -`),
  ],
};

async function startRecorder(device: string): Promise<ChildProcessWithoutNullStreams> {
  for (const [program, argumentsFor] of Object.entries(RECORDERS)) {
    const recorder = spawn(program, argumentsFor(device), { windowsHide: true });
    try {
      await once(recorder, 'spawn');
      return recorder;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
    }
  }
  throw new Error('No microphone can be opened, since neither arecord (in alsa-utils) nor sox is installed');
}

async function* record(device: string): AsyncGenerator<Float32Array> {
  const recorder = await startRecorder(device);
  const closed = new Promise((resolve) => recorder.once('close', resolve));
  let complaint = '';
  recorder.stderr.on('data', (text: Buffer) => (complaint = (complaint + text.toString()).slice(-1_000)));
  const giveUp = (): void => {
    complaint = 'it sends no audio';
    recorder.kill('SIGKILL');
  };
  let watchdog = setTimeout(giveUp, START_MS);
  let rest: Buffer | undefined;
  try {
    for await (const piece of recorder.stdout as AsyncIterable<Buffer>) {
      clearTimeout(watchdog);
      const bytes = rest ? Buffer.concat([rest, piece]) : piece;
      rest = bytes.subarray(bytes.length & ~1);
      yield fromPcm16(bytes);
      watchdog = setTimeout(giveUp, STALL_MS);
    }
    await closed;
    const why = complaint.trim().split('\n').at(-1) || `${recorder.spawnfile} ended`;
    throw new Error(`${rest ? 'The microphone was lost' : 'No microphone was found'} (${why})`);
  } finally {
    clearTimeout(watchdog);
    recorder.kill('SIGKILL');
  }
}

/** The microphone, through `arecord` or `sox`. It records only while it is being read, and throws if it is lost. */
export function microphone(options: MicrophoneOptions = {}): Audio {
  const { device = 'default' } = parseOrThrow(optionsSchema, options, 'microphone options');
  return { [Symbol.asyncIterator]: () => record(device) };
}
