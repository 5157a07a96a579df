import { outsideMoves, type Bounds } from './outside.js';
import { CHARTS, Parts, PARTS, Table, type Swaps } from './parts.js';
import { checkState, freshWatcher, watch } from './promises.js';

/** Each part's local state, the watcher's, and the letters on their way, oldest first. All are numbers from tables. */
export interface World {
  parts: number[];
  watcher: number;
  mail: number[];
}

type OnStep = (part: string, from: number, input: number, step) => void;

const GATE = PARTS.indexOf('gate');
const HAZARDS = ['none', 'people', 'jammed', 'private', 'burning'];
/** Larger than any table gets, so that two ids make one exact number. */
const ROW = 2 ** 24;

function cached<Value>(cache: Map<number, Value>, key: number, compute: () => Value): Value {
  let value = cache.get(key);
  if (value === undefined) cache.set(key, (value = compute()));
  return value;
}

/** The parts composed. Local steps are worked out once each, which is what makes millions of worlds affordable. */
export class System {
  readonly parts: Parts;
  readonly inputs = new Table();
  readonly watchers = new Table();
  readonly moves = new Table();
  readonly #happenings = new Table();
  readonly #steps = new Map();
  readonly #watched = new Map();
  readonly #outside = new Map();
  readonly #timers = new Map();
  readonly #deliveries = new Map();

  constructor(
    readonly bounds: Bounds,
    swaps?: Swaps,
  ) {
    this.parts = new Parts(bounds, swaps);
  }

  start(): World {
    const world = { parts: this.parts.start(), watcher: this.watchers.id(freshWatcher()), mail: [] };
    return this.bounds.slowConnect ? world : this.settle(this.apply(world, this.otherMoves(world)[0]));
  }

  /** Delivers every letter in the order posted, as the real router does. */
  settle(world: World, onStep?: OnStep): World {
    while (world.mail.length > 0) world = this.apply(world, this.deliveries(world)[0], onStep);
    return world;
  }

  /** Only the order within each pair of sender and receiver counts. */
  key({ parts, watcher, mail }: World): string {
    const sorted = this.bounds.inOrder
      ? mail
      : mail.toSorted((a, b) => this.inputs.values[a].pair - this.inputs.values[b].pair);
    return `${parts.join()};${watcher};${sorted.join()}`;
  }

  /** Any letter may arrive next, unless an earlier one between the same two actors has not. */
  deliveries({ mail }: World): number[] {
    const pairOf = (id: number) => this.inputs.values[id].pair;
    return mail
      .filter((id, at) => mail.findIndex((other) => pairOf(other) === pairOf(id)) === at)
      .map((id) =>
        cached(this.#deliveries, id, () => this.moves.id({ deliver: id, inputs: [{ input: id }], isBound: true })),
      );
  }

  /**
   * All that may happen next. The emergency stop's chart has one sender and no timer, and posts to no actor, so its
   * letters commute with every other move, and only one order of them is tried.
   */
  nextMoves(world: World): number[] {
    const deliveries = this.deliveries(world);
    if (this.bounds.inOrder && deliveries.length > 0) {
      return [deliveries[0], ...this.otherMoves(world).filter((id) => !this.moves.values[id].isBound)];
    }
    const independent = deliveries.find(
      (id) => this.inputs.values[this.moves.values[id].deliver].input.to === 'emergencyStop',
    );
    return independent === undefined ? [...deliveries, ...this.otherMoves(world)] : [independent];
  }

  /** Any timer that is set may fire next, whatever its length, and the outside may do anything within the bounds. */
  otherMoves({ parts, watcher }: World): number[] {
    const timers = parts.flatMap((state, part) =>
      cached(this.#timers, state * 16 + part, () => this.#timersOf(PARTS[part], state)),
    );
    const outside = cached(this.#outside, watcher, () =>
      outsideMoves(this.watchers.values[watcher], this.bounds, this.parts.setting).map((move) => this.#move(move)),
    );
    return [...timers, ...outside];
  }

  /** The world after a move. It throws `Broken` if a promise is. */
  apply(before: World, moveId: number, onStep?: OnStep): World {
    const move = this.moves.values[moveId];
    const parts = before.parts.slice();
    const mail = before.mail.slice();
    if (move.deliver !== undefined) mail.splice(mail.indexOf(move.deliver), 1);
    let watcher = move.did === undefined ? before.watcher : this.#watch(before.watcher, move.did);
    for (const { input, isLetter } of move.inputs) {
      if (isLetter) {
        mail.push(input);
        continue;
      }
      const { part } = this.inputs.values[input];
      const step = this.#step(part, parts[part], input, this.watchers.values[watcher].hazard);
      onStep?.(PARTS[part], parts[part], input, step);
      parts[part] = step.next;
      mail.push(...step.posted);
      for (const happening of step.seen) watcher = this.#watch(watcher, happening);
    }
    return { parts, watcher, mail };
  }

  check(world: World, moves: readonly number[]): void {
    checkState(this.watchers.values[world.watcher], {
      noLetters: world.mail.length === 0,
      nothingToCome: !moves.some((id) => this.moves.values[id].isBound),
      values: () => this.values(world),
    });
  }

  values({ parts }: World): Record<string, any> {
    return Object.fromEntries(CHARTS.map((name, part) => [name, this.parts.states.values[parts[part]].snapshot.value]));
  }

  happening(id: number) {
    return this.#happenings.values[id];
  }

  describe(moveId: number): string {
    const { did, deliver } = this.moves.values[moveId];
    if (did === undefined) {
      const { from, input } = this.inputs.values[deliver];
      return `${from} -> ${input.to}: ${input.type}`;
    }
    const { act, cost: _cost, ...details } = this.happening(did);
    return `${act} ${Object.keys(details).length > 0 ? JSON.stringify(details) : ''}`.trim();
  }

  #input(part: string, input, from?: string): number {
    const pair = [...PARTS, 'author'].indexOf(from!) * 16 + PARTS.indexOf(part);
    return this.inputs.id({ part: PARTS.indexOf(part), input, from, pair });
  }

  #move({ did, inputs: given, isBound = false }): number {
    const inputs = given.map(({ part, from, input }) => ({
      input: this.#input(part ?? input.to, input, from),
      isLetter: !part,
    }));
    return this.moves.id({ did: this.#happenings.id(did), inputs, isBound });
  }

  #timersOf(part: string, stateId: number): number[] {
    const { timers, awaitsRest } = this.parts.states.values[stateId];
    const fire = (details, input) =>
      this.#move({ did: { act: 'timer', part, ...details }, inputs: [{ part, input }], isBound: true });
    if (part !== PARTS[GATE]) return timers.map(({ id, delay }) => fire({ id, delay }, { timer: id }));
    return awaitsRest
      ? [fire({ delay: this.parts.setting.policy.settleTimeoutMs }, { call: 'settlingTimedOut', args: [] })]
      : [];
  }

  #step(part: number, state: number, input: number, hazard) {
    return cached(this.#steps, (state * ROW + input) * 8 + HAZARDS.indexOf(hazard), () => {
      const { next, via, posted, seen } = this.parts.step(PARTS[part], state, this.inputs.values[input].input, hazard);
      return {
        next,
        via,
        posted: posted.map((letter) => this.#input(letter.to, letter, PARTS[part])),
        seen: seen.map((happening) => this.#happenings.id(happening)),
      };
    });
  }

  #watch(watcher: number, happening: number): number {
    return cached(this.#watched, watcher * ROW + happening, () =>
      this.watchers.id(watch(this.watchers.values[watcher], this.happening(happening))),
    );
  }
}
