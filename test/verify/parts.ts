import { getMicrosteps, initialTransition } from 'xstate';
import { adviserFor } from '../../actors/engine/consultation.js';
import { decidingPorts, sequencePorts } from '../../actors/engine/charts.js';
import { Gate, openGate } from '../../actors/engine/gate.js';
import { hearAgain } from '../../actors/engine/hearing.js';
import { Setting } from '../../actors/engine/setting.js';
import { machines } from '../../index.js';
import { recordingDriver } from '../engine/hoist.js';
import { POLICY, stateWith, testBody, UNREADABLE, type Hazard } from './body.js';

export const CHARTS = [
  'control',
  'command',
  'interpretation',
  'review',
  'safety',
  'confirmation',
  'sequence',
  'emergencyStop',
];
export const PARTS = [...CHARTS, 'gate'];

/** Numbers values by their JSON, so that a whole world is a short list of numbers. */
export class Table<Value = any> {
  readonly values: Value[] = [];
  readonly #ids = new Map<string, number>();

  id(value: Value, key = JSON.stringify(value)): number {
    let id = this.#ids.get(key);
    if (id === undefined) this.#ids.set(key, (id = this.values.push(value) - 1));
    return id;
  }
}

/** Stand-ins for shipped parts, with which a test seeds a fault. */
export interface Swaps {
  charts?: Record<string, any>;
  Gate?: typeof Gate;
}

/**
 * The shipped charts, ports and gate, stepped one input at a time. Only the driver, the model and the timers are not
 * real: calls to them come back as things seen.
 */
export class Parts {
  /** Local states. A chart's is its snapshot and timers; the gate's, its data and whether its timer is set. */
  readonly states = new Table();
  readonly setting: Setting;
  readonly #machines;
  readonly #Gate;
  #hazard: Hazard = 'none';
  #posted: any[] = [];
  #seen: any[] = [];
  #via: unknown[] = [];

  constructor(
    private readonly bounds: { model?: boolean; slowHalts?: boolean },
    swaps: Swaps = {},
  ) {
    this.#machines = { ...machines, ...swaps.charts };
    this.#Gate = swaps.Gate ?? Gate;
    const driver = recordingDriver({}, { state: () => stateWith(this.#hazard) });
    this.setting = new Setting(testBody(driver), POLICY, [], driver, bounds.model ? async () => ({}) : undefined);
  }

  start(): number[] {
    const { setting } = this;
    const unread = { command: { input: UNREADABLE }, heard: { language: 'en' } } as any;
    const remainderOf = (step) => {
      this.#seen.push({ saw: 'remainder' });
      return setting.body.actions[step.action].remainder?.(step, setting.look(), setting.look(), 0);
    };
    const ports = {
      ...decidingPorts(
        setting,
        (command) => hearAgain(setting, command),
        (draft) => adviserFor(setting, unread).validate(draft),
      ),
      confirmation: { policy: POLICY },
      sequence: sequencePorts(setting, remainderOf),
    };
    const charts = CHARTS.map((name) => {
      const [snapshot] = initialTransition(this.#machines[name], { ...ports[name], post: this.#post });
      return this.#chartState(name, snapshot, []);
    });
    return [...charts, this.states.id({ gate: openGate(), awaitsRest: false })];
  }

  /** `input` is a letter, `{ timer }` for one that fires, or `{ call, args }` for a method of the gate. */
  step(part: string, stateId: number, input, hazard: Hazard) {
    this.#hazard = hazard;
    this.#posted = [];
    this.#via = [];
    this.#seen = input.type === 'RECHECK' ? [{ saw: 'recheck', serial: input.serial, hazard }] : [];
    const state = this.states.values[stateId];
    const next = part === 'gate' ? this.#stepGate(state, input) : this.#stepChart(part, state, input);
    return { next, via: this.#via, posted: this.#posted, seen: this.#seen };
  }

  readonly #post = (letter) => {
    if (letter.to === 'host' || letter.to === 'author') this.#seen.push({ saw: letter.to, ...letter });
    else this.#posted.push(letter);
  };

  #stepChart(name: string, { snapshot, timers }, input): number {
    const fired = timers.find(({ id }) => id === input.timer);
    let left = timers.filter((timer) => timer !== fired);
    const microsteps = getMicrosteps(this.#machines[name], snapshot, fired?.event ?? input);
    this.#via = microsteps.map(([{ value }]) => value);
    for (const { type, params, info, exec } of microsteps.flatMap(([, actions]) => actions) as any[]) {
      if (type === 'xstate.raise') left = [...left, { id: params.id, delay: params.delay, event: params.event }];
      else if (type === 'xstate.cancel') left = left.filter(({ id }) => id !== params.sendId);
      else exec?.(info, params);
    }
    return this.#chartState(name, microsteps.at(-1)?.[0] ?? snapshot, left);
  }

  #chartState(name: string, snapshot, timers): number {
    return this.states.id(
      { snapshot, timers },
      JSON.stringify([name, snapshot.value, { ...snapshot.context, ports: 0 }, timers]),
    );
  }

  #stepGate(state, input): number {
    let awaitsRest = state.awaitsRest && input.call !== 'settlingTimedOut';
    const link = {
      start: (call, serial, toSend) => this.#seen.push({ saw: 'perform', call, serial, ...toSend }),
      abort: () => this.#seen.push({ saw: 'abort' }),
      halt: (call, request) => {
        this.#seen.push({ saw: 'halt', ...request, call: this.bounds.slowHalts ? call : undefined });
        if (!this.bounds.slowHalts) gate.haltSettled(call);
      },
      awaitRest: (waiting) => (awaitsRest = waiting),
    };
    const gate = new this.#Gate(link, { post: this.#post }, structuredClone(state.gate));
    if (input.call) gate[input.call](...input.args);
    else gate.receive(input);
    const next = { gate: gate.state, awaitsRest };
    return this.states.id(
      next,
      JSON.stringify([
        Object.entries(gate.state)
          .filter(([, value]) => value !== undefined)
          .sort(([a], [b]) => a.localeCompare(b)),
        awaitsRest,
      ]),
    );
  }
}
