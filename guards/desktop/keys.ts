const MODIFIERS = ['Control', 'Alt', 'Shift', 'Meta'] as const;
export type Modifier = (typeof MODIFIERS)[number];

const EDITING_KEYS = ['Enter', 'Tab', 'Escape', 'Space', 'Backspace', 'Delete', 'Insert'] as const;
const MOVING_KEYS = ['Home', 'End', 'PageUp', 'PageDown', 'ArrowUp', 'ArrowDown', 'ArrowLeft', 'ArrowRight'] as const;
export type NamedKey = (typeof EDITING_KEYS)[number] | (typeof MOVING_KEYS)[number];

export const FUNCTION_KEYS = Array.from({ length: 12 }, (_, index) => `F${index + 1}`);

/** A key with the modifiers that are held for it. A letter is in lower case. */
export interface Chord {
  modifiers: readonly Modifier[];
  key: string;
}

const SPELLINGS = new Map<string, string>([
  ...[...MODIFIERS, ...EDITING_KEYS, ...MOVING_KEYS, ...FUNCTION_KEYS].map((key) => [key.toLowerCase(), key] as const),
  ...Object.entries({ ctrl: 'Control', option: 'Alt', cmd: 'Meta', command: 'Meta', win: 'Meta', super: 'Meta' }),
  ...Object.entries({ return: 'Enter', esc: 'Escape', del: 'Delete', ' ': 'Space', plus: '+', minus: '-' }),
  ...Object.entries({ up: 'ArrowUp', down: 'ArrowDown', left: 'ArrowLeft', right: 'ArrowRight' }),
]);

export const isModifier = (name: string | undefined): name is Modifier => MODIFIERS.some((known) => known === name);

function spell(name: string): string | undefined {
  const folded = name.toLowerCase();
  return SPELLINGS.get(folded) ?? /^(?:digit|key)?([!-~])$/.exec(folded)?.[1];
}

/** Reads `Control+s`, `ctrl+S` and their like. A capital letter by itself is that letter with Shift. */
export function parseChord(text: string): Chord | undefined {
  if (/^[A-Z]$/.test(text)) return { modifiers: ['Shift'], key: text.toLowerCase() };
  const names = text.split(/\s*\+\s*(?=.)/).map(spell);
  const key = names.pop();
  if (key === undefined || isModifier(key) || !names.every(isModifier)) return undefined;
  return { modifiers: MODIFIERS.filter((modifier) => names.includes(modifier)), key };
}

export const formatChord = ({ modifiers, key }: Chord): string => [...modifiers, key].join('+');

export const isMovingKey = (key: string): boolean => MOVING_KEYS.some((moving) => moving === key);

/** The character that a chord puts into a field, if any. */
export function characterOf({ modifiers, key }: Chord): string | undefined {
  if (modifiers.some((modifier) => modifier !== 'Shift')) return undefined;
  if (key === 'Space') return ' ';
  if (key.length > 1) return undefined;
  return modifiers.length > 0 ? key.toUpperCase() : key;
}
