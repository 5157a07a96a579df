const RATE = 16_000;
const TURN = 2 * Math.PI;

/** Seeded, from -1 to 1. */
export function randomFrom(seed: number): () => number {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return state / 2 ** 31;
  };
}

export const silence = (seconds: number) => new Float32Array(Math.round(seconds * RATE));
export const rms = (samples: Float32Array) => Math.sqrt(samples.reduce((sum, x) => sum + x * x, 0) / samples.length);
export const joined = (...parts: Float32Array[]) => Float32Array.from(parts.flatMap((part) => [...part]));

const harmonics = (phase: number, count: number) => {
  let sum = 0;
  for (let n = 1; n <= count; n++) sum += Math.sin(n * phase) / n;
  return sum;
};

/** Something new starts every so often. `voice` gives the sound of one, from the time since it started. */
function events(random: () => number, every: number, voice: () => (age: number) => number) {
  let [start, next, current] = [0, 0, voice()];
  return (time: number) => {
    if (time >= next) [start, next, current] = [time, time + every * (1 + random() / 2), voice()];
    return current(time - start);
  };
}

const pitch = (random: () => number, base: number) =>
  base * 2 ** ([0, 2, 4, 7, 9, 12][Math.floor(Math.abs(random()) * 6)] / 12);

/** Each gives a sample for each moment, in order. */
const NOISES = {
  hiss: (random) => () => random(),
  fan(random) {
    let low = 0;
    return () => (low = 0.9 * low + random()) + 0.7 * random();
  },
  motor: (random) =>
    events(random, 2, () => {
      const hertz = 160 + 70 * random();
      return (age) =>
        (harmonics(TURN * hertz * (age + 0.2 * Math.exp(-4 * age)), 10) + random()) * (age < 1 ? 1 : 0.05);
    }),
  clatter: (random) =>
    events(random, 0.9, () => {
      const hertz = 900 + 700 * random();
      return (age) => (random() + Math.sin(TURN * hertz * age)) * Math.exp(-18 * age) + 0.005 * random();
    }),
  gusts: (random) => events(random, 1.6, () => (age) => random() * (age < 0.5 ? Math.sin(TURN * age) : 0)),
  beeps: (random) =>
    events(random, 1.3, () => {
      const hertz = pitch(random, 440);
      return (age) => (age < 0.3 ? Math.sin(TURN * hertz * age) : 0);
    }),
  melody: (random) =>
    events(random, 0.4, () => {
      const hertz = pitch(random, 196);
      return (age) => harmonics(TURN * hertz * age + Math.sin(TURN * 5 * age), 8) * Math.exp(-5 * age);
    }),
  band(random) {
    const chords = events(random, 1, () => {
      const root = pitch(random, 131);
      return (age) =>
        [1, 1.26, 1.5].reduce((sum, ratio) => sum + harmonics(TURN * root * ratio * age, 5), 0) * Math.exp(-2 * age);
    });
    return (time) => chords(time) + 2 * random() * Math.exp(-30 * (time % 0.5));
  },
} satisfies Record<string, (random: () => number) => (time: number) => number>;

type Noise = keyof typeof NOISES;
export const NOISE_KINDS = Object.keys(NOISES) as Noise[];

/** A synthesised sound with no speech in it, at an RMS level. */
export function noise(kind: Noise, seconds: number, level = 0.05, seed = 1): Float32Array {
  const sample: (time: number) => number = NOISES[kind](randomFrom(seed));
  const sound = silence(seconds).map((_, at) => sample(at / RATE));
  const gain = level / rms(sound);
  return sound.map((x) => x * gain);
}
