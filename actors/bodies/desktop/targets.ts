import { type DesktopElement, type DesktopState, type DesktopWindow, isField } from '../../../guards/desktop/state.js';
import type { CuedStep } from '../../../guards/step.js';
import type { Target } from '../../body/definition.js';

/** "Notes.txt - Editor" is also called by either half. */
function partsOf(title: string): string[] {
  const parts = title.split(/\s+[-–—|·]\s+/).filter(Boolean);
  return parts.length > 1 ? parts : [];
}

export const targets = ({ windows }: DesktopState): Target[] =>
  windows.flatMap(({ id, title, elements }) => [
    { id, name: title || id, aliases: partsOf(title), kind: 'window' },
    ...elements.map((element) => ({ id: element.id, name: element.name || element.role })),
  ]);

type Preference = (element: DesktopElement, window: DesktopWindow) => boolean;

/** Each preference narrows the candidates, unless it would leave none. The rules refuse what is then left. */
export function narrow(candidates: readonly Target[], step: CuedStep, state: DesktopState): readonly Target[] {
  const { action, params, cues = [] } = step;
  const preferences: Preference[] = [
    (_element, window) => window.id === params.window,
    (element) => cues.includes(element.role) || (isField(element) && (action === 'type' || cues.includes('field'))),
    (_element, window) => window.connected,
    (element) => !element.disabled,
  ];
  const wanted = new Set(candidates.map(({ id }) => id));
  const placed = state.windows.flatMap((window) =>
    window.elements.filter(({ id }) => wanted.has(id)).map((element) => ({ element, window })),
  );
  const best = preferences.reduce((left, prefers) => {
    const preferred = left.filter(({ element, window }) => prefers(element, window));
    return preferred.length > 0 ? preferred : left;
  }, placed);
  return candidates.filter(({ id, kind }) => kind === 'window' || best.some(({ element }) => element.id === id));
}
