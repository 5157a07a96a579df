import type { CDPSession } from 'playwright-core';
import {
  type Bounds,
  canBeTicked,
  centreOf,
  contains,
  type DesktopElement,
  isField,
} from '../../../../guards/desktop/state.js';
import { type Dom, readDom } from './dom.js';

const ROLES =
  /^(button|link|(text|search|combo|check)box|spinbutton|radio|switch|slider|tab|option|treeitem|menuitem\w*)$/;
const LONGEST_NAME = 200;

export interface PageElement {
  element: Omit<DesktopElement, 'id'>;
  node: number;
  focused: boolean;
}

function roleOf(dom: Dom, node: number, ariaRole: string, editable: boolean): string | undefined {
  if (/^(iframe|frame|embed|object)$/.test(dom.tag(node))) return 'frame';
  const secret = /password|one-time-code|cc-(number|csc)/.test(dom.attribute(node, 'autocomplete'));
  if (dom.tag(node) === 'input' && (secret || dom.attribute(node, 'type') === 'password')) return 'password';
  if (ROLES.test(ariaRole)) return ariaRole;
  if (editable) return 'textbox';
  return dom.looksClickable(node) ? 'button' : undefined;
}

/** Enter in a form's `<input>` presses the first of the form's submit buttons. */
function submitButtonOf(dom: Dom, field: number, all: readonly PageElement[]): string | undefined {
  const formOf = (node: number): number | undefined => dom.ancestors(node).find((one) => dom.tag(one) === 'form');
  const typeOf = (node: number): string => dom.attribute(node, 'type') || (dom.tag(node) === 'button' ? 'submit' : '');
  const form = dom.tag(field) === 'input' ? formOf(field) : undefined;
  if (form === undefined) return undefined;
  return all.find(({ node }) => typeOf(node) === 'submit' && formOf(node) === form)?.element.name;
}

async function isCovered(cdp: CDPSession, dom: Dom, node: number, bounds: Bounds): Promise<boolean> {
  const { x, y } = centreOf(bounds);
  const hit = await cdp
    .send('DOM.getNodeForLocation', { x: x + dom.scroll.x, y: y + dom.scroll.y })
    .catch(() => undefined);
  if (!hit || [hit.backendNodeId, ...dom.ancestors(hit.backendNodeId)].includes(node)) return false;
  // What is scrolled out of sight within its pane is not covered: it is scrolled back before it is clicked.
  return !dom.ancestors(node).includes(hit.backendNodeId) && !dom.isClipped(node);
}

/** Roles and names come from the accessibility tree, and places and input types from the DOM. */
export async function readElements(cdp: CDPSession): Promise<{ viewport: Bounds; found: PageElement[] }> {
  const [{ nodes }, dom] = await Promise.all([cdp.send('Accessibility.getFullAXTree'), readDom(cdp)]);
  const byNode = new Map(nodes.filter(({ ignored }) => !ignored).map((one) => [one.backendDOMNodeId, one]));

  const found = dom.laidOut.flatMap(({ node, bounds }): PageElement[] => {
    const { role: ariaRole, name, value, properties = [] } = byNode.get(node) ?? {};
    const has = (wanted: string): boolean =>
      properties.some((one) => one.name === wanted && Boolean(one.value.value) && one.value.value !== 'false');
    const role = roleOf(dom, node, String(ariaRole?.value), has('editable') && has('focusable'));
    if (!role) return [];
    const field = isField({ role });
    const label = String(name?.value || (field ? dom.attribute(node, 'name') : dom.text(node)));
    const element = {
      role,
      name: label.trim().slice(0, LONGEST_NAME),
      value: field ? String(value?.value ?? '') : undefined,
      bounds,
      checked: canBeTicked({ role }) ? has('checked') : undefined,
      disabled: has('disabled') || undefined,
    };
    return [{ node, element, focused: has('focused') }];
  });

  await Promise.all(
    found.map(async ({ node, element }) => {
      const { bounds, role } = element;
      if (role !== 'button') element.submits = submitButtonOf(dom, node, found);
      if (!bounds || role === 'frame' || !contains(dom.viewport, centreOf(bounds))) return;
      element.covered = (await isCovered(cdp, dom, node, bounds)) || undefined;
    }),
  );
  return { viewport: dom.viewport, found };
}
