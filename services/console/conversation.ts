import type { Target } from '../../actors/body/definition.js';
import { OPERATOR } from '../../guards/command.js';
import type { EngineEvent, EventOf } from '../../guards/events.js';
import { conditionOf, nodesIn } from '../../guards/plan.js';
import { keyOf } from '../journal/format.js';
import { KEPT } from './limits.js';
import type { Path, Paths } from './paths.js';
import type { CommandRecord, Entry, Remark } from './protocol.js';
import { routeOf } from './route.js';
import type { Subject } from './subject.js';
import { shortened, type Wording } from './wording.js';

/** The reason that the console gives for its own emergency stop. */
export const BY_THE_CONSOLE = 'console';
/** These say no more than the remark itself. */
const PLAIN_REASONS = new Set(['stop', 'emergency_stop', 'replaced', BY_THE_CONSOLE]);
/** Nobody asked for these stops: they come with something else that the page shows. */
const UNREMARKED = new Set(['taken_over', 'closed']);

/** An entry, and what the server alone keeps about it. */
interface Line {
  entry: Entry;
  /** The revision at which it last changed. */
  revision: number;
  path?: Path;
  /** What could be named when it was decided. */
  targets?: readonly Target[];
}

interface ConversationParts {
  subject: Subject;
  wording: Wording;
  paths?: Paths;
  targets(): readonly Target[];
}

/** The engine's events, gathered by command. */
export class Conversation {
  /** Goes up with each change. */
  revision = 0;
  /** By the number of the entry, oldest first. */
  readonly lines = new Map<number, Line>();
  readonly #open = new Map<string, Line>();
  #count = 0;
  /** The engine announces every `resume`, also one that only lets agents act again. */
  #isHeld: boolean;

  constructor(private readonly parts: ConversationParts) {
    this.#isHeld = ['paused', 'yielding', 'userControl'].includes(parts.subject.engine.status().control);
  }

  record(event: EngineEvent): void {
    const remark = this.#remarkOn(event);
    if (remark) this.#add({ source: event.source, remark });
    if (event.type === 'received') this.#receive(event);
    const line = this.#open.get(keyOf(event));
    const command = line?.entry.command;
    if (!command) return;
    this.#follow(line, command, event);
    if (line.path) {
      const { checked, reachedParts, runningParts } = line.path;
      command.checked = [...checked];
      command.parts = { reached: [...reachedParts], running: command.ending ? [] : [...runningParts.values()] };
    }
    if (event.type === 'ended') this.#open.delete(keyOf(event));
    line.revision = ++this.revision;
  }

  /** What happens outside any command. */
  #remarkOn(event: EngineEvent): Remark | undefined {
    const wasHeld = this.#isHeld;
    if (event.type === 'paused' || event.type === 'taken_over') this.#isHeld = true;
    if (event.type === 'resumed' || (event.type === 'stopped' && event.source === OPERATOR)) this.#isHeld = false;
    if (event.type === 'fault') return { kind: 'fault', detail: event.message };
    // Words that stop, pause or resume are a command, and have an entry already.
    if (event.commandId !== undefined) return undefined;
    switch (event.type) {
      case 'stopped': {
        const detail = PLAIN_REASONS.has(event.reason) ? undefined : shortened(event.reason);
        return UNREMARKED.has(event.reason) ? undefined : { kind: event.emergency ? 'emergencyStop' : 'stop', detail };
      }
      case 'paused':
        return { kind: event.reason === 'pause' ? 'paused' : 'yielding' };
      case 'resumed':
        return { kind: wasHeld ? 'resumed' : 'agentsAdmitted' };
      case 'taken_over':
        return { kind: 'takenOver' };
      case 'reset':
        return { kind: 'reset', detail: event.advice };
      default:
        return undefined;
    }
  }

  #receive(event: EventOf<'received'>): void {
    const { source, commandId: id = '', input, redacted: isRedacted } = event;
    const { subject, wording, paths } = this.parts;
    const difference = subject.differenceOf?.(source, id);
    const command = { id, text: wording.input(input), isRedacted, difference, exchanges: [], steps: {} };
    const line = this.#add({ source, command });
    line.path = paths?.find(keyOf(event));
    this.#open.set(keyOf(event), line);
  }

  #follow(line: Line, command: CommandRecord, event: EngineEvent): void {
    const { steps, exchanges } = command;
    const { subject } = this.parts;
    switch (event.type) {
      case 'decided': {
        const { decision } = event;
        command.decision = decision;
        if (decision.steps.length === 0) break;
        line.targets = this.parts.targets();
        // Where a condition decides, no one route is the plan's.
        const hasRoute = decision.verdict !== 'refuse' && !nodesIn(decision.plan ?? []).some(conditionOf);
        command.route = hasRoute ? routeOf(subject.body, subject.engine.status().state, decision.steps) : undefined;
        break;
      }
      case 'asked': {
        const { id, prompt } = event.question;
        if (!exchanges.some((exchange) => exchange.id === id)) exchanges.push({ id, prompt, answers: [] });
        break;
      }
      case 'answered': {
        const { questionId, answer, by } = event;
        const given = { by: shortened(by), answer: typeof answer === 'string' ? shortened(answer) : answer };
        exchanges.find(({ id }) => id === questionId)?.answers.push(given);
        break;
      }
      case 'step_started':
      case 'progress':
        steps[event.index] = { status: 'running', fraction: event.type === 'progress' ? event.fraction : 0 };
        break;
      case 'step_ended':
        steps[event.index] = { status: event.step.status, fraction: steps[event.index]?.fraction ?? 0 };
        break;
      case 'ended': {
        const { status, code, reply, decision } = event.outcome;
        // The outcome of one that was stopped while it waited has a refusal for a decision, which no rule gave.
        if (command.decision) command.decision = decision;
        Object.assign(command, { route: undefined, ending: { status, code, reply } });
        for (const [index, step] of event.outcome.steps.entries())
          steps[index] = { status: step.status, fraction: steps[index]?.fraction ?? 0 };
      }
    }
  }

  #add(details: Omit<Entry, 'number'>): Line {
    const line = { entry: { number: ++this.#count, ...details }, revision: ++this.revision };
    this.lines.set(this.#count, line);
    for (const [number, { entry, path }] of this.lines) {
      if (this.lines.size <= KEPT.entries || number === this.#count) break;
      // A command that has not ended stays, however much is said meanwhile.
      if (entry.command && !entry.command.ending) continue;
      this.lines.delete(number);
      if (path) this.parts.paths?.forget(path);
    }
    return line;
  }
}
