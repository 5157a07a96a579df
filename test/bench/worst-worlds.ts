// The worlds and commands that were found to cost the bodies' planners, rules and simulators the most.

const range = <Item>(length: number, make: (index: number) => Item): Item[] =>
  Array.from({ length }, (_, index) => make(index));

interface WorstWorld {
  name: string;
  body: 'cart' | 'cargo' | 'desktop';
  /** For the body's `state` option. */
  state: object;
  input: string | { steps: object[] };
}

const landmarks = (x_cm: number, y_cm: number) => [
  { id: 'dock', name: 'dock', x_cm, y_cm },
  { id: 'office', name: 'office', x_cm: 0, y_cm: 0 },
];

/** Staggered rows of posts, with just room to pass and to turn. */
const posts = (count: number) => {
  const columns = Math.floor(Math.sqrt(count));
  return range(count, (index) => {
    const [row, column] = [Math.floor(index / columns), index % columns];
    return { x_cm: 150 + column * 130 + (row % 2) * 65, y_cm: (row - columns / 2) * 130 + 40, radius_cm: 10 };
  });
};

const ring = (count: number, x_cm: number, y_cm: number, radius: number) =>
  range(count, (index) => {
    const angle = (2 * Math.PI * index) / count;
    return { x_cm: x_cm + radius * Math.cos(angle), y_cm: y_cm + radius * Math.sin(angle), radius_cm: 0 };
  });

/** Walls of scan points in a closed room, with their gaps at alternate ends. */
const maze = [
  ...range(8, (wall) =>
    range(400, (index) => ({ x_cm: 150 + wall * 200, y_cm: index * 2 - (wall % 2 ? 500 : 300), radius_cm: 0 })),
  ).flat(),
  ...range(1_800, (index) => ({ x_cm: (index % 900) * 2, y_cm: index < 900 ? -500 : 500, radius_cm: 0 })),
];

const repeated = (times: number, ...steps: object[]) => ({ steps: range(times, () => steps).flat() });

const cart: Omit<WorstWorld, 'body'>[] = [
  {
    name: 'ten routes among 1,300 posts',
    state: { obstacles: posts(1_300), landmarks: landmarks(2_400, 1_000) },
    input: 'go to the dock then go to the office, do that 5 times',
  },
  {
    name: 'a walled-in landmark among 5,000 posts',
    state: { obstacles: [...posts(5_000), ...ring(200, 2_400, 1_000, 150)], landmarks: landmarks(2_400, 1_000) },
    input: 'go to the dock',
  },
  {
    name: 'a maze of 5,000 scan points',
    state: { obstacles: maze, landmarks: landmarks(1_700, 0) },
    input: 'go to the dock',
  },
  {
    name: 'a hundred brisk moves beside 10,000 posts',
    state: { obstacles: posts(10_000) },
    input: repeated(99, { action: 'move_backward', params: { distance_cm: 10, speed: 'medium' } }),
  },
];

const thing = (id: string, x: number, z: number, more = {}) => ({ id, name: id, position: [x, 0, z], ...more });
const level = (nearby_objects: object[], more = {}) => ({
  jack_position: [0, 0, 0],
  jack_area: 'area 0',
  nearby_objects,
  inventory: [],
  danger_zones: [],
  ...more,
});
const puddles = posts(3_000).map(({ x_cm, y_cm }, index) => ({
  name: `puddle ${index}`,
  center: [x_cm / 100, 0, y_cm / 100],
  radius: 0.4,
}));
const walk = (target: string) => ({ action: 'move', target });
const pull = (target: string) => ({ action: 'interact', target, params: { interact_type: 'pull' } });

const cargo: Omit<WorstWorld, 'body'>[] = [
  {
    name: '200 walks among 3,000 danger zones',
    state: level([thing('tree', 60, 20), thing('camp', 0, 0)], { danger_zones: puddles }),
    input: repeated(100, walk('tree'), walk('camp')),
  },
  {
    name: 'a walk through 2,000 gates',
    state: level(
      [
        ...range(2_000, (n) => thing(`gate ${n}`, n / 30, 0, { joins: [`area ${n}`, `area ${n + 1}`], open: true })),
        thing('tree', 70, 0, { area: 'area 2000' }),
      ],
      { danger_zones: puddles },
    ),
    input: { steps: [walk('tree')] },
  },
  {
    name: 'a chain of 3,000 levers, pulled 20 times with 1,000 items in hand',
    state: level(
      range(3_000, (n) => thing(`lever ${n}`, 1, 0, { connected_to: [`lever ${n + 1}`] })),
      { inventory: range(1_000, (n) => `coin ${n}`) },
    ),
    input: repeated(20, pull('lever 0')),
  },
  {
    name: 'a look round at 3,000 boxes, each inside the next',
    state: level(range(3_000, (n) => thing(`box ${n}`, 1, 0, { inside: `box ${n + 1}`, open: true }))),
    input: { steps: [{ action: 'examine' }] },
  },
];

const buttons = range(5_000, (n) => ({ id: `row ${n}`, role: 'button', name: `row ${n}` }));

const desktop: WorstWorld = {
  name: '200 clicks among 5,000 buttons',
  body: 'desktop',
  state: { windows: [{ id: 'list', title: 'List', connected: true, elements: buttons }] },
  input: repeated(200, { action: 'click', target: 'row 4999' }),
};

export const WORST_WORLDS: WorstWorld[] = [
  ...cart.map((world) => ({ ...world, body: 'cart' as const })),
  ...cargo.map((world) => ({ ...world, body: 'cargo' as const })),
  desktop,
];
