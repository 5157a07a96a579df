/** A `{param}`, with its `:type` if it has one. `{-param}` fits only a negative number, and says its size. */
interface Slot {
  kind: 'slot';
  param: string;
  type?: string;
  negative: boolean;
}

type Part =
  | { kind: 'words' | 'ending' | 'cue'; text: string }
  | { kind: 'value'; param: string; value: string }
  | { kind: 'choice'; options: Phrase[] }
  | Slot;

/** An action's `sayBack` in one language, parsed. */
export type Phrase = Part[];

/** What a phrase is filled from. `values` holds the step's parameters and its `target`. */
interface Filling {
  values: ReadonlyMap<string, unknown>;
  cues: readonly string[];
  slot(slot: Slot, value: unknown): string;
  ending(ending: string): string;
}

/** The words, and the parameters and cues that they express. */
export interface Filled {
  text: string;
  said: readonly string[];
}

const TOKEN = /\\.|\{[^{}]*\}|<[^<>]*>|[^\\{}<>()[\]|]+|./gs;
const CLOSERS: Readonly<Record<string, string>> = { '(': ')', '[': ']' };

function tagOf(token: string): Part {
  const [, sign, param, operator, rest = ''] = /^\{([#-]?)(\w+)(?:([:=])(.+))?\}$/.exec(token) ?? [];
  if (param === undefined) throw new Error(`${token} is not a slot`);
  if (sign === '#') return { kind: 'cue', text: param };
  if (operator === '=') return { kind: 'value', param, value: rest };
  return { kind: 'slot', param, negative: sign === '-', ...(rest && { type: rest }) };
}

/** Throws for a phrase that is malformed. */
export function parsePhrase(source: string): Phrase {
  const tokens = source.match(TOKEN) ?? [];

  function choiceUntil(closer: string | undefined): Part {
    let phrase: Phrase = [];
    const options = [phrase];
    for (let token = tokens.shift(); token !== closer; token = tokens.shift()) {
      if (token === undefined) throw new Error(`a "${closer}" is missing`);
      if (token === '|') options.push((phrase = []));
      else if (Object.hasOwn(CLOSERS, token)) phrase.push(choiceUntil(CLOSERS[token]));
      else if (/^[{}<>)\]]$/.test(token)) throw new Error(`a "${token}" has no partner`);
      else if (token.startsWith('{')) phrase.push(tagOf(token));
      else if (token.startsWith('<')) phrase.push({ kind: 'ending', text: token.slice(1, -1) });
      else phrase.push({ kind: 'words', text: token.replace(/^\\/, '') });
    }
    return { kind: 'choice', options: closer === ']' ? [...options, []] : options };
  }
  return [choiceUntil(undefined)];
}

/** Every part of a phrase but its choices. */
export const partsOf = (phrase: Phrase): Part[] =>
  phrase.flatMap((part) => (part.kind === 'choice' ? part.options.flatMap(partsOf) : part));

/** Whether the phrase closes with an `<ending>`, whichever way its choices go. */
export function closesWithEnding(phrase: Phrase): boolean {
  const last = phrase.findLast(({ kind }) => kind !== 'value' && kind !== 'cue');
  return last?.kind === 'choice'
    ? last.options.every(closesWithEnding)
    : last?.kind === 'ending' && !last.text.includes('|');
}

function fillPart(part: Part, filling: Filling): Filled | undefined {
  switch (part.kind) {
    case 'words':
      return { text: part.text, said: [] };
    case 'ending':
      return { text: filling.ending(part.text), said: [] };
    case 'cue':
      return filling.cues.includes(part.text) ? { text: '', said: [`#${part.text}`] } : undefined;
    case 'value': {
      const value = filling.values.get(part.param);
      const text = typeof value === 'string' ? value : JSON.stringify(value);
      return text === part.value ? { text: '', said: [part.param] } : undefined;
    }
    case 'slot': {
      const value = filling.values.get(part.param);
      if (value === undefined || (part.negative && !(typeof value === 'number' && value < 0))) return undefined;
      return { text: filling.slot(part, part.negative ? -Number(value) : value), said: [part.param] };
    }
    case 'choice':
      return part.options
        .flatMap((option) => fill(option, filling) ?? [])
        .sort((a, b) => b.said.length - a.said.length)[0];
  }
}

/** Undefined where the phrase does not fit the step. Of the choices that fit, the first that says most is taken. */
export function fill(phrase: Phrase, filling: Filling): Filled | undefined {
  const all: Filled = { text: '', said: [] };
  for (const part of phrase) {
    const filled = fillPart(part, filling);
    if (!filled) return undefined;
    all.text += filled.text;
    all.said = [...all.said, ...filled.said];
  }
  return all;
}
