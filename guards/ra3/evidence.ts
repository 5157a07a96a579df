import { abilitiesShownBy, hasPower, type Ability } from './abilities.js';
import type { Command, OperationFact, Replay } from './facts.js';
import { factionOf, isAsset, referencesOf, type KnowledgeEntry, type KnowledgeSet } from './knowledge.js';

const MOVES: readonly Command[] = ['move', 'attack_move', 'force_move', 'reverse_move', 'formation_move'];
/** Anything can be selected, the enemy's units too, so these do not show whose a unit is. */
export const SELECTING: readonly Command[] = ['select', 'deselect', 'make_group', 'select_group'];

/** What the facts show of one UnitId. */
export interface Sightings {
  first: OperationFact;
  owner?: number;
  moved?: OperationFact;
  /** By deed, with the first fact that shows it. */
  abilities: Map<string, Ability & { fact: OperationFact }>;
}

/** Why a unit cannot be some asset. */
export interface Objection {
  kind: 'contradiction' | 'impossibleTimeline';
  reason: string;
  facts: number[];
}

type Test = (entry: KnowledgeEntry) => Objection | undefined;

/** A game's facts and its knowledge, indexed for the rules. */
export class Evidence {
  readonly replay: Replay;
  /** What applies on this map. */
  readonly entries: readonly KnowledgeEntry[];
  readonly units = new Map<number, Sightings>();
  readonly #assets: readonly KnowledgeEntry[];
  readonly #byName = new Map<string, KnowledgeEntry>();
  readonly #factions = new Map<number, string | undefined>();
  /** For each player, the earliest time at which each asset could be theirs. */
  readonly #since = new Map<number, Map<KnowledgeEntry, number>>();

  constructor(replay: Replay, knowledge: KnowledgeSet) {
    this.replay = replay;
    this.entries = knowledge.entries.filter(({ scope }) => scope.kind !== 'map' || scope.name === replay.map);
    this.#assets = this.entries.filter(isAsset);
    for (const entry of this.#assets) {
      for (const name of [entry.id, ...referencesOf(entry, 'variant')]) this.#byName.set(name.toLowerCase(), entry);
    }
    for (const { id, faction } of replay.players) this.#factions.set(id, faction);
    for (const fact of replay.facts) {
      this.#noteUnits(fact);
      this.#noteArrivals(fact);
    }
  }

  asset(name: string): KnowledgeEntry | undefined {
    return this.#byName.get(name.toLowerCase());
  }

  /** A random choice is told by the player's first order. */
  factionOf(player: number): string | undefined {
    return this.#factions.get(player);
  }

  /** Infinity for never. */
  since(player: number, entry: KnowledgeEntry): number {
    if (!entry.tags.includes('starting')) return this.#since.get(player)?.get(entry) ?? Infinity;
    return this.misfit(player, entry) ? Infinity : 0;
  }

  misfit(player: number, entry: KnowledgeEntry): Objection | undefined {
    const [plays, needs] = [this.factionOf(player), factionOf(entry)];
    if (!plays || !needs || plays === needs) return undefined;
    return { kind: 'contradiction', reason: `player ${player} plays ${plays}, and it belongs to ${needs}`, facts: [] };
  }

  tooEarly(player: number, entry: KnowledgeEntry, time: number, facts: number[]): Objection | undefined {
    const since = this.since(player, entry);
    if (since <= time) return undefined;
    const earliest = since === Infinity ? 'never ordered one' : `could have none before ${since} s`;
    return { kind: 'impossibleTimeline', reason: `it is seen by ${time} s, and player ${player} ${earliest}`, facts };
  }

  /**
   * The assets that a unit can be, and why it is none of the others. What it did comes first. Faction and time only
   * narrow that down: when they would leave nothing, the unit was captured, or came with the map.
   */
  assess(unit: Sightings): { candidates: KnowledgeEntry[]; objections: Map<KnowledgeEntry, Objection> } {
    const objections = new Map<KnowledgeEntry, Objection>();
    let candidates = [...this.#assets];
    const narrow = (test: Test): void => {
      for (const entry of candidates) {
        const objection = test(entry);
        if (objection) objections.set(entry, objection);
      }
      candidates = candidates.filter((entry) => !objections.has(entry));
    };
    for (const { deed, heldBy, fact } of unit.abilities.values()) {
      const reason = `it was ordered to ${deed}, which that cannot do`;
      narrow((entry) => (heldBy(entry) ? undefined : { kind: 'contradiction', reason, facts: [fact.id] }));
    }
    for (const test of this.#circumstances(unit)) if (!candidates.every(test)) narrow(test);
    return { candidates, objections };
  }

  #circumstances({ owner, first, moved }: Sightings): Test[] {
    if (owner === undefined) {
      const players = this.replay.players.filter(({ kind }) => kind !== 'observer');
      const absent: Objection = { kind: 'contradiction', reason: 'nobody plays its faction', facts: [] };
      return [(entry) => (players.every(({ id }) => this.misfit(id, entry)) ? absent : undefined)];
    }
    return [
      (entry) => this.misfit(owner, entry),
      (entry) =>
        moved && (entry.tags.includes('structure') || entry.tags.includes('player'))
          ? { kind: 'contradiction', reason: 'it was ordered to move, which that cannot do', facts: [moved.id] }
          : undefined,
      (entry) => this.tooEarly(owner, entry, first.time, [first.id]),
    ];
  }

  #noteUnits(fact: OperationFact): void {
    const sightingsOf = (id: number): Sightings => {
      const unit = this.units.get(id) ?? { first: fact, abilities: new Map() };
      this.units.set(id, unit);
      return unit;
    };
    if (fact.targetId !== undefined) sightingsOf(fact.targetId);
    // A deed that no entry can do shows a gap in the knowledge, and nothing about the unit.
    const abilities = abilitiesShownBy(fact).filter(({ heldBy }) => this.#assets.some(heldBy));
    for (const unit of fact.unitIds.map(sightingsOf)) {
      if (!SELECTING.includes(fact.command)) unit.owner ??= fact.player;
      if (MOVES.includes(fact.command)) unit.moved ??= fact;
      for (const ability of abilities) {
        if (!unit.abilities.has(ability.deed)) unit.abilities.set(ability.deed, { ...ability, fact });
      }
    }
  }

  #noteArrivals({ player, time, command, asset, specialPower }: OperationFact): void {
    const since = this.#since.get(player) ?? new Map<KnowledgeEntry, number>();
    this.#since.set(player, since);
    const bringAlong = (name: string): void =>
      this.#assets.filter((entry) => referencesOf(entry, 'comesWith').includes(name)).forEach(arrive);
    const arrive = (entry: KnowledgeEntry | undefined): void => {
      if (!entry || since.has(entry)) return;
      since.set(entry, time);
      bringAlong(entry.id);
    };

    const ordered = asset === undefined ? undefined : this.asset(asset);
    if (ordered && !this.factionOf(player)) this.#factions.set(player, factionOf(ordered));
    if (command === 'place_building' || command === 'start_production') arrive(ordered);
    if (!specialPower) return;
    bringAlong(specialPower);
    const casters = this.#assets.filter((entry) => this.since(player, entry) <= time && hasPower(entry, specialPower));
    for (const name of casters.flatMap((entry) => referencesOf(entry, 'becomes'))) arrive(this.asset(name));
  }
}
