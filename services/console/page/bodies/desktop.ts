import type { Bounds, DesktopElement, DesktopState, DesktopWindow } from '../../../../guards/desktop/state.js';
import { svg } from '../dom.js';
import { areaAround } from './plot.js';
import { atLeast, type Painter } from './scene.js';

const TITLE_BAR = 30;
const MARGIN = 20;
const ROW = 40;

/** For what has no bounds: one below another. */
const stacked = (index: number): Bounds => ({ x: 16, y: 16 + index * ROW, width: 288, height: 32 });

function drawElement(
  { id, role, name, value, disabled }: DesktopElement,
  bounds: Bounds,
  focused?: string,
): SVGElement {
  const { width, height } = bounds;
  const isButton = role === 'button';
  const place = isButton ? { x: width / 2, 'text-anchor': 'middle' } : { x: 10 };
  const lines = (role === 'password' || !value ? name : value).split('\n');
  // A nested picture clips what does not fit.
  return svg(
    'svg',
    { ...bounds, class: 'element', 'data-role': role, 'data-focused': id === focused, 'data-faint': disabled },
    svg('rect', { x: 1, y: 1, width: Math.max(0, width - 2), height: Math.max(0, height - 2), rx: 6 }),
    ...lines.map((line, index) =>
      svg('text', { ...place, y: Math.min(height / 2, 16) + 5 + index * 18, class: value ? 'value' : undefined }, line),
    ),
  );
}

function drawWindow(
  { title, connected, focused, elements }: DesktopWindow,
  { x, y, width, height }: Bounds,
): SVGElement {
  return svg(
    'g',
    { class: connected ? 'window connected' : 'window', transform: `translate(${x} ${y})` },
    svg('rect', { y: -TITLE_BAR, width, height: height + TITLE_BAR, rx: 10 }),
    svg('path', { d: `M0 0H${width}` }),
    svg(
      'svg',
      { y: -TITLE_BAR, width, height: TITLE_BAR },
      svg('text', { x: 14, y: 20 }, title, svg('tspan', { dx: 10 }, connected ? 'connected' : 'not connected')),
    ),
    svg(
      'svg',
      { width, height },
      ...elements.map((each, at) => drawElement(each, each.bounds ?? stacked(at), focused)),
    ),
  );
}

export const paintDesktop: Painter<DesktopState> = ({ windows, active, inputs = 0, userInputs = 0 }, { size }) => {
  const placed = windows.map((window, index) => ({
    window,
    bounds: window.bounds ?? { x: index * 340, y: 0, width: 320, height: 24 + window.elements.length * ROW },
  }));
  const corners = placed.flatMap(({ bounds: { x, y, width, height } }) => [
    { x: x - MARGIN, y: y - TITLE_BAR - MARGIN },
    { x: x + width + MARGIN, y: y + height + MARGIN },
  ]);
  const { x, y, width, height } = areaAround(corners.length > 0 ? corners : [{ x: 0, y: 0 }]);
  return {
    picture: svg(
      'svg',
      { ...atLeast(size, 520, 240), viewBox: `${x} ${y} ${width} ${height}`, role: 'img', 'aria-label': 'The desktop' },
      ...placed.map(({ window, bounds }) => drawWindow(window, bounds)),
    ),
    facts: {
      Connected: `${windows.filter(({ connected }) => connected).length} of ${windows.length} windows`,
      'Working in': windows.find(({ id }) => id === active)?.title ?? 'none',
      "Agent's inputs": String(inputs),
      'Gave way to': `${userInputs} of the user's`,
    },
  };
};
