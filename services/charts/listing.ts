import { bareBox, PADDING, type Box } from './graph.js';
import { wrapped } from './lettering.js';
import { everyState, labelOf, notesOf, type Outline } from './outline.js';

const LINE_WIDTH = 560;

/** A layout that needs no ELK: states one below another, each with its transitions written out in place of arrows. */
export function listingOf(root: Outline): Box {
  const names = new Map(everyState(root).map(({ id, key }) => [id, key]));

  function place(state: Outline, x: number, y: number): Box {
    const ways = state.transitions
      .filter(({ targets }) => targets.length > 0)
      .map((way) => ({ id: way.id, text: `${labelOf(way)} → ${way.targets.map((id) => names.get(id)).join(', ')}` }));
    const notes = [...notesOf(state), ...(state.initial ? [{ text: `starts in ${state.initial}` }] : []), ...ways];
    const box = bareBox(
      state,
      notes.flatMap((note) => wrapped(note, LINE_WIDTH)),
    );
    for (const child of state.states) {
      const inner = place(child, x + PADDING, y + box.height);
      box.children.push(inner);
      box.height += inner.height + PADDING;
      box.width = Math.max(box.width, inner.width + 2 * PADDING);
    }
    return { ...box, x, y };
  }

  const chart = place(root, 2, 2);
  return { ...chart, width: chart.width + 4, height: chart.height + 4, children: [chart] };
}
