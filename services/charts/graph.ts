import { LINE_HEIGHT, NAME_SIZE, widthOf, wrapped, type Line } from './lettering.js';
import { everyState, holds, labelOf, leadsInto, notesOf, type Outline } from './outline.js';

export const PADDING = 12;
export const NAME_HEIGHT = 30;
const LABEL_WIDTH = 150;
const NOTE_WIDTH = { narrow: 190, wide: 720 };

export interface Point {
  x: number;
  y: number;
}

export interface Label extends Partial<Point> {
  /** ELK leaves no room for a label without text. */
  text: string;
  width: number;
  height: number;
  lines: Line[];
  layoutOptions?: Record<string, string>;
}

export interface Edge {
  id: string;
  sources: [string];
  targets: [string];
  labels: Label[];
  sections?: { startPoint: Point; bendPoints?: Point[]; endPoint: Point }[];
}

/** A graph in ELK's format. Positions are there once it has been laid out, and are all from the top left corner. */
export interface Box extends Partial<Point> {
  id: string;
  /** `any` stands for every state beside it, as the start of its parent's transitions to them. */
  kind: Outline['type'] | 'initial' | 'any';
  name: string;
  notes: Line[];
  width: number;
  height: number;
  children: Box[];
  edges?: Edge[];
  layoutOptions?: Record<string, string>;
}

const SPACING = {
  'elk.spacing.nodeNode': '24',
  'elk.spacing.edgeNode': '16',
  'elk.spacing.edgeEdge': '14',
  'elk.spacing.edgeLabel': '3',
  'elk.layered.spacing.nodeNodeBetweenLayers': '16',
  'elk.layered.spacing.edgeNodeBetweenLayers': '14',
  'elk.layered.spacing.edgeEdgeBetweenLayers': '8',
  'elk.layered.nodePlacement.strategy': 'NETWORK_SIMPLEX',
  'elk.layered.cycleBreaking.strategy': 'DEPTH_FIRST',
};

const anyOf = ({ id }: Outline): string => `${id}/any`;
const initialOf = ({ id }: Outline): string => `${id}/initial`;

const headerHeight = (notes: Line[]): number => NAME_HEIGHT + (notes.length > 0 ? notes.length * LINE_HEIGHT + 4 : 0);

/** A state's box, as large as its own words need. */
export function bareBox(state: Outline, notes: Line[]): Box {
  const widest = Math.max(widthOf(state.key, NAME_SIZE) * 1.1, ...notes.map(({ text }) => widthOf(text)));
  const size = { width: Math.ceil(widest) + 2 * PADDING, height: headerHeight(notes) };
  return { id: state.id, kind: state.type, name: state.key, notes, ...size, children: [] };
}

/** Whether an arrow from outside ends on a state inside, and so would come down through the heading. */
const isPierced = (state: Outline, root: Outline): boolean =>
  everyState(root).some((other) => other !== state && !holds(state, other.id) && leadsInto(other, state));

function boxOf(state: Outline, root: Outline): Box {
  const isLeaf = state.states.length === 0;
  const hasSideHeading = isPierced(state, root);
  const notes = notesOf(state).flatMap((note) =>
    wrapped(note, NOTE_WIDTH[isLeaf || hasSideHeading ? 'narrow' : 'wide']),
  );
  const box = bareBox(state, notes);
  if (isLeaf) return box;

  const mark = (id: string, kind: Box['kind'], width: number, height: number): Box[] => [
    { id, kind, name: '', notes: [], width, height, children: [] },
  ];

  return {
    ...box,
    children: [
      ...(state.initial ? mark(initialOf(state), 'initial', 10, 10) : []),
      ...state.states.map((child) => boxOf(child, root)),
      ...(leadsInto(state, state) ? mark(anyOf(state), 'any', 110, 24) : []),
    ],
    layoutOptions: {
      ...SPACING,
      'elk.padding': `[top=${hasSideHeading ? 16 : box.height + 6},left=${hasSideHeading ? box.width : 16},bottom=16,right=16]`,
      'elk.nodeSize.constraints': 'MINIMUM_SIZE',
      // ELK turns a nested graph that runs downwards on its side, but not its least size.
      'elk.nodeSize.minimum': `(${box.height},${box.width})`,
    },
  };
}

/** Transitions between the same two states share an arrow. */
function edgesOf(state: Outline): Edge[] {
  const linesByTarget = new Map<string, Line[]>();
  for (const transition of state.transitions) {
    const lines = wrapped({ text: labelOf(transition), id: transition.id }, LABEL_WIDTH);
    for (const id of transition.targets) linesByTarget.set(id, [...(linesByTarget.get(id) ?? []), ...lines]);
  }
  const edges = [...linesByTarget].map(([target, lines]): Edge => {
    const size = { width: Math.max(...lines.map(({ text }) => widthOf(text))) + 8, height: lines.length * LINE_HEIGHT };
    return {
      id: `${state.id}>${target}`,
      sources: [holds(state, target) ? anyOf(state) : state.id],
      targets: [target],
      labels: [{ text: 'label', lines, ...size, layoutOptions: { 'elk.edgeLabels.inline': 'true' } }],
    };
  });
  const initial = state.states.find(({ key }) => key === state.initial);
  if (!initial) return edges;
  return [{ id: `${state.id}>`, sources: [initialOf(state)], targets: [initial.id], labels: [] }, ...edges];
}

export function graphOf(root: Outline): Box {
  return {
    id: '/',
    kind: 'compound',
    name: root.key,
    notes: [],
    width: 0,
    height: 0,
    children: [boxOf(root, root)],
    edges: everyState(root).flatMap(edgesOf),
    layoutOptions: {
      ...SPACING,
      'elk.algorithm': 'layered',
      'elk.direction': 'DOWN',
      'elk.hierarchyHandling': 'INCLUDE_CHILDREN',
      'elk.padding': '[top=2,left=2,bottom=2,right=2]',
      'elk.json.shapeCoords': 'ROOT',
      'elk.json.edgeCoords': 'ROOT',
    },
  };
}
