import { LIMITS } from '../../../guards/limits.js';
import { MEMORY_LIMITS, type Routine, type Taught } from '../../../guards/memory.js';
import type { Note } from '../../../guards/note.js';
import { isStep, mapSteps, type PlanNode } from '../../../guards/plan.js';
import type { PlanReading, Reading } from '../../../guards/reading.js';
import type { CuedStep } from '../../../guards/step.js';
import { actionOf } from '../../body/define.js';
import { signatureOf } from '../../language/signatures.js';
import type { Reference } from '../../language/types.js';
import { once, type BodyContext, type Conversation } from '../body-context.js';
import { lastStart } from './follow-ups.js';
import { Forecast } from './forecast.js';
import { mayBeSecret } from './secrets.js';

export type Nodes = readonly PlanNode<CuedStep>[];

/** No action's name can be said, so none of a body's own is likely to begin like this. */
const PREFIX = 'reference:';

/** Each costs a reading, and reading must not delay a stop. */
const MOST_CLAUSES_TRIED = 8;

export const referenceTo = (kind: Reference['kind'], name = ''): Reference => ({
  kind,
  name,
  action: `${PREFIX}${kind}:${name}`,
});
export const WAY_BACK = referenceTo('back');
/** Stands for the last plan if that was a tree, which the reader could only repeat flat. */
export const LAST_TREE: CuedStep = { action: `${PREFIX}again`, params: {} };

export const isReference = ({ action }: CuedStep): boolean => action.startsWith(PREFIX);

export class ExpansionError extends Error {
  constructor(readonly note: Note) {
    super(note.code);
  }
}

/** Why a reading is no plan. */
export const causeOf = (reading: Reading): Note =>
  reading.kind === 'refused'
    ? reading.note
    : reading.kind === 'doubt' && !reading.steps.concat(...reading.suggestions).some(isReference)
      ? reading.question
      : { code: 'not_understood' };

const areAlike = (rounds: readonly Nodes[]): boolean =>
  new Set(rounds.map((round) => JSON.stringify(round))).size === 1;

/** The command or routine that some steps belong to. */
interface Scope {
  /** Where the body is when it begins, which is where "come back" leads. */
  origin: () => unknown;
  /** The routines that it stands within. */
  within: readonly string[];
  /** How many steps came before it. */
  startsAt: number;
}

/** Puts steps in the place of one command's references. Throws an `ExpansionError` for one that has none. */
export class Expansion {
  /** The readings of the routines that were used, by name. */
  readonly readings = new Map<string, PlanReading>();
  readonly #forecast: Forecast;
  /** Set while the last steps led to a known position, which then needs no forecast. */
  #position: unknown;
  #count = 0;
  #characters = 0;

  constructor(
    private readonly context: BodyContext,
    private readonly conversation: Conversation,
    private readonly taught: Taught,
    /** Reads a routine's words, and leaves their references in. */
    private readonly read: (text: string) => Reading,
    private readonly clausesIn: (text: string) => string[],
  ) {
    this.#forecast = new Forecast(context);
  }

  of(nodes: Nodes): Nodes {
    return this.#block(nodes, this.#scopeWithin([]));
  }

  #scopeWithin(within: readonly string[]): Scope {
    const [known, state] = [this.#position, this.#forecast.mark()];
    return { origin: once(() => known ?? this.#positionIn(state())), within, startsAt: this.#count };
  }

  #positionIn(state: unknown): unknown {
    return state === undefined ? undefined : this.context.body.places?.here(state);
  }

  #block(nodes: Nodes, scope: Scope): PlanNode<CuedStep>[] {
    return nodes.flatMap((node) => this.#node(node, scope));
  }

  #node(node: PlanNode<CuedStep>, scope: Scope): Nodes {
    if (isStep(node))
      return isReference(node) ? this.#withManner(this.#reference(node, scope), node) : this.#step(node);
    if ('repeat' in node) {
      // Each round may start somewhere else, so rounds that differ are written out.
      const rounds = this.#rounds(node.steps, node.repeat, scope);
      return areAlike(rounds) ? [{ ...node, steps: rounds[0] ?? [] }] : rounds.flat();
    }
    if ('together' in node) return [{ together: node.together.map((block) => this.#unforeseen(block, scope)) }];
    const [steps = [], ...others] = this.#rounds(node.steps, 'until' in node ? Math.min(2, node.atMost) : 1, scope);
    const otherwise = this.#unforeseen('if' in node ? (node.else ?? []) : [], scope);
    if ('if' in node) return [{ if: node.if, steps, ...(otherwise.length > 0 && { else: otherwise }) }];
    if (areAlike([steps, ...others])) return [{ ...node, steps }];
    throw new ExpansionError({ code: 'way_unknown' });
  }

  #rounds(block: Nodes, count: number, scope: Scope): PlanNode<CuedStep>[][] {
    const rounds = [];
    while (rounds.length < count) rounds.push(this.#block(block, scope));
    return rounds;
  }

  /** A block before and after which the body could be anywhere. */
  #unforeseen(block: Nodes, scope: Scope): PlanNode<CuedStep>[] {
    this.#forecast.branch();
    this.#position = undefined;
    const expanded = this.#block(block, scope);
    this.#position = undefined;
    return expanded;
  }

  #step(step: CuedStep): Nodes {
    this.#countOne();
    this.#position = undefined;
    this.#forecast.add(step);
    return [step];
  }

  #countOne(): void {
    if (++this.#count > LIMITS.planSteps)
      throw new ExpansionError({ code: 'too_many_steps', values: { limit: LIMITS.planSteps } });
  }

  /** In "patrol slowly", each step that has a speed is given that one. */
  #withManner(nodes: Nodes, { params, cues = [] }: CuedStep): Nodes {
    if (Object.keys(params).length + cues.length === 0) return nodes;
    return mapSteps(nodes, (step) => {
      const signature = signatureOf(actionOf(this.context.body, step.action) ?? {});
      const given = Object.entries(params).filter(([param]) => signature?.has(param));
      return {
        ...step,
        params: { ...step.params, ...Object.fromEntries(given) },
        cues: [...(step.cues ?? []), ...cues],
      };
    });
  }

  #reference({ action }: CuedStep, scope: Scope): Nodes {
    const { places, routines } = this.taught;
    if (action === WAY_BACK.action) return this.#goTo(this.#wayBack(scope));
    const place = places.find(({ name }) => referenceTo('place', name).action === action);
    if (place) return this.#goTo(place.position);
    const routine = routines.find(({ name }) => referenceTo('routine', name).action === action);
    if (routine) return this.#routine(routine, scope);
    const { lastTree } = this.conversation;
    if (action === LAST_TREE.action && lastTree) return this.#block(lastTree, scope);
    throw new ExpansionError({ code: 'not_understood' });
  }

  /** With nothing before it, "come back" is about an earlier command. After "turn round" it may be, so it is not guessed. */
  #wayBack({ origin, startsAt }: Scope): unknown {
    if (this.#count === startsAt) return lastStart(this.context, this.conversation.source);
    const own = this.#forecast.steps?.slice(startsAt);
    const mayStay = own?.every(({ target }) => target === undefined) && this.#position === undefined;
    const end = mayStay ? this.#positionIn(this.#forecast.mark()()) : undefined;
    return end !== undefined && JSON.stringify(end) === JSON.stringify(origin()) ? undefined : origin();
  }

  #goTo(position: unknown): Nodes {
    const steps = position === undefined ? undefined : this.context.body.places?.goTo(position, this.#forecast.mark());
    if (!steps) throw new ExpansionError({ code: 'way_unknown' });
    if (steps.length === 0) this.#countOne();
    const nodes = steps.flatMap((step) => this.#step(step));
    this.#position = position;
    return nodes;
  }

  #routine({ name, request }: Routine, { within }: Scope): Nodes {
    if (within.includes(name)) throw new ExpansionError({ code: 'routine_calls_itself', values: { name } });
    const reading = typeof request === 'string' ? this.#readingOf(name, request) : { tree: request, steps: [] };
    return this.#block(reading.tree ?? reading.steps, this.#scopeWithin([...within, name]));
  }

  #readingOf(name: string, request: string): PlanReading {
    const known = this.readings.get(name);
    if (known) return known;
    const limit = MEMORY_LIMITS.routinesInOneCommand;
    if (this.readings.size === limit || (this.#characters += request.length) > LIMITS.utteranceCharacters)
      throw new ExpansionError({ code: 'too_many_routines', values: { limit } });
    const reading = this.read(request);
    if (reading.kind !== 'plan') {
      const why = (['unread', 'inert'].includes(reading.kind) && this.#unreadPartOf(request)) || causeOf(reading);
      throw new ExpansionError({ code: 'routine_unreadable', values: { name, why } });
    }
    this.readings.set(name, reading);
    return reading;
  }

  /** Points to what a routine lacks, such as another routine or a place that has been forgotten. */
  #unreadPartOf(request: string): Note | undefined {
    if (mayBeSecret(this.context, request)) return undefined;
    const clauses = this.clausesIn(request).slice(0, MOST_CLAUSES_TRIED);
    const words = clauses.find((clause) => this.read(clause).kind === 'unread') ?? request;
    return { code: 'words_unknown', values: { words } };
  }
}
