import { html } from '../dom.js';
import type { Scene } from './scene.js';

const MOST_ROWS = 200;

function* rowsOf(value: unknown, path: string): Generator<[string, string]> {
  const parts = typeof value === 'object' && value ? Object.entries(value) : [];
  if (parts.every(([, part]) => typeof part !== 'object') && (parts.length === 0 || Array.isArray(value)))
    yield [path || 'state', typeof value === 'string' ? value : JSON.stringify(value)];
  else for (const [key, part] of parts) yield* rowsOf(part, path ? `${path}.${key}` : key);
}

/** Any body's state, key by key. */
export function paintTable(state: unknown): Scene {
  if (state === undefined) return { picture: html('p', { class: 'hint' }, "The body's state is unknown."), facts: {} };
  const rows = [...rowsOf(state, '')];
  const cells = rows
    .slice(0, MOST_ROWS)
    .map(([name, value]) => html('tr', {}, html('th', { scope: 'row' }, name), html('td', {}, value)));
  return {
    picture: html('table', {}, ...cells),
    facts: { 'Not shown': rows.length > MOST_ROWS && `${rows.length - MOST_ROWS} more values` },
  };
}
