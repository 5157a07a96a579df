import {
  and,
  not,
  or,
  type AnyStateMachine,
  type AnyStateNode,
  type AnyTransitionDefinition,
  type StateValue,
} from 'xstate';

export interface Transition {
  id: string;
  /** One of `event` and `delay`, or neither for a transition that is taken at once. */
  event?: string;
  delay?: string;
  guard?: string;
  /** Its place among the alternatives for its trigger, from 1. Absent when it has no rivals. */
  rank?: number;
  actions: string[];
  targets: string[];
  reenter: boolean;
}

/** A state of a machine as plain data: names and structure, with no code and no context. */
export interface Outline {
  id: string;
  key: string;
  type: AnyStateNode['type'];
  history?: 'shallow' | 'deep';
  description?: string;
  tags: string[];
  initial?: string;
  entry: string[];
  exit: string[];
  invoke: { id: string; src: string }[];
  transitions: Transition[];
  states: Outline[];
}

/** How XState holds a guard or an action, whether it is named, has parameters, or is built in. */
interface Callee {
  type?: string;
  name?: string;
  params?: unknown;
  check?: unknown;
  guards?: unknown[];
  stateValue?: StateValue;
}

const pathOf = (value: StateValue | undefined): string =>
  typeof value === 'object'
    ? Object.entries(value)
        .map(([key, inner]) => `${key}.${pathOf(inner)}`)
        .join(', ')
    : String(value);

/** A bundler may rename XState's `and`, `or` and `not`. What evaluates each tells them apart. */
const OPERATORS = new Map(
  Object.entries({ and: and([]), or: or([]), not: not('') }).map(([name, guard]) => [(guard as Callee).check, name]),
);

function nameOf(callee: unknown, isNested = false): string {
  if (typeof callee === 'string') return callee;
  const { type, name, params, guards, check, stateValue } = callee as Callee;
  if (stateValue) return `in ${pathOf(stateValue)}`;
  if (guards) {
    const operands = guards.map((guard) => nameOf(guard, true));
    const operator = OPERATORS.get(check) ?? name;
    if (operator === 'not') return `not ${operands[0]}`;
    return isNested ? `(${operands.join(` ${operator} `)})` : operands.join(` ${operator} `);
  }
  const base = type?.replace(/^xstate\./, '') ?? (name || 'inline');
  return typeof params === 'string' || typeof params === 'boolean' ? `${base}(${params})` : base;
}

const namesOf = (actions: unknown): string[] => [actions ?? []].flat().map((action) => nameOf(action));

const rivalsOf = ({ source, eventType }: AnyTransitionDefinition): readonly AnyTransitionDefinition[] =>
  (eventType === '' ? source.always : source.transitions.get(eventType)) ?? [];

/** A transition has the same id in a drawing and in a trace, so that the one taken can be highlighted. */
export const transitionId = (transition: AnyTransitionDefinition): string =>
  `${transition.source.id}/${transition.eventType}/${rivalsOf(transition).indexOf(transition)}`;

function transitionOf(transition: AnyTransitionDefinition): Transition {
  const { source, eventType, guard, actions, target = [], reenter } = transition;
  const delay = source.after.find((delayed) => delayed.eventType === eventType)?.delay;
  const rivals = rivalsOf(transition);
  return {
    id: transitionId(transition),
    ...(delay === undefined ? eventType && { event: eventType } : { delay: String(delay) }),
    guard: guard && nameOf(guard),
    rank: rivals.length > 1 ? rivals.indexOf(transition) + 1 : undefined,
    actions: namesOf(actions),
    targets: target.map(({ id }) => id),
    reenter,
  };
}

function outlineOfState(state: AnyStateNode): Outline {
  const { id, key, type, history, description, tags, config } = state;
  return {
    id,
    key,
    type,
    history: history || undefined,
    description,
    tags,
    initial: type === 'compound' ? state.initial.target[0]?.key : undefined,
    // From the config, since XState adds a timer's own actions to the state's.
    entry: namesOf(config.entry),
    exit: namesOf(config.exit),
    invoke: state.invoke.map(({ id, src }) => ({ id, src: typeof src === 'string' ? src : id })),
    transitions: [...state.transitions.values(), state.always ?? []].flat().map(transitionOf),
    states: Object.values(state.states).map(outlineOfState),
  };
}

export const outlineOf = (machine: AnyStateMachine): Outline => outlineOfState(machine.root);

export const everyState = (state: Outline): Outline[] => [state, ...state.states.flatMap(everyState)];

export const holds = (parent: Outline, id: string): boolean =>
  parent.states.flatMap(everyState).some((state) => state.id === id);

export const leadsInto = (source: Outline, parent: Outline): boolean =>
  source.transitions.some(({ targets }) => targets.some((id) => holds(parent, id)));

/** Such as `2. CHECKED [isWorse]`. Alternatives are numbered, because the first whose guard holds is taken. */
export function labelOf({ event, delay, guard, rank }: Transition): string {
  const trigger = delay === undefined ? event?.replace(/^xstate\./, '') : `after ${delay}`;
  const condition = guard ? `[${guard}]` : rank && '[else]';
  return [rank && `${rank}.`, trigger, condition].filter(Boolean).join(' ') || 'always';
}

/** What is written inside a state: what it does, and the events that it handles without leaving. */
export function notesOf({ description, entry, exit, invoke, transitions }: Outline): { text: string; id?: string }[] {
  const doing = (cause: string, actions: string[]): string =>
    actions.length > 0 ? `${cause} / ${actions.join(', ')}` : cause;
  return [
    ...(description ? [{ text: description }] : []),
    ...(entry.length > 0 ? [{ text: doing('entry', entry) }] : []),
    ...(exit.length > 0 ? [{ text: doing('exit', exit) }] : []),
    ...invoke.map(({ src }) => ({ text: `invoke / ${src}` })),
    ...transitions
      .filter(({ targets }) => targets.length === 0)
      .map((transition) => ({ text: doing(labelOf(transition), transition.actions), id: transition.id })),
  ];
}
