import type { AnyStateMachine } from 'xstate';
import * as z from 'zod';
import { parseOrThrow } from '../../guards/explain.js';
import {
  listOf,
  ModeGraph,
  stateDuring,
  UNKNOWN_MODE,
  type ModeOrUnknown,
  type ModeTable,
} from '../../guards/modes.js';
import { fieldsOf } from '../../guards/untrusted.js';
import { modesMachine } from '../../machines/modes.js';

interface ModesDefinition<Mode extends string, Change extends string, Need extends string> extends ModeTable<
  Mode,
  Change,
  Need
> {
  /** The key of the body's state that holds the mode, which also names the chart. `mode` by default. */
  key?: string;
}

/** A body's modes, checked. Make them with `defineModes`, and give them to `defineBody` as `modes`. */
export class Modes<
  Mode extends string = string,
  Change extends string = string,
  Need extends string = string,
> extends ModeGraph<Mode, Change> {
  readonly table: ModeTable<Mode>;
  readonly key: string;
  readonly chart: AnyStateMachine;
  /** Every action that it names. */
  readonly actions: readonly (Change | Need)[];

  constructor(table: ModesDefinition<Mode, Change, Need>) {
    super(table);
    this.table = table;
    this.key = table.key ?? 'mode';
    this.chart = modesMachine(this.key, table);
    this.actions = Object.keys({ ...table.transitions, ...table.needs }) as (Change | Need)[];
  }

  modeIn(state: unknown): ModeOrUnknown<Mode> {
    return this.table.modes.find((mode) => mode === fieldsOf(state)[this.key]) ?? UNKNOWN_MODE;
  }

  /** The state with the mode that the action leaves. */
  predict<State>(state: State, action: string): State {
    const before = this.modeIn(state);
    const after = this.after(before, action);
    return after === before ? state : { ...state, [this.key]: after };
  }
}

/** A dot or a hash would be read as a path through the chart. */
const name = z.string().regex(/^[^.#*\\]+$/, 'expected a name with none of . # * \\');
const names = z.array(name).min(1);
const oneOrMore = z.union([name, names], 'expected a mode, or a list of modes');

const definitionSchema = z.strictObject({
  key: name.optional(),
  modes: names,
  transitions: z.record(
    z.string(),
    z.strictObject({
      from: oneOrMore.optional(),
      to: name,
      doneIn: names.optional(),
      bridge: z.boolean().optional(),
      params: z.record(z.string(), z.unknown()).optional(),
      during: name.optional(),
    }),
  ),
  needs: z.record(z.string(), oneOrMore).optional(),
  groups: z.record(name, names).optional(),
});

function* faultsIn({ modes, transitions, needs = {}, groups = {} }: ModeTable): Generator<string> {
  const strangers = (where: string, named: string | readonly string[] = [], known = modes): string[] =>
    listOf(named)
      .filter((mode) => !known.includes(mode))
      .map((mode) => `${where}: "${mode}" is not one of the modes (${modes.join(', ')})`);

  for (const [action, { from, to, doneIn = [] }] of Object.entries(transitions)) {
    yield* strangers(`transitions.${action}.from`, from, [UNKNOWN_MODE, ...modes]);
    yield* strangers(`transitions.${action}`, [to, ...doneIn]);
    if (Object.hasOwn(needs, action)) yield `needs.${action}: a transition's "from" says what it needs`;
  }
  for (const [action, needed] of Object.entries(needs)) yield* strangers(`needs.${action}`, needed);
  for (const [group, members] of Object.entries(groups)) yield* strangers(`groups.${group}`, members);

  const changing = new Set(Object.values(transitions).map(stateDuring));
  const states = [UNKNOWN_MODE, ...modes, ...Object.keys(groups), ...changing];
  const twice = states.find((state, index) => states.indexOf(state) !== index);
  if (twice !== undefined) yield `the chart already has a state named "${twice}"`;
}

/** Checks a table of modes: which actions change the mode, and which mode each other action needs. */
export function defineModes<const Mode extends string, Change extends string, Need extends string = never>(
  definition: ModesDefinition<Mode, Change, Need>,
): Modes<Mode, Change, Need> {
  parseOrThrow(definitionSchema, definition, 'modes');
  const faults = [...faultsIn(definition)];
  if (faults.length > 0) throw new TypeError(`Invalid modes: ${faults.join('; ')}`);
  return new Modes(definition);
}
