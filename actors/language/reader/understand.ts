import type { Meaning } from '../../../guards/reading.js';
import { markGerunds } from '../en/speech.js';
import type { Lexicon } from '../lexicon.js';
import { isPunctuation, plainText, tokenize } from '../text/tokens.js';
import type { Grammar, Scene } from '../types.js';
import { readAnswer, readYesOrNo } from './answers.js';
import { clauseMatches } from './arrange.js';
import { hasUnknownName, readCommand, type Command } from './command.js';
import { readCorrected } from './corrections.js';
import { Names } from './names.js';
import { readRepaired } from './repairs.js';
import { idleEnds } from './sentence.js';
import { suggestionsFor } from './suggestions.js';
import { Utterance } from './utterance.js';

/** `guessed` marks a meaning that rests on words which this language does not have, so that another may do better. */
export type Understanding = Meaning & { answers?: boolean; guessed?: boolean };

const BUDGET = { base: 400_000, perToken: 2_000 };

export function utteranceOf(raw: string, lexicon: Lexicon, scene: Pick<Scene, 'names' | 'targets'>): Utterance {
  const tokens = tokenize(raw, lexicon.language);
  if (lexicon.language === 'en') markGerunds(tokens, () => lexicon.vocabulary);
  const budget = BUDGET.base + BUDGET.perToken * tokens.length;
  return new Utterance({ raw, lexicon, names: new Names(lexicon, scene), budget }, tokens);
}

/** The tokens that were not read as a known name or as a text. */
function commandWords(command: Command): Utterance {
  const { tokens, context } = command.utterance;
  const data = clauseMatches(command.pieces).flatMap((match) => match.data);
  const known = data.filter((span) => span.type === 'text' || span.references.every(({ how }) => how !== 'unknown'));
  return new Utterance(
    context,
    tokens.filter((_, at) => !known.some(({ from, to }) => at >= from && at < to)),
  );
}

/** Whether the stop words of a command are all data, or the end of its plan, and none is a stop now. */
function accountsForStops(command: Command, findStop: Grammar['findStop']): boolean {
  const { utterance, meaning } = command;
  const { language, words } = utterance.context.lexicon;
  const lacksOnlyAValue =
    meaning.kind === 'doubt' && !hasUnknownName(command) && command.drafts.length === 1 && !command.drafts[0]?.offered;
  if (meaning.kind !== 'plan' && !lacksOnlyAValue) return false;
  const rest = commandWords(command);
  const text = plainText(rest.tokens, language);
  if (findStop(text)?.emergency) return false;
  if (meaning.kind === 'doubt' && findStop(text) && !command.pieces.some(({ job }) => job === 'closing')) return false;
  // A button may be named Cancel, but "cancel, please" is still a stop.
  const said = rest.tokens.slice(idleEnds(rest, 0).at(-1)).filter((token) => !isPunctuation(token));
  if (
    said.length === 0 ||
    (language === 'ja' &&
      words.functionWords.test(plainText(said, language).replace(/(して|しろ)(ください)?$/, 'して')))
  )
    return false;
  // Bare text has no clear end, so a stop after punctuation is not part of it: "type hello. Stop!"
  return clauseMatches(command.pieces).every(({ data }) =>
    data.every((span) => {
      const pause =
        span.type === 'text'
          ? utterance.tokens.findIndex((token, at) => at > span.from && at < span.to && isPunctuation(token))
          : -1;
      return pause < 0 || !findStop(utterance.rawText(pause, span.to));
    }),
  );
}

function forbiddenIn(utterance: Utterance): Meaning | undefined {
  const found = utterance.context.lexicon.forbidden.find(([, pattern]) =>
    utterance.tokens.some((_, at) => utterance.match(pattern, at).some(({ end }) => end > at)),
  );
  return found && { kind: 'refused', critical: true, note: { code: found[0] } };
}

function inertness(utterance: Utterance, scene: Scene): Meaning | undefined {
  const { tokens, context } = utterance;
  const { language, words } = context.lexicon;
  const text = plainText(tokens, language);
  const why = (['quoted', 'hypothetical', 'negated', 'past'] as const).find((each) => words.inert[each].test(text));
  if (why) return { kind: 'inert', why };
  const quotesCommand = tokens.some(({ kind }, at) => {
    if (kind !== 'quote') return false;
    const inside = utteranceOf(utterance.rawText(at, at + 1).slice(1, -1), context.lexicon, scene);
    inside.context.budget = context.budget;
    const kindInside = readCommand(inside, scene)?.meaning.kind;
    context.budget = inside.context.budget;
    return kindInside === 'plan';
  });
  return quotesCommand ? { kind: 'inert', why: 'quoted' } : undefined;
}

/** A forbidden phrase counts even where it sounds negative itself, as "don't check for obstacles" does. */
function forbiddenUnlessInert(utterance: Utterance, inert: Meaning | undefined): Meaning | undefined {
  if (!inert) return forbiddenIn(utterance);
  const { forbidden, words, language } = utterance.context.lexicon;
  if (inert.kind !== 'inert' || inert.why !== 'negated') return undefined;
  const isNegative = (at: number, end: number): boolean =>
    words.inert.negated.test(plainText(utterance.tokens.slice(at, end), language));
  const found = forbidden.find(([, pattern]) =>
    utterance.tokens.some((_, at) => utterance.match(pattern, at).some(({ end }) => isNegative(at, end))),
  );
  return found && { kind: 'refused', critical: true, note: { code: found[0] } };
}

function readWords(utterance: Utterance, direct: Command | undefined, scene: Scene): Understanding {
  if (direct?.meaning.kind === 'plan' || direct?.meaning.kind === 'refused') return direct.meaning;
  const sound = direct !== undefined && !hasUnknownName(direct);
  const corrected = sound ? undefined : readCorrected(utterance, scene);
  if (corrected && !hasUnknownName(corrected)) return corrected.meaning;
  const inert = sound ? undefined : inertness(utterance, scene);
  const refused = forbiddenUnlessInert(sound ? commandWords(direct) : utterance, inert);
  if (refused ?? inert) return refused ?? { ...(inert as Meaning), guessed: true };
  const repaired = readRepaired(utterance, scene);
  const command = repaired?.meaning.kind === 'plan' || !sound ? (repaired ?? corrected ?? direct) : direct;
  if (command) return hasUnknownName(command) ? { ...command.meaning, guessed: true } : command.meaning;
  return { kind: 'unread', suggestions: suggestionsFor(utterance, scene), guessed: true };
}

/** Where a "wait" that opens the utterance ends. "Wait five seconds" is a step like any other, and has none. */
function leadingWait(utterance: Utterance, direct: Command | undefined): number | undefined {
  const starts = [0, ...utterance.shared('opening', 0).map(({ end }) => end)].flatMap((at) => idleEnds(utterance, at));
  const end = Math.max(...starts.flatMap((at) => utterance.shared('wait', at)).map((match) => match.end));
  if (end === -Infinity) return undefined;
  const first = direct?.pieces.find((piece) => piece.job === 'clause');
  const clause = first?.job === 'clause' && first.to > end && first.from < end ? first.match.clauses[0] : undefined;
  const said =
    clause && Object.keys({ ...clause.params, ...clause.unitless, ...clause.names }).length > clause.assumed.length;
  return said && direct && !hasUnknownName(direct) ? undefined : end;
}

/** What one language makes of a text. With a stop word in it, undefined unless the word is no stop. */
export function understand(
  raw: string,
  lexicon: Lexicon,
  scene: Scene,
  findStop?: Grammar['findStop'],
): Understanding | undefined {
  const utterance = utteranceOf(raw, lexicon, scene);
  const direct = readCommand(utterance, scene);
  if (findStop) return direct && accountsForStops(direct, findStop) ? direct.meaning : undefined;

  const waitEnd = leadingWait(utterance, direct);
  if (waitEnd !== undefined) {
    if (direct?.meaning.kind === 'plan') return { kind: 'wait', otherwise: direct.meaning };
    let restFrom = waitEnd;
    for (let more = [waitEnd]; more.length > 0;) {
      restFrom = Math.max(...more);
      more = idleEnds(utterance, restFrom).flatMap((at) => utterance.shared('wait', at).map(({ end }) => end));
    }
    if (idleEnds(utterance, restFrom).includes(utterance.tokens.length))
      return { kind: 'wait', otherwise: { kind: 'stop', emergency: false } };
    const rest = new Utterance(utterance.context, utterance.tokens.slice(restFrom));
    const { guessed: _guessed, ...otherwise } = readWords(rest, readCommand(rest, scene), scene);
    return { kind: 'wait', otherwise };
  }

  const reply = readYesOrNo(utterance);
  if (reply === 'no') return { kind: 'no' };
  const answer = scene.pending && readAnswer(utterance, scene.pending, scene, reply === 'yes');
  if (answer) return { ...answer, answers: true };
  if (reply) return { kind: reply };

  const { guessed, ...meaning } = readWords(utterance, direct, scene);
  const waits = meaning.kind === 'unread' && utterance.tokens.some((_, at) => utterance.shared('wait', at).length > 0);
  return waits ? { kind: 'wait', otherwise: meaning } : guessed ? { ...meaning, guessed } : meaning;
}
