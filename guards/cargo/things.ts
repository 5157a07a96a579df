import type { Note } from '../note.js';
import type { GameContext, GameObject, Thing } from './state.js';

export const namesOf = (thing: Pick<Thing, 'name' | 'aliases'>): string[] => [thing.name, ...(thing.aliases ?? [])];

/** A game may refer to a thing by its id, its name or an alias. */
export const answersTo = (thing: Thing, reference: string): boolean =>
  thing.id === reference || thing.name === reference || thing.aliases?.includes(reference) === true;

export const objectOf = (state: GameContext, id: string | undefined): GameObject | undefined =>
  id === undefined ? undefined : state.nearby_objects.find((object) => object.id === id);

export const objectCalled = (state: GameContext, reference: string): GameObject | undefined =>
  objectOf(state, reference) ?? state.nearby_objects.find((object) => answersTo(object, reference));

/** What Jack carries. An entry that is only a name borrows the other names of a like object that lies nearby. */
export const carried = (state: GameContext): Thing[] =>
  state.inventory.map((entry) => {
    if (typeof entry !== 'string') return entry;
    const like = objectCalled(state, entry);
    return { id: entry, name: entry, aliases: like && namesOf(like) };
  });

export function carriedItem(state: GameContext, reference: string | undefined): Thing | undefined {
  if (reference === undefined) return undefined;
  const items = carried(state);
  return items.find(({ id }) => id === reference) ?? items.find((item) => answersTo(item, reference));
}

/** A step's target, wherever it is. */
export const thingOf = (state: GameContext, id: string | undefined): Thing | undefined =>
  objectOf(state, id) ?? carriedItem(state, id);

export const typeOf = (thing: Thing): NonNullable<Thing['type']> => thing.type ?? 'object';

export const needsItem = (thing: Thing, item: Thing): boolean =>
  thing.requires_items?.some((reference) => answersTo(item, reference)) === true;

export const connectedTo = (state: GameContext, thing: Thing): GameObject[] =>
  (thing.connected_to ?? []).flatMap((reference) => objectCalled(state, reference) ?? []);

/** The container that keeps a thing from Jack, if any does. */
export function shutAround(state: GameContext, thing: Thing): GameObject | undefined {
  const container = objectOf(state, thing.inside);
  return container?.open === true ? undefined : container;
}

/** A condition that the world does not know is not met. */
export function holds(condition: string, { environment_state: environment }: GameContext): boolean {
  if (condition === 'power_on') return environment.power === true;
  if (condition === 'power_off') return environment.power === false;
  if (condition === 'door_unlocked') return environment.door_locked === false;
  return environment[condition] === true;
}

/** The values of a message whose `{thing}` is named in the player's language. */
export const about = (id: string): Note['values'] => ({ thing: { target: id } });
