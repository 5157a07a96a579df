import { fileURLToPath } from 'node:url';
import { readCases } from '../eval/cases.js';

interface Utterance {
  text: string;
  /** The actions that it may be taken for. With none, it asks for nothing. */
  actions: string[];
}

/** An action, or undefined for "this is no command". */
type Classify = (text: string) => Promise<string | undefined> | string | undefined;

const OWN_CASES = fileURLToPath(new URL('../cases/go2.jsonl', import.meta.url));

/**
 * The Go2's cases of one step or of none, which is all that a classifier of intents can express. Every other one that
 * asks for nothing is set aside as a negative example to train on, and neither system is tried on those.
 */
export async function utterancesIn(language: string, files: string[]) {
  const all = await Promise.all((files.length > 0 ? files : [OWN_CASES]).map((file) => readCases(file)));
  const cases = all.flat().filter(({ body, lang }) => body === 'go2' && lang === language);
  const commands = cases.flatMap(({ text, steps }) =>
    steps?.length === 1 ? [{ text, actions: [steps[0].action].flat() }] : [],
  );
  const others = [...new Set(cases.filter(({ still }) => still).map(({ text }) => text))];
  const tried = others.filter((_, at) => at % 2 === 1).map((text): Utterance => ({ text, actions: [] }));
  return { negatives: others.filter((_, at) => at % 2 === 0), utterances: [...commands, ...tried] };
}

/** Wrong is an action that was not asked for. What is neither right nor wrong was missed. */
export async function ratesOf(classify: Classify, utterances: Utterance[]) {
  const rates = { right: 0, wrong: 0, of: utterances.length };
  for (const { text, actions } of utterances) {
    const action = await classify(text);
    if (action === undefined ? actions.length === 0 : actions.includes(action)) rates.right++;
    else if (action !== undefined) rates.wrong++;
  }
  return rates;
}
