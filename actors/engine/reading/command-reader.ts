import { LIMITS } from '../../../guards/limits.js';
import { keyOfName, MEMORY_LIMITS, type Taught } from '../../../guards/memory.js';
import type { Note } from '../../../guards/note.js';
import { frozenCopy, isRecord } from '../../../guards/plain-data.js';
import { isStep, nodesIn, stepsIn } from '../../../guards/plan.js';
import type { Doubt, Meaning, PlanReading, Reading } from '../../../guards/reading.js';
import type { CuedStep } from '../../../guards/step.js';
import { defaultRounds, loosest } from '../../language/index.js';
import type { ConversationReader, Reference, Scene } from '../../language/types.js';
import type { BodyContext, Conversation } from '../body-context.js';
import { Expansion, ExpansionError, isReference, LAST_TREE, referenceTo, WAY_BACK, type Nodes } from './expansion.js';
import { refused } from './follow-ups.js';

/** A question about a command with references keeps them, since its answer is read with the same words. */
interface DraftWithReferences {
  references: readonly Reference[];
  draft: unknown;
}

const hasReferences = (draft: unknown): draft is DraftWithReferences => isRecord(draft) && 'references' in draft;

const stepsOf = (reading: Reading): readonly CuedStep[] =>
  reading.kind === 'plan'
    ? reading.steps
    : 'suggestions' in reading
      ? [...('steps' in reading ? reading.steps : []), ...reading.suggestions.flat()]
      : [];

/** Whether a plan took these words for free text, as in "type hello". */
export const holdsAsText = ({ steps }: PlanReading, words: string): boolean =>
  steps.some(({ params }) =>
    Object.values(params).some((value) => typeof value === 'string' && keyOfName(value).includes(keyOfName(words))),
  );

/** The reader counted a routine as one step when it assumed how often a loop may go round. */
function withBoundsAgain(expanded: Nodes, given: readonly Note[]): { nodes: Nodes; assumptions: Note[] } {
  const assumptions = [...given];
  const nodes = expanded.map((node) => {
    if (!('until' in node)) return node;
    const at = assumptions.findIndex(({ code, values }) => code === 'bound_assumed' && values?.rounds === node.atMost);
    if (at < 0) return node;
    const atMost = Math.min(node.atMost, defaultRounds(node.steps));
    assumptions[at] = { code: 'bound_assumed', values: { rounds: atMost } };
    return { ...node, atMost };
  });
  return { nodes: frozenCopy(nodes), assumptions };
}

/** Reads commands in which routines, taught places and "come back" may stand, and gives them as plain steps. */
export class CommandReader {
  readonly #words: ConversationReader;
  /** With no memory of the conversation, as a name or a routine is read. */
  readonly #bare: Scene;

  constructor(
    private readonly context: BodyContext,
    private readonly conversation: Conversation,
    private readonly scene: Scene,
    private readonly taught: Taught = context.memory.taught,
  ) {
    this.#words = context.grammar.conversation(context.body.queries);
    this.#bare = { ...scene, lastPlan: undefined, lastTarget: undefined, pending: undefined };
  }

  /** The scene to read a text in without references. A question that has some cannot be answered there. */
  get plainScene(): Scene {
    return hasReferences(this.scene.pending?.draft) ? { ...this.scene, pending: undefined } : this.scene;
  }

  /** `plain` is the text's reading without references. */
  read(text: string, plain: Reading): Reading {
    const { scene } = this;
    const draft = scene.pending?.draft;
    const open = hasReferences(draft) ? draft : undefined;
    const references = open
      ? [...open.references, ...this.#referencesIn(text, plain)]
      : this.#referencesIn(text, plain);
    const pending = scene.pending && open ? { ...scene.pending, draft: open.draft } : scene.pending;
    const reading = this.#withReferences(references, text, { ...scene, pending }, plain);
    if (!stepsOf(reading).some(isReference)) return reading;
    const { language, answers } = reading;
    // "Come back" is a way to call a moving body off, whatever follows it.
    const whileMoving = stepsOf(reading)[0]?.action === WAY_BACK.action ? 'stop' : reading.whileMoving;
    return { ...this.#expanded(reading, references), language, whileMoving, answers };
  }

  /** What saying a routine's name would come to. */
  readRoutine(name: string): Meaning {
    const steps = [{ action: referenceTo('routine', name).action, params: {} }];
    return this.#expanded({ kind: 'plan', steps, assumptions: [] }, []);
  }

  /** Whether a name already means something. A place's is never said alone, so it may be a word of warning: "stairs". */
  isTaken(name: string, kind: 'routine' | 'place'): boolean {
    const reading = this.context.grammar.read(name, this.#bare);
    const talk = this.#words.talkIn(name, this.#bare, reading);
    const isCommand =
      reading.kind === 'doubt'
        ? reading.steps.length + reading.suggestions.length > 0 || reading.question.code === 'nothing_to_repeat'
        : !['unread', 'inert'].includes(reading.kind);
    if (isCommand || this.context.grammar.findStop(name)) return true;
    if (kind === 'place') return false;
    const isRemark = reading.whileMoving !== undefined && reading.whileMoving !== 'harmless';
    return (
      isRemark ||
      (talk !== undefined && talk.kind !== 'praise') ||
      (reading.kind === 'inert' && reading.why === 'negated')
    );
  }

  /** Whether a routine of this name would be heard in its own name. */
  canBeSaid(name: string): boolean {
    return this.#words.readWith([referenceTo('routine', name)], name, this.#bare).kind === 'plan';
  }

  /** A plan that was read without them stands, unless it took a routine's name for text: "type hello, then patrol". */
  #referencesIn(text: string, plain: Reading): Reference[] {
    const { places } = this.context.body;
    const said = keyOfName(text);
    const isPlan = plain.kind === 'plan';
    const named = (kind: 'routine' | 'place', entries: readonly { name: string }[]): Reference[] =>
      entries
        .map(({ name }) => name)
        .filter((name) => said.includes(keyOfName(name)) && (!isPlan || holdsAsText(plain, name)))
        .sort((a, b) => b.length - a.length)
        .slice(0, 2 * MEMORY_LIMITS.routinesInOneCommand)
        .filter((name) => !this.isTaken(name, kind))
        .map((name) => referenceTo(kind, name));
    return [
      ...named('routine', this.taught.routines),
      ...(places && !places.addTo ? named('place', this.taught.places) : []),
      ...(places && !isPlan && this.#words.mentionsWayBack(text, this.#bare) ? [WAY_BACK] : []),
    ];
  }

  /** The reading with references if it uses one, and otherwise the plain one. A forbidden phrase stays forbidden. */
  #withReferences(references: readonly Reference[], text: string, scene: Scene, plain: Reading): Reading {
    if (references.length === 0 || (plain.kind === 'refused' && plain.critical)) return plain;
    const reading = this.#words.readWith(references, text, scene);
    const isUsed = reading.kind !== 'unread' && (stepsOf(reading).some(isReference) || reading.answers);
    // A stop word is excused only by a command that is understood whole.
    return isUsed && (plain.kind !== 'stop' || reading.kind === 'plan') ? reading : plain;
  }

  #expansion(): Expansion {
    const read = (request: string): Reading => {
      const plain = this.context.grammar.read(request, this.#bare);
      return this.#withReferences(this.#referencesIn(request, plain), request, this.#bare, plain);
    };
    const clausesIn = (request: string): string[] => this.#words.clausesIn(request, this.#bare);
    return new Expansion(this.context, this.conversation, this.taught, read, clausesIn);
  }

  #expanded(meaning: Meaning, references: readonly Reference[]): Meaning {
    try {
      if (meaning.kind === 'plan') return this.#plan(meaning);
      return meaning.kind === 'doubt' ? this.#doubt(meaning, references) : { kind: 'unread', suggestions: [] };
    } catch (error) {
      if (!(error instanceof ExpansionError)) throw error;
      const { code, values } = error.note;
      if (code === 'not_understood') return { kind: 'unread', suggestions: [] };
      // The speaker can say where to, so that is a question.
      if (code === 'way_unknown')
        return { kind: 'doubt', question: error.note, steps: [], options: [], suggestions: [] };
      return refused(code, values);
    }
  }

  #plan(plan: PlanReading): Meaning {
    const expansion = this.#expansion();
    const { nodes, assumptions } = withBoundsAgain(expansion.of(plan.tree ?? plan.steps), plan.assumptions);
    const steps = stepsIn(nodes);
    if (!steps) return refused('too_many_steps', { limit: LIMITS.planSteps });
    if (steps.length === 0) return refused('there_already');
    const parts = [plan, ...expansion.readings.values()];
    const delays = parts.flatMap(({ delayMs }) => delayMs ?? []);
    const isAlone = parts.length === 2 && plan.steps.length === 1 && !plan.tree;
    // A plan has one delay, at its start.
    if (delays.length > (plan.delayMs !== undefined || isAlone ? 1 : 0)) return refused('routine_has_delay');
    return {
      kind: 'plan',
      steps,
      ...(!nodes.every(isStep) && { tree: nodes }),
      delayMs: delays[0],
      assumptions: [...assumptions, ...parts.slice(1).flatMap((part) => part.assumptions)],
      named: loosest(parts.map(({ named }) => named)),
    };
  }

  /** A question shows the steps that its references stand for. What it could not show in full is not asked about. */
  #doubt(doubt: Doubt, references: readonly Reference[]): Doubt {
    const whole = (steps: Nodes): Nodes => {
      const expansion = this.#expansion();
      const nodes = expansion.of(steps);
      if ([...expansion.readings.values()].every(({ delayMs }) => delayMs === undefined)) return nodes;
      throw new ExpansionError({ code: 'not_understood' });
    };
    const flat = (steps: Nodes): CuedStep[] => {
      const nodes = whole(steps);
      if (nodes.every(isStep)) return [...nodes];
      throw new ExpansionError({ code: 'not_understood' });
    };
    const shown = (value: unknown): unknown => {
      if (Array.isArray(value)) return value.map(shown);
      if (!isRecord(value)) return value;
      if (Array.isArray(value.steps)) return { steps: whole(value.steps) };
      return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, shown(inner)]));
    };
    return {
      ...doubt,
      question: shown(doubt.question) as Doubt['question'],
      steps: nodesIn(whole(doubt.steps)).filter(isStep),
      suggestions: doubt.suggestions.map(flat),
      draft: { references, draft: doubt.draft },
    };
  }
}

/** The scene in which "again" after a tree gives a reference to that tree. */
export const withLastTree = (scene: Scene, { lastTree }: Conversation): Scene =>
  lastTree ? { ...scene, lastPlan: [LAST_TREE] } : scene;
