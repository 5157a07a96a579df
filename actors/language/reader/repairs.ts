import { withoutStumbles } from '../en/speech.js';
import { plainText } from '../text/tokens.js';
import type { Scene } from '../types.js';
import { hasUnknownName, losesAmount, offer, readCommand, type Command } from './command.js';
import { idleEnds } from './sentence.js';
import { Utterance } from './utterance.js';

const LONGEST_FALSE_START = 12;

/** "Turn to your, turn right": a beginning that is no command, given up for one that begins with the same word. */
function readRestarted(utterance: Utterance, scene: Scene): Command | undefined {
  const { tokens, context } = utterance;
  const { vocabulary, words, language } = context.lexicon;
  const verb = idleEnds(utterance, 0).at(-1) ?? 0;
  const opening = new Set(tokens.slice(0, verb + 1).map(({ text }) => text));
  for (let at = verb + 1; at < Math.min(tokens.length, verb + LONGEST_FALSE_START); at++) {
    const last = tokens[at - 1];
    const known =
      last &&
      (vocabulary.has(last.text) ||
        words.measures.numeral(tokens, at - 1) ||
        words.measures.unit(tokens, at - 1) ||
        context.names.ownNameAt(tokens, at - 1).length > 0);
    if (!known || last.kind === 'end' || utterance.shared('then', at - 1).length > 0) return undefined;
    const abandoned = tokens.slice(0, at);
    if (readCommand(new Utterance(context, abandoned), scene)?.meaning.kind === 'plan') return undefined;
    if (!opening.has(tokens[at]?.text ?? '')) continue;
    if (Object.values(words.inert).some((sign) => sign.test(plainText(abandoned, language)))) return undefined;
    const command = readCommand(new Utterance(context, tokens.slice(at)), scene);
    if (command?.meaning.kind !== 'plan') continue;
    // The second try must be at the same thing, or the first is a command of its own that lacks something.
    const sameVerb = command.utterance.tokens.some(({ text }) => text === tokens[verb]?.text);
    const content = abandoned.slice(verb + 1).filter((_, offset) => utterance.asides(verb + 1 + offset).length === 0);
    if (!sameVerb && content.length > 0) return undefined;
    const unrepeated = content.filter(
      (token, offset) =>
        !command.utterance.tokens.some(({ text }) => text === token.text) &&
        !/^(to|the|your|a)$/.test(token.text) &&
        !words.measures.numeral(content, offset),
    );
    return unrepeated.length > 0 || losesAmount(command, utterance, 0, at) ? offer(command, scene) : command;
  }
  return undefined;
}

/** Reads English as it is spoken, with its stumbles and false starts. */
export function readRepaired(utterance: Utterance, scene: Scene): Command | undefined {
  const { tokens, context } = utterance;
  if (context.lexicon.language !== 'en') return undefined;
  const fluent = withoutStumbles(tokens, context.lexicon.vocabulary);
  const repaired = fluent.length < tokens.length ? new Utterance(context, fluent) : utterance;
  const command = repaired === utterance ? undefined : readCommand(repaired, scene);
  if (command?.meaning.kind === 'plan') return command;
  const restarted = readRestarted(repaired, scene);
  if (restarted?.meaning.kind === 'plan') return restarted;
  return command && !hasUnknownName(command) ? command : restarted;
}
