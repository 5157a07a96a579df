import { widthOf } from '../../../charts/lettering.js';
import { svg, type Child } from '../dom.js';
import type { Size } from './scene.js';

export interface Spot {
  x: number;
  y: number;
}

type Area = Spot & Size;

const MARGIN = 14;
const LABEL_HEIGHT = 14;

const overlap = (a: Area, b: Area): number =>
  Math.max(0, Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x)) *
  Math.max(0, Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y));

export function areaAround(spots: Spot[]): Area {
  const [xs, ys] = [spots.map(({ x }) => x), spots.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}

export const cornersAround = ({ x, y }: Spot, reach: number, reachDown = reach): Spot[] => [
  { x: x - reach, y: y - reachDown },
  { x: x + reach, y: y + reachDown },
];

/** Fits part of a world into the stage. It draws in pixels, so that words stay the same size at any scale. */
export class Plot {
  readonly scale: number;
  readonly #centre: Spot;
  readonly #taken: Area[] = [];

  constructor(
    readonly size: Size,
    mustShow: Spot[],
    /** Pixels to keep free at the bottom. */
    private readonly footer = 0,
  ) {
    const { x, y, width, height } = areaAround(mustShow);
    const room = { width: size.width - 2 * MARGIN, height: size.height - 2 * MARGIN - footer };
    this.scale = Math.min(room.width / (width || 1), room.height / (height || 1));
    this.#centre = { x: x + width / 2, y: y + height / 2 };
  }

  at({ x, y }: Spot): Spot {
    return {
      x: this.size.width / 2 + (x - this.#centre.x) * this.scale,
      y: (this.size.height - this.footer) / 2 + (y - this.#centre.y) * this.scale,
    };
  }

  /** The spot of the world that is drawn at a pixel. */
  under({ x, y }: Spot): Spot {
    const origin = this.at({ x: 0, y: 0 });
    return { x: (x - origin.x) / this.scale, y: (y - origin.y) / this.scale };
  }

  /** Keeps labels off something that is drawn at a pixel. */
  reserve({ x, y }: Spot, radius: number): void {
    this.#taken.push({ x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius });
  }

  /** Keeps labels off the four sides of an area. */
  reserveWalls({ x, y, width, height }: Area): void {
    for (const top of [y, y + height]) this.#taken.push({ x, y: top, width, height: 1 });
    for (const left of [x, x + width]) this.#taken.push({ x: left, y, width: 1, height });
  }

  /** Writes beside a pixel, on whichever side is most free. */
  label({ x, y }: Spot, text: string, gap = 9, className = 'place'): SVGElement {
    const [width, height] = [widthOf(text) + 2, LABEL_HEIGHT];
    const [lefts, tops] = [
      { middle: x - width / 2, after: x + gap, before: x - gap - width },
      { middle: y - height / 2, after: y + gap, before: y - gap - height },
    ];
    const sides = [
      ...[tops.after, tops.before].map((top) => ({ x: lefts.middle, y: top })),
      ...Object.values(tops).flatMap((top) => [lefts.after, lefts.before].map((left) => ({ x: left, y: top }))),
    ].map((corner) => ({ ...corner, width, height }));
    // A label's width is only estimated, so it keeps off the sides.
    const inside = { x: MARGIN / 2, y: 0, width: this.size.width - MARGIN, height: this.size.height };
    const cost = (area: Area): number =>
      this.#taken.reduce((sum, other) => sum + overlap(area, other), 0) +
      Math.round(width * height - overlap(area, inside)) * 4;
    const best = sides.reduce((one, other) => (cost(other) < cost(one) ? other : one));
    this.#taken.push(best);
    return svg('text', { class: className, x: best.x + width / 2, y: best.y + 11, 'text-anchor': 'middle' }, text);
  }

  picture(description: string, ...children: Child[]): SVGElement {
    return svg('svg', { ...this.size, role: 'img', 'aria-label': description }, ...children);
  }
}
