import type { Status } from '../../../actors/engine/status.js';
import type { Question } from '../../../guards/decision.js';

/** The name of the extension and of the page's module. */
export const FLEET = 'fleet';
/** What the console calls the view of all bodies. No body can have this name. */
export const OVERVIEW = '_all';

export interface BodySummary {
  name: string;
  body?: string;
  online: boolean;
  status?: Pick<Status, 'control' | 'latched' | 'agentsBarred'>;
  /** Whose command it is carrying out. */
  worksFor?: string;
  fault?: string;
  waiting: number;
}

export interface OpenQuestion extends Pick<Question, 'id' | 'kind' | 'prompt' | 'options' | 'source' | 'approvedBy'> {
  /** The body's. */
  name: string;
  decision: Pick<Question['decision'], 'risk' | 'language'>;
  secondsLeft: number;
}

/** What became of the latest stop, or of the latest other order if it failed. */
export type Report =
  | { kind: 'stop'; stopped: string[]; unconfirmed: string[]; isOver: boolean; notStored?: boolean }
  | { kind: 'failed'; names: string[] }
  | { kind: 'late' };

/** It is sent whole, twice a second and whenever the report changes. */
export interface FleetView {
  bodies: BodySummary[];
  questions: OpenQuestion[];
  report?: Report;
}

export type FleetOrder =
  | { type: 'stopAll'; emergency: boolean }
  | { type: 'resetAll' | 'resumeAll' }
  | { type: 'answer'; name: string; questionId: string; answer: boolean | string };
