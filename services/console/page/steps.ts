import type { Step } from '../../../guards/step.js';
import { html, type Child } from './dom.js';

const UNITS: Record<string, string> = { mm: ' mm', cm: ' cm', m: ' m', deg: '°', rad: ' rad', ms: ' ms', s: ' s' };

export const spaced = (name: string): string => name.replaceAll('_', ' ');

function quantityOf([name, value]: [string, unknown]): { stem: string; amount: string } | undefined {
  const [, stem = '', suffix = ''] = /^(.+)_([a-z]+)$/.exec(name) ?? [];
  return typeof value === 'number' && Object.hasOwn(UNITS, suffix)
    ? { stem, amount: value + UNITS[suffix]! }
    : undefined;
}

/** "50 cm · slow". A value goes without its name where it can be mistaken for no other. */
function settingsOf(params: Step['params']): string {
  const settings = Object.entries(params);
  const isAlone = (isLike: (setting: [string, unknown]) => unknown): boolean => settings.filter(isLike).length === 1;
  const words = settings.map(([name, value]) => {
    const quantity = quantityOf([name, value]);
    if (quantity) return isAlone(quantityOf) ? quantity.amount : `${spaced(quantity.stem)} ${quantity.amount}`;
    if (typeof value !== 'string') return `${spaced(name)} ${JSON.stringify(value)}`;
    return isAlone(([, other]) => typeof other === 'string') ? value : `${spaced(name)} ${value}`;
  });
  return words.join(' · ');
}

export const stepWords = ({ action, target, params, inserted }: Step): Child[] => [
  html('b', { class: inserted ? 'inserted' : undefined }, spaced(action), target && ` → ${target}`),
  ' ',
  html('small', { title: JSON.stringify(params) }, settingsOf(params)),
];
