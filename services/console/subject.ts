import type { Body } from '../../actors/body/define.js';
import type { Engine } from '../../actors/engine/engine.js';
import type { PerLanguage } from '../../guards/language.js';
import type { ChartTrace } from '../inspect/trace.js';
import type { CommandRecord } from './protocol.js';

/**
 * All that the console asks of an engine, so that something else can stand in for one: a replay, or a remote body.
 * `status` and `describe` answer at once, from a copy if need be. The page disables what has no method here.
 */
export type EngineView = Pick<
  Engine,
  'status' | 'describe' | 'events$' | 'submit' | 'decide' | 'stop' | 'emergencyStop'
> &
  Partial<Pick<Engine, 'answer' | 'pause' | 'resume' | 'takeOver' | 'reset'>>;

/** An engine, and what else a console needs to know in order to show it. */
export interface Subject {
  engine: EngineView;
  /** What the switch between bodies calls it. By default, the body's name. */
  name?: string;
  trace?: ChartTrace;
  body?: Body;
  /** Offered before the body's own. */
  examples?: PerLanguage<string[]>;
  /** The engine's clock, if it has one of its own. Countdowns run on it. */
  now?(): number;
  /** It has an operator elsewhere, so losing the last page that shows it stops nothing. */
  runsUnattended?: boolean;
  /** For a replay: how a command came out otherwise than on record. */
  differenceOf?(source: string, commandId: string): CommandRecord['difference'];
  /** Called when the console has put another in its place. */
  close?(): Promise<void>;
}

/** The bodies that a page may switch between. Each is opened once, and then keeps its state. */
export interface BodyChoice {
  /** It is asked again and again, so the list may change. */
  names(): readonly string[];
  open(name: string): Promise<Subject>;
  /** They are simulators, and a page may have one opened afresh. */
  canRestart?: boolean;
}
