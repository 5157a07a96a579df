import type { Language } from '../../guards/language.js';
import type { Reading } from '../../guards/reading.js';
import type { Step } from '../../guards/step.js';
import type { Target } from '../body/definition.js';
import { cached } from './cache.js';
import type { ActionWords, Lexicon } from './lexicon.js';
import { samplesOf } from './samples.js';
import { sayPlan } from './say.js';
import type { Grammar, Vocabulary } from './types.js';

const MOST_EXAMPLES = 4;
const SAMPLES_PER_EXAMPLE = 6;

/** Sample steps of an action, those with the fewest parameters first. */
export function plainestOf(action: ActionWords, lexicon: Lexicon, targets: readonly Target[]): Step[] {
  const sizeOf = ({ params }: Step): number => Object.keys(params).length;
  return samplesOf(action, lexicon, targets, { seed: 1, count: SAMPLES_PER_EXAMPLE })
    .map(({ step }) => step)
    .sort((a, b) => sizeOf(a) - sizeOf(b));
}

/** The examples among one set of targets. Each is read to see that it works, which is slow, so all of it is kept. */
function examplesAmong(
  targets: readonly Target[],
  ...[vocabulary, lexiconOf, read]: Parameters<typeof exampleFinder>
): (language: Language, only?: string) => string[] {
  const scene = { targets: () => targets };
  const readings = new Map<string, Reading>();
  const examples = new Map<string, string[]>();

  function find(language: Language, only?: string): string[] {
    const isUnderstood = (text: string): boolean => {
      const reading = cached(readings, `${language} ${text}`, () => read(text, { ...scene, language, names: [] }));
      if (reading.kind !== 'plan') return only === undefined && reading.kind === 'stop';
      return reading.steps.every(({ action }) => (only ?? action) === action);
    };
    // The body's own examples may name things that are not there now.
    const usable = vocabulary.words?.[language]?.examples?.filter(isUnderstood) ?? [];
    if (usable.length > 0) return usable;
    const lexicon = lexiconOf(language);
    const found: string[] = [];
    for (const action of lexicon.actions.filter(({ name }) => (only ?? name) === name)) {
      if (found.length === MOST_EXAMPLES) break;
      const texts = plainestOf(action, lexicon, targets).map((step) => sayPlan([step], lexicon, scene));
      const text = texts.find(isUnderstood);
      if (text) found.push(text);
    }
    return found;
  }
  return (language, only) => [...cached(examples, `${language} ${only}`, () => find(language, only))];
}

/** Finds commands to suggest. What it found is used again for as long as the targets keep their names. */
export function exampleFinder(
  vocabulary: Vocabulary,
  lexiconOf: (language: Language) => Lexicon,
  read: Grammar['read'],
): Grammar['examples'] {
  let last: { scene: object; key: string; examplesIn: ReturnType<typeof examplesAmong> } | undefined;
  return (language, scene, only) => {
    if (scene !== last?.scene) {
      const targets = scene.targets().map(({ id, name, aliases, kind }) => ({ id, name, aliases, kind }));
      const key = JSON.stringify(targets);
      const examplesIn = key === last?.key ? last.examplesIn : examplesAmong(targets, vocabulary, lexiconOf, read);
      last = { scene, key, examplesIn };
    }
    return last.examplesIn(language, only);
  };
}
