import type { Direction } from './said.js';

// Each leaves out the word's commonest other senses: "right now", 然后, 名前, 左右 as "about".
const SAID: Readonly<Record<Direction, RegExp>> = {
  left: /\b(left(wards?)?|port|(counter|anti)[- ]?clockwise)\b|左(?!右)|ひだり|逆[时時][针針]|反時計/,
  right:
    /\b((?<!all )right(wards?)?(?! (now|away|here|there|then)\b)|starboard|(?<!(counter|anti)[- ]?)clockwise)\b|(?<!左)右|みぎ|[顺順][时時][针針]|(?<!反)時計回/,
  forward:
    /\b(forwards?|(?<!go )ahead|onwards?|straight|front|advance)\b|(?<![之以目名午お])前|(?<![たなお])まえ|まっすぐ|直[进進走行]/,
  backward:
    /\b(back(wards?)?|reverse|retreat|rear(wards?)?|behind)\b|(?<![然之以最随午の])[后後]|退|倒|うしろ|バック|下が/,
  up: /\b(up(wards?)?|higher)\b|上/,
  down: /\b(down(wards?)?|lower)\b|(?<!一)下/,
};
const ALL = Object.keys(SAID) as Direction[];

export const OPPOSITE: Readonly<Record<Direction, Direction>> = {
  left: 'right',
  right: 'left',
  forward: 'backward',
  backward: 'forward',
  up: 'down',
  down: 'up',
};

/** "Back up", "slow down" and "sit down" point nowhere, so these two are believed less than the rest. */
export const isVertical = (direction: Direction): boolean => direction === 'up' || direction === 'down';

export function directionsSaid(text: string): Direction[] {
  const plain = text.normalize('NFKC').toLowerCase();
  return ALL.filter((direction) => SAID[direction].test(plain));
}

/** The directions in a name such as `turn_left` or `moveForward`. */
export function directionsNamed(name: string): Direction[] {
  const words = name.split(/[^a-zA-Z]+|(?=[A-Z][a-z])/).map((word) => word.toLowerCase());
  return ALL.filter((direction) => words.includes(direction));
}
