import type { Spot } from '../../../guards/desktop/locate.js';
import type { DesktopWindow } from '../../../guards/desktop/state.js';
import type { Input } from './inputs.js';

/** Where input is to go, and whether through the user's own mouse and keyboard. */
export interface Aim extends Spot {
  physical: boolean;
}

/** What differs from one desktop to the next. The checks and the typing loop above it are the same for all. */
export interface Surface {
  /** As last seen. */
  windows(): DesktopWindow[];
  look(): Promise<void>;
  /** Gives the keyboard to the window and its element. With `atEnd`, the caret goes after the field's text. */
  focus(aim: Aim, options: { atEnd: boolean }): Promise<void>;
  /** Throws a `StepFailedError` if the input would now land anywhere else. */
  check(aim: Aim, input: Input): Promise<void>;
  /** The input leaves before this returns. It resolves to whether the application is known to take such input. */
  send(aim: Aim, input: Input): Promise<boolean>;
}
