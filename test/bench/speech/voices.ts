import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Language } from '../../../guards/language.js';
import { peakOf } from '../../../services/speech/audio/samples.js';
import { readWav } from '../../../services/speech/audio/wav.js';
import { hubFiles } from '../../../services/speech/whisper/hub.js';

const FOLDER = join(homedir(), '.cache', 'reins', 'speech-bench');
const PYTHON = join(FOLDER, 'python', 'bin', 'python');
const here = (name: string) => fileURLToPath(new URL(name, import.meta.url));
const run = (command: string, args: string[], input?: string) =>
  execFileSync(command, args, { cwd: FOLDER, input, stdio: ['pipe', 'ignore', 'inherit'] });

interface Line {
  text: string;
  language: Language;
  voice: string;
}

/** Kokoro's weights are on the hub, and its voices are in its makers' npm package. */
async function install() {
  run('python3', ['-m', 'venv', 'python']);
  run(PYTHON, ['-m', 'pip', 'install', '--quiet', '-r', here('requirements.txt')]);
  run('npm', ['pack', '--silent', 'kokoro-js@1.2.1']);
  for (const { path, chunks } of await hubFiles('onnx-community/Kokoro-82M-v1.0-ONNX'))
    if (['tokenizer.json', 'onnx/model.onnx'].includes(path)) await writeFile(join(FOLDER, basename(path)), chunks());
}

/** From the first sound to the last, so that the end of the samples is the end of the speech. */
function trimmed(samples: Float32Array) {
  const least = 0.03 * peakOf(samples);
  const isSound = (sample: number) => Math.abs(sample) > least;
  return samples.slice(Math.max(0, samples.findIndex(isSound) - 800), samples.findLastIndex(isSound));
}

/** Each line with its audio. The first run installs a synthesiser, with Python, and later runs use what it made. */
export async function spoken<Each extends Line>(lines: Each[]) {
  mkdirSync(FOLDER, { recursive: true });
  const jobs = lines.map((line) => {
    const name = createHash('sha256').update(`${line.voice} ${line.text}`).digest('hex').slice(0, 16);
    return { ...line, speed: 1, path: join(FOLDER, `${name}.wav`) };
  });
  const missing = jobs.filter(({ path }) => !existsSync(path));
  if (missing.length > 0) {
    console.error(`Synthesising ${missing.length} lines. This happens once.`);
    if (!existsSync(join(FOLDER, 'model.onnx'))) await install();
    run(PYTHON, [here('synthesise.py'), FOLDER], JSON.stringify(missing));
  }
  return Promise.all(jobs.map(async (job) => ({ ...job, samples: trimmed(await readWav(job.path)) })));
}
