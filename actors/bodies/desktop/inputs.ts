import { type Chord, formatChord, parseChord } from '../../../guards/desktop/keys.js';
import { type DesktopState, isField } from '../../../guards/desktop/state.js';
import {
  charactersOf,
  DEFAULT_NOTCHES,
  type DesktopStep,
  type Direction,
  inWindow,
} from '../../../guards/desktop/steps.js';
import { locate, type Spot } from '../../../guards/desktop/locate.js';

/** The least that can be sent. Each lets go of all that it presses, so a stop between two leaves no key held. */
export type Input =
  | { kind: 'click'; button: 'left' | 'right'; times: 1 | 2 }
  | { kind: 'character'; character: string }
  | { kind: 'key'; chord: Chord }
  | { kind: 'notch'; direction: Direction };

export const NOTCHES: Readonly<Record<Direction, { x: number; y: number }>> = {
  up: { x: 0, y: -1 },
  down: { x: 0, y: 1 },
  left: { x: -1, y: 0 },
  right: { x: 1, y: 0 },
};

const ENTER: Input = { kind: 'key', chord: { modifiers: [], key: 'Enter' } };

export const LEFT_CLICK: Input = { kind: 'click', button: 'left', times: 1 };

/** Enter or Space on a button does what a click does, which serves where the focus cannot be moved to it. */
export const pressesAButton = ({ element }: Spot, input: Input): boolean =>
  element !== undefined &&
  !isField(element) &&
  input.kind === 'key' &&
  ['Enter', 'Space'].includes(formatChord(input.chord));

export function inputsOf({ action, params }: DesktopStep): Input[] {
  switch (action) {
    case 'click':
      return [{ kind: 'click', button: params.button ?? 'left', times: params.double ? 2 : 1 }];
    case 'type':
      return charactersOf(params.text).map((character) =>
        character === '\n' ? ENTER : { kind: 'character', character },
      );
    case 'press_key': {
      const chord = parseChord(params.key);
      return chord ? [{ kind: 'key', chord }] : [];
    }
    case 'scroll':
      return Array.from({ length: params.notches ?? DEFAULT_NOTCHES }, () => ({
        kind: 'notch',
        direction: params.direction,
      }));
  }
}

/** The inputs that had not left when the step was cut short. */
export function remainder(
  step: DesktopStep,
  before: DesktopState,
  now: DesktopState,
): DesktopStep | 'done' | undefined {
  if (before.inputs === undefined || now.inputs === undefined || now.inputs < before.inputs) return undefined;
  const sent = now.inputs - before.inputs;
  const left = inputsOf(step).length - sent;
  if (left <= 0) return 'done';
  if (step.action === 'click') return step;
  if (step.action === 'scroll') return { ...step, params: { ...step.params, notches: left } };

  // The user may have moved the focus meanwhile, and the rest belongs where the step began.
  const spot = locate(step, before);
  if (typeof spot === 'string') return undefined;
  const pinned = spot.element ? { ...step, target: spot.element.id } : inWindow(step, spot.window.id);
  if (pinned.action === 'press_key') return pinned;
  return { ...pinned, params: { ...pinned.params, text: charactersOf(pinned.params.text).slice(sent).join('') } };
}
