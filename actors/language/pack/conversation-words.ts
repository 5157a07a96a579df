/** What any body can be asked. A body answers the first four by defining a query of that name, and the engine the rest. */
export const TOPICS = [
  'where',
  'battery',
  'see',
  'carry',
  'help',
  'doing',
  'left',
  'whyStopped',
  'whyRefused',
  'remembered',
] as const;
type Topic = (typeof TOPICS)[number];

/** Words that mean something only after the body has acted. `overshot` comes first: "back a little" is not all the way back. */
export const FOLLOW_UPS = ['overshot', 'more', 'undo', 'back'] as const;
export type FollowUp = (typeof FOLLOW_UPS)[number];

/** The templates on either side of a name. */
export type Frame = readonly [before: string, after: string];

/** What people say to a body, other than new commands. Each template must match a whole utterance. */
export interface ConversationWords {
  parts: Readonly<Record<string, string>>;
  /** May stand before or after a question: "tell me", "by the way". */
  asking: string;
  topics: Readonly<Record<Topic, string>>;
  followUps: Readonly<Record<FollowUp, string>>;
  /** Takes back a request that is being asked about. */
  withdrawal: string;
  /** Asks to go on, and does not say with what. */
  resumption: string;
  /** Counts anywhere in an utterance that is otherwise harmless. */
  praise: string;
  lessons: {
    place: readonly Frame[];
    /** "Remember this place", with no name for it. */
    unnamed: string;
    lastPlan: readonly Frame[];
    /** With `{#_loose}`, the words have other uses, and count only for a name that is known. */
    forget: readonly Frame[];
    /** The request follows. Where the second template matches no words, the name may end anywhere. */
    routine: readonly Frame[];
  };
  /** Clauses that may stand in a longer command. */
  clauses: { routine: Frame; place: Frame; back: string };
  /** Signs that a way back is not meant to be gone to its end. It is tested on folded text. */
  partWay: RegExp;
}
