import type { Readable } from 'node:stream';
import { encodingOf } from '../files.js';

/** Far past every limit of the engine, which refuses such a line, and finds a stop in it. It only bounds memory. */
const LONGEST_LINE = 32_000_000;
const KEPT_END = 4_000;

/** The lines of a stream as they come, in UTF-8 or UTF-16 and with any line ending. Blank ones are left out. */
export async function* linesOf(stream: Readable, { strict = false } = {}): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  let start = Buffer.alloc(0);
  let line = '';
  let overflow = '';
  const finished = (): string => {
    const whole = line + overflow;
    line = overflow = '';
    return whole.trim();
  };

  for await (const chunk of stream as AsyncIterable<Buffer>) {
    const bytes = decoder ? chunk : (start = Buffer.concat([start, chunk]));
    if (!decoder && bytes.length < 2) continue;
    decoder ??= new TextDecoder(encodingOf(bytes), { fatal: strict });
    const pieces = decoder.decode(bytes, { stream: true }).split(/[\r\n]/);
    for (const [index, piece] of pieces.entries()) {
      if (line.length < LONGEST_LINE) line += piece;
      else overflow = (overflow + piece).slice(-KEPT_END);
      const whole = index < pieces.length - 1 && finished();
      if (whole) yield whole;
    }
  }
  line += decoder ? decoder.decode() : start.toString();
  const last = finished();
  if (last) yield last;
}
