import { cart } from '../../actors/bodies/cart/index.js';
import { createEngine } from '../../actors/engine/create-engine.js';
import { explain } from '../../guards/explain.js';
import { failed, passed, type Check } from '../drivers/check.js';
import { peakOf, SAMPLE_RATE, type Audio } from './audio/samples.js';
import { listen } from './listen.js';
import type { ListenOptions } from './options.js';

const SECONDS = 8;
/** A drive that lasts longer than that. */
const DRIVE = 'go forward 4 m';
const QUIETEST_DB = -36;
/** A sample this large has hit the limit, and speech with more than this share of them is distorted. */
const CLIPPED = 0.99;
const MOST_CLIPPED_SHARE = 0.005;

function levelCheck({ peak, clipped, samples }: { peak: number; clipped: number; samples: number }): Check {
  if (peak === 0)
    return failed('level', 'only silence', 'The microphone is muted, or this program has no permission to use it.');
  const decibels = Math.round(20 * Math.log10(peak));
  const detail = `peaks at ${decibels} dB`;
  if (decibels < QUIETEST_DB)
    return failed('level', detail, 'That is too quiet. Raise the input volume, or come closer.');
  if (clipped > MOST_CLIPPED_SHARE * samples) return failed('level', `${detail}, and clips`, 'Lower the input volume.');
  return passed('level', detail);
}

/** Drives a simulated cart, asks for a spoken stop, and checks the level and that the cart halts. */
export async function diagnose(audio: Audio, options: ListenOptions, askForStop: () => void): Promise<Check[]> {
  const engine = createEngine({ body: cart() });
  const level = { peak: 0, clipped: 0, samples: 0 };
  const heard: string[] = [];
  let trouble: Error | undefined;
  let isStopped = false;
  engine.on('stopped', () => (isStopped = true));

  async function* measured(): Audio {
    void engine.submit(DRIVE);
    askForStop();
    for await (const frame of audio) {
      level.peak = Math.max(level.peak, peakOf(frame));
      level.clipped += frame.filter((sample) => Math.abs(sample) >= CLIPPED).length;
      level.samples += frame.length;
      yield frame;
      if (isStopped || level.samples >= SECONDS * SAMPLE_RATE) return;
    }
  }

  try {
    const onError = (error: Error): void => void (trouble ??= error);
    await (
      await listen(engine, measured(), { ...options, onError, onHeard: ({ text }) => heard.push(`"${text}"`) })
    ).ended;
    const words = heard.length > 0 ? `heard ${heard.join(', ')}` : 'heard no words';
    const stop = trouble
      ? failed('stop', words, trouble.message)
      : isStopped
        ? passed('stop', 'it halted a simulated cart')
        : failed('stop', words, 'Say "stop" once, clearly, and away from other sounds.');
    return [passed('models', 'loaded'), levelCheck(level), stop];
  } catch (error) {
    return [failed('models', 'not loaded', explain(error))];
  } finally {
    await engine.close();
  }
}
