import type { Interjection, Meaning, Reading } from '../../../guards/reading.js';
import type { Scene, Talk } from '../../language/types.js';
import type { BodyContext, Conversation } from '../body-context.js';
import { CommandReader, holdsAsText, withLastTree } from './command-reader.js';
import { followUpFor, refused } from './follow-ups.js';
import { LessonChecker } from './lessons.js';

/** One text, and all that it is read against. `plain` is what the grammar alone made of it. */
interface Turn {
  context: BodyContext;
  conversation: Conversation;
  scene: Scene;
  text: string;
  plain: Reading;
}

type Of<Kind> = Extract<Talk, { kind: Kind }>;
type Said = Meaning & { whileMoving?: Interjection };

const NOTHING_BEFORE: Meaning = {
  kind: 'doubt',
  question: { code: 'nothing_before' },
  steps: [],
  options: [],
  suggestions: [],
};

const isEmergency = (reading: Reading): boolean => reading.kind === 'stop' && reading.emergency;

/** "Help" and "what are you doing!" still halt a moving body. "Why did you stop?" and a body's own questions do not. */
function asQuery({ context, plain, text }: Turn, { query, inOwnWords }: Of<'query'>): Said | undefined {
  const isDeclared = Object.hasOwn(context.body.queries ?? {}, query.name);
  const asksWhy = query.name === 'whyStopped' || query.name === 'whyRefused';
  const isCommand = plain.kind === 'plan' && (plain.answers ? !holdsAsText(plain, text) : !isDeclared);
  if (isCommand || (isEmergency(plain) && !asksWhy)) return undefined;
  const isExclaimed = /[!！][?？]?\s*$/.test(text);
  const halts = isExclaimed || (plain.whileMoving === 'stop' && !inOwnWords && !asksWhy);
  return { ...query, whileMoving: halts ? 'stop' : 'harmless' };
}

function asLesson({ context, conversation, scene, plain }: Turn, { lesson }: Of<'lesson'>): Said | undefined {
  const checker = new LessonChecker(context, conversation, scene);
  const isUnknown = lesson.kind === 'forget' && !checker.isKnown(lesson.name);
  if (isEmergency(plain) || (plain.kind === 'refused' && plain.critical)) return undefined;
  if (isUnknown && (lesson.isLoose || plain.kind !== 'unread')) return undefined;
  const halts = plain.kind === 'stop' || plain.whileMoving === 'stop' || plain.whileMoving === 'pause';
  return { ...checker.check(lesson), ...(halts && { whileMoving: plain.whileMoving ?? 'stop' }) };
}

/** To a body that is still moving these are no request for a second plan: "too far" stops it, and "a bit more" does nothing. */
function asFollowUp({ context, conversation, plain }: Turn, { followUp }: Of<'followUp'>): Said | undefined {
  if (plain.answers || isEmergency(plain)) return undefined;
  const meaning = followUpFor(context, conversation.source, followUp);
  const whileMoving = followUp === 'more' ? (plain.whileMoving ?? 'harmless') : 'stop';
  if (meaning) return { ...meaning, whileMoving };
  return { ...(plain.kind === 'doubt' || plain.kind === 'stop' ? plain : NOTHING_BEFORE), whileMoving };
}

/** With nothing under way, "continue" may still be a yes, or the name of a button. */
function asResumption({ conversation, plain }: Turn): Said | undefined {
  const isAnswer = plain.answers || (plain.kind === 'yes' && conversation.isAsked);
  const offered = plain.kind === 'doubt' ? plain.suggestions.flat() : [];
  if (conversation.isUnderWay || isAnswer || offered.some(({ target }) => target !== undefined)) return undefined;
  return { ...refused('nothing_to_resume'), whileMoving: 'carryOn' };
}

function asTalk(turn: Turn, talk: Talk): Said | undefined {
  const { conversation, plain } = turn;
  switch (talk.kind) {
    case 'query':
      return asQuery(turn, talk);
    case 'lesson':
      return asLesson(turn, talk);
    case 'followUp':
      return asFollowUp(turn, talk);
    case 'pace':
      // At rest, "walk slowly" is a command.
      if (plain.answers || (!conversation.isUnderWay && (plain.kind === 'plan' || plain.kind === 'doubt')))
        return undefined;
      return { kind: 'adjustment', pace: talk.pace, whileMoving: 'harmless' };
    case 'withdrawal':
      return conversation.isAsked && !conversation.isUnderWay ? { kind: 'no', whileMoving: 'stop' } : undefined;
    case 'resumption':
      return asResumption(turn);
    case 'praise':
      return undefined;
  }
}

/** Thanks and praise get a polite reply, unless they turn out to be a routine's name. */
function asCourtesy(reading: Reading, talk: Talk | undefined): Reading {
  const isThanks = reading.kind === 'inert' && reading.why === 'thanks';
  const isIdle = reading.kind === 'unread' || (reading.kind === 'inert' && reading.why === 'past');
  if (!isThanks && !(isIdle && talk?.kind === 'praise')) return reading;
  const { language } = isThanks ? reading : (talk ?? reading);
  return { kind: 'query', name: isThanks ? 'thanked' : 'praised', params: {}, language, whileMoving: 'harmless' };
}

/** Reads a text in the light of what has been said, done and taught. It changes nothing. */
export function readInConversation(
  context: BodyContext,
  text: string,
  conversation: Conversation,
  given: Scene,
): Reading {
  const { grammar, body } = context;
  const scene = withLastTree(given, conversation);
  const commands = new CommandReader(context, conversation, scene);
  const plain = grammar.read(text, commands.plainScene);
  // No more reading is done before a moving body is halted for a stop word.
  if (plain.kind === 'stop' && conversation.isUnderWay) return plain;
  const talk = grammar.conversation(body.queries).talkIn(text, scene, plain);
  const said = talk && asTalk({ context, conversation, scene, text, plain }, talk);
  if (said) return { ...said, language: talk.language };
  const reading = commands.read(text, plain);
  return conversation.isUnderWay ? reading : asCourtesy(reading, talk);
}
