import type { Outline, Transition } from './outline.js';

const unlessEmpty = <Value extends object>(value: Value): Value | undefined =>
  Object.keys(value).length > 0 ? value : undefined;

const configOf = ({ targets, guard, actions, reenter }: Transition): object => ({
  target: targets.length > 1 ? targets.map((id) => `#${id}`) : targets[0] && `#${targets[0]}`,
  guard,
  actions: unlessEmpty(actions),
  reenter: reenter || undefined,
});

function byTrigger(transitions: Transition[], kind: 'event' | 'delay'): object | undefined {
  const triggers = new Set(transitions.flatMap((transition) => transition[kind] ?? []));
  const alternatives = (trigger: string): object[] =>
    transitions.filter((each) => each[kind] === trigger).map(configOf);
  return unlessEmpty(Object.fromEntries([...triggers].map((trigger) => [trigger, alternatives(trigger)])));
}

/** What `createMachine` and Stately's editor take. Guards and actions are there by name. */
export function machineConfigOf(state: Outline, usualId?: string): object {
  const { id, type, history, description, initial, transitions } = state;
  const path = usualId ?? id;
  return {
    id: id === usualId ? undefined : id,
    type: type === 'atomic' || type === 'compound' ? undefined : type,
    history,
    description,
    tags: unlessEmpty(state.tags),
    initial,
    entry: unlessEmpty(state.entry),
    exit: unlessEmpty(state.exit),
    invoke: unlessEmpty(state.invoke),
    on: byTrigger(transitions, 'event'),
    after: byTrigger(transitions, 'delay'),
    always: unlessEmpty(transitions.filter(({ event, delay }) => !event && !delay).map(configOf)),
    states: unlessEmpty(
      Object.fromEntries(state.states.map((child) => [child.key, machineConfigOf(child, `${path}.${child.key}`)])),
    ),
  };
}
