// Everything is drawn with these, so that text is only ever text.
type Attributes = Record<string, string | number | boolean | undefined>;
export type Child = Node | string | false | undefined;

const present = (children: Child[]): (Node | string)[] => children.filter((child): child is Node | string => !!child);

function filled<Kind extends Element>(element: Kind, attributes: Attributes, children: Child[]): Kind {
  for (const [name, value] of Object.entries(attributes))
    if (value !== undefined) element.setAttribute(name, `${value}`);
  element.append(...present(children));
  return element;
}

export const html = <Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] => filled(document.createElement(tag), attributes, children);

export const svg = (tag: string, attributes: Attributes = {}, ...children: Child[]): SVGElement =>
  filled(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

export function button(attributes: Attributes, press: () => void, ...children: Child[]): HTMLButtonElement {
  const element = html('button', { type: 'button', ...attributes }, ...children);
  element.addEventListener('click', press);
  return element;
}

export const badge = (word: string, text = word): HTMLElement =>
  html('span', { class: 'badge', 'data-tone': word }, text);

export const byId = <Kind extends HTMLElement = HTMLElement>(id: string): Kind => document.getElementById(id) as Kind;

export const fill = (element: Element, ...children: Child[]): void => element.replaceChildren(...present(children));

const drawnFrom = new WeakMap<Element, string>();

/** Redraws only when `basis` has changed, which keeps the focus, the selection and a screen reader's peace. */
export function redraw(element: Element, basis: unknown, draw: () => Child[]): void {
  const key = JSON.stringify(basis) ?? '';
  if (drawnFrom.get(element) === key) return;
  drawnFrom.set(element, key);
  fill(element, ...draw());
}

export const setText = (element: Element, text: string): void => redraw(element, text, () => [text]);

/** Scrolls one pane, and never the page. */
export function reveal(pane: Element, element: Element | null | undefined): void {
  if (!element) return;
  const [outer, inner] = [pane.getBoundingClientRect(), element.getBoundingClientRect()];
  const beyond = (start: 'top' | 'left', end: 'bottom' | 'right', margin: number): number =>
    inner[start] < outer[start] + margin || inner[end] > outer[end] - margin
      ? (inner[start] + inner[end] - outer[start] - outer[end]) / 2
      : 0;
  pane.scrollBy(beyond('left', 'right', 0), beyond('top', 'bottom', Math.min(80, outer.height / 4)));
}
