import type { AnyStateMachine } from 'xstate';
import { layOut } from './layout.js';
import { machineConfigOf } from './machine-json.js';
import { mermaidOf } from './mermaid.js';
import { outlineOf } from './outline.js';
import { pictureOf, type Shape } from './picture.js';

const escaped = (text: string): string => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

function markupOf(shape: Shape | string): string {
  if (typeof shape === 'string') return escaped(shape);
  const { tag, attributes, children } = shape;
  const settings = Object.entries(attributes)
    .filter(([name, value]) => value !== undefined && name !== 'class' && !name.startsWith('data-'))
    .map(([name, value]) => ` ${name}="${escaped(String(value))}"`);
  return `<${tag}${settings.join('')}>${children.map(markupOf).join('')}</${tag}>${tag === 'g' ? '\n' : ''}`;
}

/** An SVG, Mermaid text and machine JSON for each chart, by file name. */
export async function chartFiles(charts: Readonly<Record<string, AnyStateMachine>>): Promise<Map<string, string>> {
  const files = new Map<string, string>();
  for (const [name, machine] of Object.entries(charts)) {
    const outline = outlineOf(machine);
    const picture = pictureOf(await layOut(outline));
    const attributes = { xmlns: 'http://www.w3.org/2000/svg', ...picture.attributes };
    const stem = name.replace(/[^\p{L}\p{N}_-]/gu, '_');
    files.set(`${stem}.svg`, `${markupOf({ ...picture, attributes })}\n`);
    files.set(`${stem}.mmd`, mermaidOf(outline));
    files.set(`${stem}.json`, `${JSON.stringify(machineConfigOf(outline), undefined, 2)}\n`);
  }
  return files;
}
