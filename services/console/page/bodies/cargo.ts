import type { GameContext, GameObject, Position, Text } from '../../../../guards/cargo/state.js';
import type { Language } from '../../../../guards/language.js';
import { svg } from '../dom.js';
import { areaAround, cornersAround, Plot, type Spot } from './plot.js';
import { atLeast, nameIn, type Painter } from './scene.js';

/** How far an area's walls stand from the things in it, in metres. */
const ELBOW_ROOM = 2.2;

/** From above, with ahead to the right. */
const spotOf = ([x, , z]: Position): Spot => ({ x: z, y: x });

const textIn = (language: Language, text: Text | null | undefined): string | undefined =>
  typeof text === 'string' ? text : (text?.[language] ?? Object.values(text ?? {})[0]);

/** Whether the areas that a gate joins lie side by side, and not one above the other. */
function isUpright({ joins = ['', ''] }: GameObject, objects: GameObject[]): boolean {
  const [one, other] = joins.map((name) => {
    const { x, y, width, height } = areaAround(
      objects.filter(({ area }) => area === name).map((o) => spotOf(o.position)),
    );
    return { x: x + width / 2, y: y + height / 2 };
  }) as [Spot, Spot];
  return Math.abs(one.x - other.x) > Math.abs(one.y - other.y);
}

/** A level has no walls of its own, so each area is drawn as the room that holds its things, and ends at its gates. */
function roomsOf(objects: GameObject[]): Spot[][] {
  const names = new Set(objects.flatMap(({ area }) => area ?? []));
  return [...names].map((name) => {
    const things = objects.filter(({ area }) => area === name).map(({ position }) => spotOf(position));
    const gates = objects.filter(({ joins }) => joins?.includes(name));
    let corners = [...things, ...gates.map(({ position }) => spotOf(position))].flatMap((spot) =>
      cornersAround(spot, ELBOW_ROOM),
    );
    for (const gate of gates) {
      const axis = isUpright(gate, objects) ? 'x' : 'y';
      const wall = spotOf(gate.position)[axis];
      const limit = things.some((spot) => spot[axis] > wall) ? Math.max : Math.min;
      corners = corners.map((corner) => ({ ...corner, [axis]: limit(corner[axis], wall) }));
    }
    return corners;
  });
}

function drawThing(object: GameObject, { x, y }: Spot, objects: GameObject[]): SVGElement {
  const { joins, open, type, portable, is_dangerous } = object;
  const className = ['thing', open && 'open', is_dangerous && 'dangerous', joins && 'gate'].filter(Boolean).join(' ');
  if (type === 'npc' || type === 'location' || portable)
    return svg('circle', { class: `${className} ${portable ? 'portable' : type}`, cx: x, cy: y, r: 5 });
  const [width, height] = joins ? (isUpright(object, objects) ? [6, 24] : [24, 6]) : [10, 10];
  return svg('rect', { class: className, x: x - width / 2, y: y - height / 2, width, height, rx: 2 });
}

export const paintCargo: Painter<GameContext> = (state, { size, language }) => {
  const { nearby_objects: objects, environment_state: environment } = state;
  const inSight = objects.filter(({ inside }) => !inside || objects.find(({ id }) => id === inside)?.open);
  const zones = state.danger_zones.flatMap(({ center, radius = 0, label, name }) =>
    center ? [{ spot: spotOf(center), radius, name: textIn(language, label) ?? name }] : [],
  );
  const rooms = roomsOf(objects);
  const plot = new Plot(atLeast(size, 560, 360), [
    ...rooms.flat(),
    ...[state.jack_position, ...objects.map(({ position }) => position)].flatMap((at) => cornersAround(spotOf(at), 1)),
    ...zones.flatMap(({ spot, radius }) => cornersAround(spot, radius)),
  ]);
  const at = ({ position }: GameObject): Spot => plot.at(spotOf(position));
  const jack = plot.at(spotOf(state.jack_position));
  plot.reserve(jack, 10);
  for (const object of inSight) plot.reserve(at(object), object.joins ? 8 : 6);
  for (const { spot, radius } of zones)
    plot.reserveWalls(areaAround(cornersAround(plot.at(spot), radius * plot.scale)));
  const walls = rooms.map((corners) => areaAround(corners.map((corner) => plot.at(corner))));
  for (const room of walls) plot.reserveWalls(room);

  const picture = plot.picture(
    'The level from above',
    ...walls.map((room) => svg('rect', { class: environment.power === false ? 'room dark' : 'room', ...room })),
    ...zones.map(({ spot, radius }) =>
      svg('circle', { class: 'zone', cx: plot.at(spot).x, cy: plot.at(spot).y, r: radius * plot.scale }),
    ),
    ...inSight.map((object) => drawThing(object, at(object), objects)),
    svg(
      'g',
      { lang: language },
      ...inSight.map((object) => plot.label(at(object), nameIn(language, object), 8)),
      ...zones.map(({ spot, radius, name }) => plot.label(plot.at(spot), name, radius * plot.scale, 'place danger')),
    ),
    svg(
      'g',
      { class: 'marker', transform: `translate(${jack.x} ${jack.y})` },
      svg('circle', { r: 10 }),
      svg('text', { y: 4, 'text-anchor': 'middle' }, 'J'),
    ),
  );
  const carried = state.inventory.map((item) => (typeof item === 'string' ? item : nameIn(language, item)));
  return {
    picture,
    facts: {
      Jack: state.jack_state,
      Power: environment.power !== undefined && (environment.power ? 'on' : 'off'),
      Carries: carried.join(', ') || 'nothing',
      Objective: textIn(language, state.current_objective),
    },
  };
};
