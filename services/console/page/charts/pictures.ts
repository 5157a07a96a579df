import type { Shape } from '../../../charts/picture.js';
import type { Moment } from '../../protocol.js';
import { svg } from '../dom.js';

/** A chart may shrink this far to fit. Beyond that it scrolls, and stays legible. */
const LEAST_SCALE = 0.8;

const nodeOf = ({ tag, attributes, children }: Shape): SVGElement =>
  svg(tag, attributes, ...children.map((child) => (typeof child === 'string' ? child : nodeOf(child))));

export function drawPicture(shape: Shape): SVGElement {
  const picture = nodeOf(shape);
  picture.style.minWidth = `${Number(shape.attributes.width) * LEAST_SCALE}px`;
  return picture;
}

/** Lights the active states, marks the path so far, and picks out the transitions of the moment that is looked at. */
export function light(pictures: Element, active: string[], path: Moment[], moment?: Moment): void {
  const entered = new Set(path.flatMap(({ before, after }) => after.filter((id) => !before.includes(id))));
  const taken = new Set(path.flatMap(({ transitions }) => transitions));
  for (const state of pictures.querySelectorAll<SVGElement>('[data-state]')) {
    const id = state.dataset.state ?? '';
    state.classList.toggle('active', active.includes(id));
    state.classList.toggle('taken', entered.has(id));
  }
  for (const way of pictures.querySelectorAll<SVGElement>('[data-transition], [data-transitions]')) {
    const { transition = '', transitions } = way.dataset;
    const ids = transitions ? (JSON.parse(transitions) as string[]) : [transition];
    const isAmong = (others: Set<string>): boolean => ids.some((id) => others.has(id));
    way.classList.toggle('taken', isAmong(taken));
    way.classList.toggle('current', isAmong(new Set(moment?.transitions)));
  }
}
