import type { Assessment } from './assessment.js';
import type { Command, Ending, Heard, Vote } from './command.js';
import type { StepOutcome } from './decision.js';
import type { HaltOrder, StepEnd, StepToSend } from './driver-calls.js';
import type { InputSummary } from './intake.js';
import type { Note } from './note.js';
import type { Condition } from './plan.js';
import type { Policy } from './policy.js';
import type { Expected } from './questions.js';
import type { Doubt } from './reading.js';
import type { Resources } from './resources.js';
import type { Tier } from './rule.js';

/** Where an actor stands in the tree: the ids from below the root down to its own. */
export type Path = readonly string[];

/** An event about one command, which its serial number names. */
type About<Type extends string, Details = unknown> = { type: Type; serial: number } & Details;

/** Who asked for something, for the record. */
export interface Origin {
  source: string;
  commandId?: string;
}

/** Who used one of the operator's controls, if they gave a name. */
export interface Signed {
  by?: string;
}

export interface StopOrder extends Origin, HaltOrder, Signed {
  /** The code of the commands that it ends. */
  code: string;
  /** The serial of the last command that came before it. */
  upTo: number;
  /** The operator's stop ends a pause, and bars agents until `resume`. */
  byOperator: boolean;
  /** It repeats a stop that is just being announced, so it is not announced again. */
  isEcho?: boolean;
}

export type Stage = Tier | 'planning';

/** What the `safety` chart is asked: to check a new plan, a step about to be sent, or a plan that goes on after a wait. */
export interface Check {
  serial: number;
  phase: 'plan' | 'recheck' | 'resume';
  plan: Assessment;
  /** The key of the plan's first step. */
  key?: number;
  /** That step was sent, and a pause has cut it short. */
  isCutShort?: boolean;
  /** The requested steps of a part that has just been reached. */
  toPlan?: Assessment['requested'];
}

/** Gives the state that a check began with. It is a function so that no inspector sees the state. */
export type StateReader = () => unknown;

/** What each actor can be sent. The last five are services: plain objects that do what a pure chart cannot. */
export interface EventsTo {
  engine: { type: 'START'; command: Command; holds?: Resources } | { type: 'DISMISS'; name: string };
  intake: { type: 'INPUT'; input: InputSummary };
  gate:
    | { type: 'CONNECTED'; failed?: boolean }
    | { type: 'ADMIT'; command: Command }
    | { type: 'END'; serials: readonly number[]; ending: Ending }
    | ({ type: 'STOP' } & StopOrder)
    | { type: 'FAULT'; why: Note; made?: number }
    | ({ type: 'PAUSE'; byWords: boolean; isUnclear?: boolean; made?: number; commandId?: string } & Signed)
    | { type: 'USER_INPUT' }
    | { type: 'INTERRUPT'; serials: readonly number[] }
    | { type: 'ABANDON'; path: Path }
    | ({ type: 'RESUME' } & Signed)
    | { type: 'CARRY_ON'; commandId: string }
    | ({ type: 'RESET'; upTo?: number } & Signed)
    | { type: 'BUTTON_DOWN' }
    | { type: 'BUTTON_UP' }
    | About<'REQUEST_PERMIT', { path: Path; uses: Resources; urgent: boolean }>
    | About<'SEND_STEP', { path: Path; toSend: StepToSend }>
    | { type: 'STEP_SETTLED'; call: number; end: StepEnd }
    | { type: 'STEP_WITHHELD'; call: number }
    | { type: 'HALTED'; call: number }
    | { type: 'HALT_FAILED'; call: number; why: Note };
  control:
    | { type: 'SUBMITTED'; command: Command }
    | { type: 'ENDED'; serials: readonly number[]; failed: boolean }
    | About<'CLAIM', { uses: Resources }>
    | About<'YIELD', { givesWay: boolean }>
    | About<'STEP_ASIDE'>
    | { type: 'CONNECTED' }
    | { type: 'HELD' }
    | { type: 'RELEASED' }
    | { type: 'OPERATOR_STOPPED' }
    | { type: 'TAKEN_OVER' }
    | { type: 'RESUMED' };
  command:
    | { type: 'UNDERSTOOD'; plan: Assessment }
    | { type: 'CONSULTING' }
    | { type: 'CLARIFYING'; expected: Expected; round: number }
    | { type: 'CHECKED'; plan: Assessment }
    | { type: 'GRANTED'; holds: Resources }
    | { type: 'APPROVED' }
    | { type: 'DISPLACE' }
    | { type: 'UNANSWERED'; ending: Ending }
    | { type: 'FINISHED'; ending: Ending; agreed: Assessment };
  interpretation:
    | { type: 'READING'; heard: Heard; plan?: Assessment; modelMayTry?: boolean }
    | { type: 'REVIEWED'; accepted: boolean; revisions: number; failure?: string }
    | { type: 'ANSWERED'; round: number; answer: 'yes' | 'no' | 'detail'; vote: Vote }
    | { type: 'DISPLACE' };
  review: { type: 'DRAFTED'; round: number; issues: number } | { type: 'DRAFT_FAILED'; round: number; failure: string };
  safety: { type: 'FINDINGS'; plan: Assessment; look: StateReader };
  confirmation: Extract<EventsTo['interpretation'], { type: 'ANSWERED' | 'DISPLACE' }>;
  sequence:
    | { type: 'PERMITTED' }
    | { type: 'DENIED' }
    | { type: 'SUSPENDED' }
    | { type: 'INTERRUPTED' }
    | { type: 'STEP_DONE' }
    | { type: 'CONDITION'; id: number; holds: boolean | undefined }
    | { type: 'NOT_SENT'; ending: Ending }
    | { type: 'STEP_FAILED'; ending: Ending }
    | Extract<EventsTo['command'], { type: 'CHECKED' | 'APPROVED' | 'UNANSWERED' | 'DISPLACE' | 'FINISHED' }>;

  driver:
    | About<'PERFORM', { call: number; toSend: StepToSend }>
    | ({ type: 'HALT'; call: number; aborts: readonly number[] } & HaltOrder);
  reader: About<'READ'> | About<'READ_ANSWER'> | About<'READ_DRAFT', { accepted: boolean; failure?: string }>;
  rules:
    | { type: 'CHECK'; stage: Stage; check: Check; look?: StateReader }
    | About<'TEST' | 'WATCH', { id: number; condition: Condition }>;
  model: About<'DRAFT', { round: number }> | About<'ABORT'>;
  reporter:
    | About<'RECEIVED'>
    | About<'ACKNOWLEDGED', { code: 'stopped' | 'paused' | 'paused_unclear' | 'carrying_on' | 'adjusted' }>
    | About<'QUERIED'>
    | About<'TAUGHT', { refusal?: Note }>
    | About<'REFUSED'>
    | About<'TURNED_AWAY', { why: Note }>
    | About<'REPEATED'>
    | About<'ANSWERED', { counts: boolean }>
    | About<'DRAFTED', { draft?: unknown; failure?: string }>
    | About<'DECIDED', { plan: Assessment }>
    | About<'ASKED', { path: Path; round: number; expected: Expected; plan: Assessment; doubt?: Doubt }>
    | About<'ROUND_CUT', { path: Path; parts: readonly number[] }>
    | About<'SCHEDULED', { delayMs?: number }>
    | About<'REPLANNED', { from: number; plan: Assessment }>
    | About<'PROGRESSED', { key: number; fraction: number }>
    | About<'STEP_ENDED', { key: number; status: StepOutcome['status']; result?: unknown }>
    | { type: 'ENDED'; serials: readonly number[]; ending: Ending }
    | ({ type: 'STOPPED' } & StopOrder)
    | { type: 'FAULTED'; why: Note }
    | ({ type: 'PAUSED'; reason: 'pause' | 'user_input'; isUnclear?: boolean; commandId?: string } & Signed)
    | ({ type: 'RESUMED'; reason: 'resume' | 'quiet' | 'carry_on'; commandId?: string } & Signed)
    | ({ type: 'RESET' } & Signed);
}

export const SERVICES = ['driver', 'reader', 'rules', 'model', 'reporter'] as const;
export type Service = (typeof SERVICES)[number];

/** There is one of each of these, and its name is its address. */
type Single = 'engine' | 'intake' | 'gate' | 'control' | Service;
type OfCommand = Exclude<keyof EventsTo, Single>;

/** An event with its address: a name, the sender's parent, or the path of one of a command's actors. */
export type Addressed =
  | { [To in Single]: { to: To } & EventsTo[To] }[Single]
  | ({ to: 'parent' | Path } & EventsTo[OfCommand]);

/** All that a chart has of the world outside it. Everything else reaches it in events. */
export interface Environment {
  policy: Policy;
  send(event: Addressed, sender: unknown): void;
}

type ActionArgs<Context, Event> = { context: Context; event: Event; self: unknown };

/** The one action by which a chart talks to any other actor. The events are delivered after the transition. */
export function send<Context extends { env: Environment }, Event, Params>(
  write: (args: ActionArgs<Context, Event>, params: Params) => Addressed | Addressed[],
): (args: ActionArgs<Context, Event>, params: Params) => void {
  return (args, params) => {
    const events = write(args, params);
    for (const event of Array.isArray(events) ? events : [events]) args.context.env.send(event, args.self);
  };
}
