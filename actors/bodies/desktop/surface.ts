import type { Spot } from '../../../guards/desktop/locate.js';
import type { DesktopWindow } from '../../../guards/desktop/state.js';
import type { Input } from './inputs.js';

/** Where input is to go, and whether through the user's own mouse and keyboard. */
export interface Aim extends Spot {
  physical: boolean;
}

export interface FocusRequest {
  /** The caret goes after the field's text. */
  atEnd: boolean;
  signal: AbortSignal;
}

/** Sends an input at once. Resolves to whether the application is known to take such input. */
export type Send = () => Promise<boolean>;

/** What differs from one desktop to the next. The checks and the typing loop above it are the same for all. */
export interface Surface {
  /** As last seen. */
  windows(): DesktopWindow[];
  look(): Promise<void>;
  /** Gives the keyboard to the window and its element. */
  focus(aim: Aim, request: FocusRequest): Promise<void>;
  /** Does all that takes time before an input. Throws a `StepFailedError` if it would now land anywhere else. */
  prepare(aim: Aim, input: Input): Promise<Send>;
}
