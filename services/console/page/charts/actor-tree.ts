import type { LiveActor, Moment } from '../../protocol.js';
import { button, html, type Child } from '../dom.js';
import { defineTexts } from '../texts.js';

const t = defineTexts({
  ended: { en: 'ended', zh: '已结束', ja: '終了' },
  otherCharts: { en: 'Other charts', zh: '其他状态图', ja: 'その他の状態図' },
});

/** An actor as it was at the moment that is looked at. */
interface ActorNode extends LiveActor {
  key: string;
  isOnPath: boolean;
}

export const keyOf = ({ actor }: Pick<Moment, 'actor'>): string => JSON.stringify(actor);

export const leavesOf = (ids: readonly string[]): string =>
  ids
    .filter((id) => !ids.some((other) => other.startsWith(`${id}.`)))
    .map((id) => id.split('.').at(-1))
    .join(' · ');

/**
 * The actors that run now, and those of one command's path. With a `cursor`, each is as that path last left it, and the
 * actors of other commands are left out.
 */
export function actorsAt(live: readonly LiveActor[], path: readonly Moment[], cursor: number | undefined): ActorNode[] {
  const nodes = new Map<string, ActorNode>();
  const isNow = cursor === undefined;
  for (const each of live) {
    if (!isNow && /^(command|dry-run):/.test(each.actor[1] ?? '')) continue;
    nodes.set(keyOf(each), { ...each, states: isNow ? each.states : [], key: keyOf(each), isOnPath: false });
  }
  for (const { actor, name, after } of isNow ? path : path.slice(0, cursor + 1)) {
    const key = keyOf({ actor });
    nodes.set(key, { actor, name, key, isOnPath: true, states: isNow ? (nodes.get(key)?.states ?? []) : after });
  }
  return [...nodes.values()];
}

/** `charts` are the names of all that can be drawn. Pressing an actor, or a chart that has none, chooses it. */
export function drawActorTree(
  nodes: ActorNode[],
  charts: string[],
  chosen: { name: string; key?: string },
  choose: (choice: { name: string; key?: string }) => void,
): Child[] {
  const tab = (name: string, key: string | undefined, ...label: Child[]): HTMLElement =>
    button(
      { value: name, 'aria-pressed': name === chosen.name && key === chosen.key },
      () => choose({ name, key }),
      ...label,
    );

  function drawChildren(parent: string[]): Child {
    const children = nodes.filter(({ actor }) => keyOf({ actor: actor.slice(0, -1) }) === keyOf({ actor: parent }));
    // The services have no charts, and come last.
    children.sort((one, other) => Number(charts.includes(other.name)) - Number(charts.includes(one.name)));
    return children.length > 0 && html('ul', {}, ...children.map(drawNode));
  }

  function drawNode({ actor, name, key, states, isOnPath }: ActorNode): HTMLElement {
    const id = html('b', {}, actor.at(-1));
    const state = html('small', {}, leavesOf(states) || (isOnPath && t.ended));
    const label = charts.includes(name) ? tab(name, key, id, state) : html('span', {}, id);
    return html('li', { class: isOnPath ? 'taken' : undefined }, label, drawChildren(actor));
  }

  const others = charts.filter((name) => !nodes.some((node) => node.name === name));
  return [
    drawChildren([]),
    others.length > 0 && nodes.length > 0 && html('h3', {}, t.otherCharts),
    others.length > 0 &&
      html('ul', {}, ...others.map((name) => html('li', {}, tab(name, undefined, html('b', {}, name))))),
  ];
}
