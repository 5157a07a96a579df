import type * as z from 'zod';
import type { Work } from '../../guards/interruptible.js';
import type { Language, PerLanguage } from '../../guards/language.js';
import type { Doubt, Pace, Query, Reading } from '../../guards/reading.js';
import type { CuedStep, Step } from '../../guards/step.js';
import type { Phrases, ShapeDefinition, Target, Words } from '../body/definition.js';
import type { FollowUp } from './pack/conversation-words.js';

/** What a grammar is compiled from. */
export interface Vocabulary {
  actions: Readonly<Record<string, { params?: z.ZodType; say?: Phrases; target?: 'required' | 'optional' }>>;
  conditions?: Vocabulary['actions'];
  shapes?: Readonly<Record<string, ShapeDefinition>>;
  words?: PerLanguage<Words>;
}

/** All that an utterance is read against, besides the words. */
export interface Scene {
  /** The conversation's, for text that shows no language of its own. */
  language: Language;
  /** What this engine's body answers to. */
  names: readonly string[];
  /** What can be named now. Call it only when a name has to be looked up. */
  targets(): readonly Target[];
  narrow?(candidates: readonly Target[], step: CuedStep): readonly Target[];
  /** How alike two names must be, from 0 to 1, for one to be offered for the other. 0.6 by default. */
  similarFrom?: number;
  /** What "it" means. */
  lastTarget?: string;
  /** What "again" means. */
  lastPlan?: readonly CuedStep[];
  /** The speaker's open question, which the utterance may answer. */
  pending?: Doubt;
}

/** Gives the words for a value. A slot that names a target has the type `@` or `@kind`. */
export type SlotFiller = (slot: { param: string; type?: string }, value: unknown) => string;

/** A command made from a template, and the step that the template says it means. */
export interface Sample {
  text: string;
  step: Step;
}

export type QueryWords = Readonly<Record<string, { params?: z.ZodType; say?: Phrases }>>;

/** A lesson as it was said. Where no word marks the end of a routine's name, there are several guesses at it. */
export type SaidLesson =
  | { kind: 'place' | 'lastPlan' | 'forget'; name: string; isLoose: boolean }
  | { kind: 'routine'; guesses: readonly { name: string; request: string }[] };

/** Words that are not a new command. What they come to depends on the conversation so far, which the engine knows. */
export type Talk = { language: Language } & (
  | { kind: 'query'; query: Query; inOwnWords: boolean }
  | { kind: 'lesson'; lesson: SaidLesson }
  | { kind: 'followUp'; followUp: FollowUp }
  | { kind: 'pace'; pace: Pace }
  | { kind: 'withdrawal' | 'resumption' | 'praise' }
);

/** A routine, a taught place or the way back. In a reading it is a step with this `action`, which no body has. */
export interface Reference {
  kind: 'routine' | 'place' | 'back';
  name: string;
  action: string;
}

export interface ConversationReader {
  /** `asCommand` is what `read` made of the same text. */
  talkIn(text: string, scene: Scene, asCommand: Reading): Talk | undefined;
  mentionsWayBack(text: string, scene: Scene): boolean;
  /** The stretches of a text between its connectors and marks of punctuation. */
  clausesIn(text: string, scene: Scene): string[];
  /** Reads a command in which these may stand as clauses. */
  readWith(references: readonly Reference[], text: string, scene: Scene): Reading;
}

/** A body's words, compiled. Everything here is pure and synchronous. */
export interface Grammar {
  read(text: string, scene: Scene): Reading;
  /**
   * Compiles, a little at a time, the languages that a text could be in, or all of them. `read` works without it, but
   * then the first text in each language pays for all of that at once. `findStop` never needs it.
   */
  prepare(text?: string): Work<void>;
  /** The reader of queries, lessons and follow-ups, for a body with these queries. Throws for a malformed template. */
  conversation(queries?: QueryWords): ConversationReader;
  /** Any stop word at all, for text that is too long to read or that broke the reader. One pass, and never throws. */
  findStop(text: string): { emergency: boolean } | undefined;
  /** The language that a text seems to be in, by its script alone. */
  languageOf(text: string, otherwise: Language): Language;
  /** Steps in words that `read` understands. An action with no fitting template is given by its name and parameters. */
  say(steps: readonly Step[], language: Language, scene: Pick<Scene, 'targets'>): string;
  /** A step in the words of the first template that fits, if any does, with the parameters that those words express. */
  command(step: Step, language: Language, filler: SlotFiller): { text: string; said: string[] } | undefined;
  /** The same for the body's conditions, each as if it were an action. */
  conditions: Pick<Grammar, 'command' | 'targetUse' | 'samples'>;
  /** A parameter's value with its unit: exact, and as a person would put it. */
  amount(param: string, value: number, language: Language): string;
  /** The target's name, or whichever of its aliases suits the language better. */
  nameOf(target: Target, language: Language): string;
  /** A few commands that `read` understands, for someone who was not understood; or, given an action, for that one. */
  examples(language: Language, scene: Pick<Scene, 'targets'>, action?: string): string[];
  /** The plainest step of each action that can be said with no target, for telling what the body can do. */
  abilities(language: Language): Step[];
  /** Up to `count` commands for each action, made by walking its templates, with the step that each is meant to give. */
  samples: (language: Language, scene: Pick<Scene, 'targets'>, options: { seed: number; count: number }) => Sample[];
  /** Whether the action's steps name a target, as it declares or as its templates show. */
  targetUse(action: string): 'required' | 'optional' | 'none';
}
