import * as z from 'zod';
import type { Description } from '../../actors/engine/describe.js';
import type { Status } from '../../actors/engine/status.js';
import type { Decision, Outcome, StepOutcome } from '../../guards/decision.js';
import { pointSchema, type Pose } from '../../guards/geometry/pose.js';
import { languageSchema, type Language } from '../../guards/language.js';
import type { Tier } from '../../guards/rule.js';
import type { Shape } from '../charts/picture.js';
import type { MapPicture } from '../maps/picture.js';
import { CONTROLS, type Control } from './controls.js';

/** What a page is looking at, so that it is sent no more than that. */
const viewSchema = z.object({
  language: languageSchema,
  /** The number of the entry whose plan it shows. */
  entry: z.int().optional(),
  hasCharts: z.boolean(),
});
export type View = z.infer<typeof viewSchema>;

/** The language to reply in, where the input does not show one. */
const language = languageSchema.optional();

const engineOrders = [
  z.object({ type: z.literal('control'), control: z.enum(CONTROLS) }),
  z.object({ type: z.literal('submit'), text: z.string(), language }),
  z.object({ type: z.literal('propose'), point: pointSchema, language }),
  z.object({ type: z.literal('answer'), questionId: z.string(), answer: z.union([z.boolean(), z.string()]) }),
] as const;
export type EngineOrder = z.infer<(typeof engineOrders)[number]>;

const orderSchema = z.discriminatedUnion('type', [
  ...engineOrders,
  z.object({ type: z.literal('switch'), body: z.string() }),
  z.object({ type: z.literal('restart') }),
  z.object({ type: z.literal('beat') }),
  z.object({ type: z.literal('view'), view: viewSchema }),
  z.object({ type: z.literal('extension'), name: z.string(), data: z.unknown() }),
]);
/** What a page may ask for. */
export type Order = z.infer<typeof orderSchema>;

const envelopeSchema = z.object({
  /** The server gives it back as `received`. */
  number: z.int().optional(),
  /** The `stamp` of the last update that the page had seen. It shows how old the order may be. */
  seen: z.number().optional(),
  /** The body that the page was showing, which is the one that the order is for. */
  shown: z.string().optional(),
});
export const messageSchema = z.intersection(orderSchema, envelopeSchema);
export type Message = z.infer<typeof messageSchema>;

/** One microstep of one actor. */
export interface Moment {
  /** The ids from the root down to the actor's own. */
  actor: string[];
  /** The name of its chart, or of the service that it is. */
  name: string;
  /** The event that arrived, and the name of its sender. The further microsteps that it sets off have none. */
  cause?: { type: string; from?: string };
  transitions: string[];
  /** The ids of the active states. */
  before: string[];
  after: string[];
}

export interface LiveActor extends Pick<Moment, 'actor' | 'name'> {
  states: string[];
}

/** A line of the conversation: a command, or something that happened to the engine. */
export interface Entry {
  number: number;
  source: string;
  command?: CommandRecord;
  remark?: Remark;
}

export interface Remark {
  kind:
    | 'stop'
    | 'emergencyStop'
    | 'paused'
    | 'yielding'
    | 'resumed'
    | 'agentsAdmitted'
    | 'takenOver'
    | 'reset'
    | 'fault';
  /** Words of the engine's or the host's. */
  detail?: string;
}

export interface CommandRecord {
  /** Unique for its source. */
  id: string;
  /** What was said, or a proposal in the words of each language. */
  text: string | Record<Language, string>;
  /** It held a secret or was too long, and was not kept whole. */
  isRedacted?: boolean;
  decision?: Decision;
  /** The tiers that looked at it. Unknown without a trace. */
  checked?: Tier[];
  /** Each question that it asked, with the answers that it got. */
  exchanges: { id: string; prompt: string; answers: { by: string; answer: boolean | string }[] }[];
  /** By their place in the decision. */
  steps: Record<number, { status: StepOutcome['status'] | 'running'; fraction: number }>;
  /** Which of its plan's parts have sent a step, and which are sending one now. Unknown without a trace. */
  parts?: { reached: number[]; running: number[] };
  /** Where the plan leads, for a body that has a pose. It goes when the command ends. */
  route?: Pose[];
  ending?: Pick<Outcome, 'status' | 'code' | 'reply'>;
  difference?: { recorded: string; replayed: string };
}

/** A node of a plan's tree, in words. */
export interface PlanLine {
  kind: 'step' | 'repeat' | 'until' | 'if' | 'else' | 'together' | 'branch';
  /** The step, or the condition. */
  words?: string;
  rounds?: number;
  /** The numbers of the parts that it becomes when each round is written out, in order. */
  parts: number[];
  /** For a loop: how many of those each round has. */
  partsPerRound?: number;
  children: PlanLine[];
}

/** Why an order did nothing. The page has the words for each code. */
export interface Notice {
  code:
    | 'watchOnly'
    | 'notOffered'
    | 'late'
    | 'overtaken'
    | 'questionGone'
    | 'stillHeld'
    | 'nothingPaused'
    | 'nothingLatched'
    | 'resetFirst'
    | 'wouldNotAsk'
    | 'failed';
  detail?: string;
}

/** What stays the same for as long as a page shows one engine. */
export interface Setup {
  /** What the switch calls it. */
  name: string;
  body: Pick<Description, 'name' | 'examples'>;
  /** What this engine can be told, besides commands. */
  offers: (Control | 'answer' | 'restart')[];
  simulated: boolean;
  watchOnly: boolean;
  traced: boolean;
  map?: MapPicture;
}

/** What is sent whole each time that it changes. */
export interface Facts {
  status: Status;
  /** What the switch offers. */
  bodies: readonly string[];
  routines: string[];
  /** What things are called in the page's language, by id. */
  names: Record<string, string>;
  /** When each waiting command will be dropped, by the number of its entry. */
  dropsAt: Record<number, number>;
  /** The plan of each open question that is in another language than the page, by the question's id. */
  translations: Record<string, string>;
  /** The viewed entry's plan in words. `tree` is empty unless it branches or loops. */
  plan: { entry?: number; steps: string[]; tree: PlanLine[] };
  /** Empty while the charts are not in view. */
  actors: LiveActor[];
  /** The engine has been closed, and nothing more will happen. */
  isClosed: boolean;
}

/** What has changed since a page was last told. */
export interface News extends Partial<Facts> {
  /** With this, a page starts afresh. */
  setup?: Setup;
  /** The entries that have changed, and the numbers of all that are still kept. */
  conversation?: { changed: Entry[]; kept: number[] };
  /** The viewed entry's moments, from the one at `from`. */
  path?: { entry?: number; from: number; moments: Moment[] };
  charts?: { name: string; picture: Shape }[];
  trail?: Pose[];
  notice?: Notice;
  /** The `number` of an order that has arrived. */
  received?: number;
  extension?: { name: string; data: unknown };
  /** The page must answer, to show that someone could still stop the body from it. */
  beat?: true;
}

/** What the server sends. */
export interface Update extends News {
  /** On the engine's clock. */
  now: number;
  /** On the server's monotonic clock. */
  stamp: number;
}
