import { everyState, holds, labelOf, leadsInto, notesOf, type Outline } from './outline.js';

/** Mermaid reads these as syntax, and takes them back as entities. */
const escaped = (text: string): string => text.replace(/[#:;"<>{}%\n]/g, (sign) => `#${sign.charCodeAt(0)};`);

/** A state diagram in Mermaid's text. */
export function mermaidOf(root: Outline): string {
  const states = everyState(root);
  // Names repeat between regions, and some, such as "state", are Mermaid's keywords.
  const aliases = new Map(states.map(({ id, key }, index) => [id, `${key.replace(/\W/g, '_')}_${index}`]));

  function declare(state: Outline): string[] {
    const alias = aliases.get(state.id);
    const notes = notesOf(state).map(({ text }) => escaped(text));
    const opening = `state "${escaped(state.key)}" as ${alias}`;
    if (state.states.length === 0) return [opening, ...notes.map((note) => `${alias} : ${note}`)];
    const initial = state.states.find(({ key }) => key === state.initial);
    const inner = [
      ...(initial ? [`[*] --> ${aliases.get(initial.id)}`] : []),
      // Mermaid cannot draw an arrow from a frame to a state inside it.
      ...(leadsInto(state, state) ? [`state "from any state" as any_${alias}`] : []),
      ...state.states.flatMap((child, index) => [
        ...(state.type === 'parallel' && index > 0 ? ['--'] : []),
        ...declare(child),
      ]),
    ];
    const note = notes.length > 0 ? [`note right of ${alias}`, ...indented(notes), 'end note'] : [];
    return [`${opening} {`, ...indented(inner), '}', ...note];
  }

  const startOf = (state: Outline, to: string): string => `${holds(state, to) ? 'any_' : ''}${aliases.get(state.id)}`;
  const arrows = states.flatMap((state) =>
    state.transitions.flatMap((transition) =>
      transition.targets.map((to) => `${startOf(state, to)} --> ${aliases.get(to)} : ${escaped(labelOf(transition))}`),
    ),
  );
  return ['stateDiagram-v2', ...indented([...declare(root), ...arrows]), ''].join('\n');
}

const indented = (lines: string[]): string[] => lines.map((line) => `  ${line}`);
