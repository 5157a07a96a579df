import type { Step } from '../../../guards/step.js';
import { html, type Child } from './dom.js';

const UNITS: Record<string, string> = { mm: ' mm', cm: ' cm', m: ' m', deg: '°', rad: ' rad', ms: ' ms', s: ' s' };

export const spaced = (name: string): string => name.replaceAll('_', ' ');

/** `distance_cm: 50` reads as "distance 50 cm". */
function settingOf([name, value]: [string, unknown]): string {
  const [, stem = name, suffix = ''] = /^(.+)_([a-z]+)$/.exec(name) ?? [];
  const unit = Object.hasOwn(UNITS, suffix) && typeof value === 'number' ? UNITS[suffix] : undefined;
  if (unit) return `${spaced(stem)} ${value as number}${unit}`;
  return `${spaced(name)} ${typeof value === 'string' ? value : JSON.stringify(value)}`;
}

export const stepWords = ({ action, target, params, inserted }: Step): Child[] => [
  html('b', { class: inserted ? 'inserted' : undefined }, spaced(action), target && ` → ${target}`),
  ' ',
  html('small', {}, Object.entries(params).map(settingOf).join(' · ')),
];
