import type { Meaning } from '../../../guards/reading.js';
import type { Lexicon } from '../lexicon.js';
import { tokenize } from '../text/tokens.js';
import type { Grammar, Scene } from '../types.js';
import { readAnswer } from './resolve/answers.js';
import { commandWords, hasUnknownName, readCommand, type Command } from './command.js';
import { readContrasted, readCorrected } from './repair/corrections.js';
import { forbiddenIn, whyInert } from './inert.js';
import { Names } from './match/names.js';
import { idleEnds } from './parse/sentence.js';
import { readRepaired } from './repair/index.js';
import { askForAmount, askForName } from './repair/missing-values.js';
import { accountsForStops, afterLeadingWait, STOP, withStopSigns } from './interjections/stops-in-commands.js';
import { suggestionsFor } from './repair/suggestions.js';
import { Utterance } from './match/utterance.js';
import { readYesOrNo } from './resolve/yes-or-no.js';

interface Understanding {
  meaning: Meaning;
  answers?: boolean;
  /** The language has no word for some of the text, so another language may do better. */
  partial?: boolean;
}

export function utteranceOf(raw: string, lexicon: Lexicon, scene: Scene): Utterance {
  const tokens = tokenize(raw, lexicon.language);
  lexicon.words.writing.markStems?.(tokens, () => lexicon.vocabulary);
  return new Utterance({ raw, lexicon, names: new Names(lexicon, scene) }, tokens);
}

/** Corrections and repairs are tried only on what does not read as it stands. */
function readWords(utterance: Utterance, direct: Command | undefined, scene: Scene): Understanding {
  if (direct && direct.meaning.kind !== 'doubt') return direct;
  if (direct && !hasUnknownName(direct)) {
    const refusal = forbiddenIn(commandWords(direct));
    const repaired = refusal ? undefined : readRepaired(utterance, scene);
    return { meaning: refusal ?? (repaired?.meaning.kind === 'plan' ? repaired : direct).meaning };
  }
  const corrected = readCorrected(utterance, scene) ?? readContrasted(utterance, scene);
  if (corrected && !hasUnknownName(corrected)) return corrected;
  const why = whyInert(utterance, scene);
  const refusal = forbiddenIn(utterance, why);
  if (refusal) return { meaning: refusal };
  if (why) return { meaning: { kind: 'inert', why }, partial: true };
  const command = readRepaired(utterance, scene) ?? corrected ?? direct;
  if (command && !hasUnknownName(command)) return { meaning: command.meaning, partial: false };
  const question = (command ? undefined : askForAmount(utterance, scene)) ?? askForName(utterance, scene);
  if (command && !question) return { meaning: command.meaning, partial: true };
  return { meaning: question ?? { kind: 'unread', suggestions: suggestionsFor(utterance, scene) }, partial: !question };
}

/** What one language makes of a text that has no stop word. */
export function understand(utterance: Utterance, scene: Scene): Understanding {
  const direct = readCommand(utterance, scene);

  const rest = afterLeadingWait(utterance, direct);
  if (rest) {
    // In "wait hello" no new command follows, though the body may have one that is also a greeting.
    const isIdle = direct && !hasUnknownName(direct) && idleEnds(rest, 0).includes(rest.tokens.length);
    if (direct?.meaning.kind === 'plan' || isIdle) return { meaning: direct.meaning };
    const { meaning, partial } = readWords(rest, readCommand(rest, scene), scene);
    return { meaning: partial && meaning.kind !== 'doubt' ? STOP : meaning };
  }

  const reply = readYesOrNo(utterance);
  const answer = reply !== 'no' && scene.pending && readAnswer(utterance, scene.pending, scene, reply === 'yes');
  if (answer) return { meaning: answer, answers: true };
  if (reply) return { meaning: reply === 'no' ? withStopSigns(utterance, { kind: reply }) : { kind: reply } };

  const found = readWords(utterance, direct, scene);
  const understood = !found.partial && found.meaning.kind !== 'doubt';
  return understood ? found : { meaning: withStopSigns(utterance, found.meaning), partial: found.partial };
}

/** What one language makes of a text that has a stop word: a command in which the word is not a stop, or nothing. */
export function understandDespiteStop(
  utterance: Utterance,
  scene: Scene,
  findStop: Grammar['findStop'],
): Understanding | undefined {
  const command = readCommand(utterance, scene);
  // "Wait and stop" says stop twice. It is not a plan to wait.
  return command && !afterLeadingWait(utterance, command) && accountsForStops(command, findStop) ? command : undefined;
}
