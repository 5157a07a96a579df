import { type DesktopState, desktopStateSchema } from '../../../guards/desktop/state.js';
import type { DesktopStep } from '../../../guards/desktop/steps.js';
import { type Driver, type DriverReport, StepFailedError } from '../../body/driver.js';
import type { Clock } from '../../clock.js';
import { readChanges } from '../shared/options.js';
import { afterInput } from './effects.js';
import { Hands } from './hands.js';
import type { Surface } from './surface.js';

const changesSchema = desktopStateSchema.partial().strict();

export const readDesktopChanges = (changes: unknown): Partial<DesktopState> =>
  readChanges(changesSchema, changes, 'desktop');

/** A desktop of plain windows. Raising `userInputs` through `setState` plays the user's part. */
export function simulatedDesktop(start: DesktopState, clock: Clock): Driver<DesktopState, DesktopStep> {
  let windows = start.windows;
  let report: DriverReport | undefined;

  const surface: Surface = {
    windows: () => windows,
    look: async () => {},
    focus: async () => {},
    async prepare(aim, input) {
      const window = windows.find(({ id }) => id === aim.window.id);
      if (!window) throw new StepFailedError('window_gone');
      if (!window.connected) throw new StepFailedError('window_not_connected');
      return async () => {
        windows = windows.map((other) => (other === window ? afterInput({ ...aim, window }, input) : other));
        return true;
      };
    },
  };
  const hands = new Hands(surface, clock);

  function setState(changes: Readonly<Record<string, unknown>>): void {
    const { windows: given = windows, ...counts } = readDesktopChanges(changes);
    const touched = (counts.userInputs ?? 0) > hands.userInputs;
    windows = given;
    Object.assign(hands, counts);
    if (touched) report?.userInput();
    report?.changed();
  }
  setState(start);

  return {
    state: () => hands.state(),
    perform: (step, context) => hands.perform(step, context),
    halt: () => hands.halt(),
    connect: (given) => void (report = given),
    setState,
  };
}
