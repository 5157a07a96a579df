import {
  type Bounds,
  centreOf,
  contains,
  type DesktopElement,
  type DesktopState,
  type DesktopWindow,
  type Point,
} from './state.js';
import { type DesktopStep, usesKeyboard } from './steps.js';

/** What a step would touch. */
export interface Spot {
  window: DesktopWindow;
  /** The target, what is under the point, or what has the focus. Absent when that is not known. */
  element?: DesktopElement;
  point?: Point;
}

/** The code of the reason why a step has no spot. */
type Lost = 'no_window' | 'which_window' | 'window_gone' | 'element_gone' | 'element_elsewhere';

export function pointOf(step: DesktopStep): Point | undefined {
  if (step.action !== 'click' && step.action !== 'scroll') return undefined;
  const { x, y } = step.params;
  return x === undefined || y === undefined ? undefined : { x, y };
}

const area = (bounds?: Bounds): number => (bounds ? bounds.width * bounds.height : 0);

/** All that a click there could reach, the innermost first. */
export const elementsAt = (window: DesktopWindow, point: Point): DesktopElement[] =>
  window.elements
    .filter(({ bounds }) => bounds && contains(bounds, point))
    .sort((one, other) => area(one.bounds) - area(other.bounds));

function windowOf({ target, params }: DesktopStep, state: DesktopState): DesktopWindow | Lost {
  const holders = state.windows.filter(({ elements }) => elements.some(({ id }) => id === target));
  if (params.window !== undefined) {
    const named = state.windows.find(({ id }) => id === params.window);
    if (!named) return 'window_gone';
    if (target === undefined || !named.connected || holders.includes(named)) return named;
    return holders.length > 0 ? 'element_elsewhere' : 'element_gone';
  }
  const connected = (target === undefined ? state.windows : holders).filter((window) => window.connected);
  if (connected.length > 1) return connected.find(({ id }) => id === state.active) ?? 'which_window';
  return connected[0] ?? holders[0] ?? (target === undefined ? 'no_window' : 'element_gone');
}

export function locate(step: DesktopStep, state: DesktopState): Spot | Lost {
  const window = windowOf(step, state);
  if (typeof window === 'string') return window;
  const point = pointOf(step);
  if (point) return { window, point, element: elementsAt(window, point)[0] };
  const wanted = step.target ?? (usesKeyboard(step) ? window.focused : undefined);
  return { window, element: window.elements.find(({ id }) => id === wanted) };
}

/** Where a pointer would go, in the window's own pixels. */
export function pointerAt({ window, element, point }: Spot): Point | undefined {
  const bounds = element ? element.bounds : window.bounds && { ...window.bounds, x: 0, y: 0 };
  return point ?? (bounds && centreOf(bounds));
}
