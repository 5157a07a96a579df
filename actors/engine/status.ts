import type { Question } from '../../guards/decision.js';
import { frozenCopy } from '../../guards/plain-data.js';
import { withoutCues, type Step } from '../../guards/step.js';
import type { Ticket } from './ticket.js';
import type { Works } from './works.js';

/** A waiting command. It is a proposal too, unless its text has no steps yet. */
export interface Queued {
  id: string;
  source: string;
  steps: Step[];
  text?: string;
}

export interface Running {
  id: string;
  source: string;
  /** The step that was last sent, its place in the plan, and how much of it is done. */
  step: Step;
  index: number;
  fraction: number;
  /** A proposal of what is left. Of the current step it holds the remainder, if the action has one. */
  remaining: { steps: Step[] };
}

export interface Status<State = unknown> {
  control: 'idle' | 'active' | 'yielding' | 'paused' | 'userControl' | 'fault';
  latched: boolean;
  /** While latched: whether the body has been seen to stop. */
  halt?: 'halting' | 'confirmed' | 'unconfirmed';
  fault?: { code: string; message: string };
  /** Agents are refused until `resume`. */
  agentsBarred: boolean;
  queue: Queued[];
  question?: Question;
  running?: Running;
  /** Undefined while the driver has no valid state to give. */
  state: State | undefined;
}

function queued({ about, heard, command }: Ticket): Queued {
  const steps = heard.kind === 'plan' ? heard.steps.map(withoutCues) : [];
  return {
    id: about.commandId,
    source: about.source,
    steps,
    ...(typeof command?.input === 'string' && { text: command.input }),
  };
}

function running({ link }: Works, ticket: Ticket | undefined): Running | undefined {
  if (!ticket?.sent) return undefined;
  const { step, index, fraction } = ticket.sent;
  const steps = ticket.steps();
  const rest = steps[index]?.status === 'done' ? undefined : link.remainderOf(step);
  const later = ticket.plan?.steps.slice(index + 1) ?? [];
  const remaining = { steps: [...(rest && rest !== 'done' ? [rest] : []), ...later].map(withoutCues) };
  return {
    id: ticket.about.commandId,
    source: ticket.about.source,
    step: withoutCues(step),
    index,
    fraction,
    remaining,
  };
}

function controlOf({ control: { work, agents } }: Works): Status['control'] {
  if (work === 'paused' || work === 'yielding' || work === 'fault') return work;
  if (agents === 'userControl') return agents;
  return work === 'active' ? work : 'idle';
}

function haltOf({ router }: Works): Status['halt'] {
  const value = router.stateOf('emergencyStop');
  return value === 'clear' ? undefined : ((typeof value === 'object' ? value.latched : value) as Status['halt']);
}

export function statusOf(works: Works): Status {
  const { host, gate, setting } = works;
  const optional = {
    halt: haltOf(works),
    fault: host.fault,
    question: host.question?.question,
    running: running(works, host.underWay),
  };
  return {
    control: controlOf(works),
    latched: gate.state.latch === 'stopped' || gate.state.latch === 'fault',
    agentsBarred: works.control.agents !== 'admitted',
    queue: [...host.tickets.values()].filter(({ taken }) => !taken).map(queued),
    ...Object.fromEntries(Object.entries(optional).filter(([, value]) => value !== undefined)),
    state: setting.glance(),
  };
}

/** The status, frozen, and the same object for as long as nothing in it changes. */
export class Snapshots {
  #latest: { status: Status; json: string } | undefined;
  #isStale = true;
  readonly #listeners = new Set<(status: Status) => void>();
  #told: Status | undefined;

  constructor(private readonly works: Works) {}

  readonly get = (): Status => {
    if (this.#latest && !this.#isStale) return this.#latest.status;
    this.#isStale = false;
    const status = asData(statusOf(this.works));
    const json = JSON.stringify(status);
    if (json !== this.#latest?.json) this.#latest = { status, json };
    return this.#latest.status;
  };

  subscribe(listener: (status: Status) => void): () => void {
    if (this.#listeners.size === 0) this.#told = this.get();
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  readonly refresh = (): void => {
    this.#isStale = true;
    if (this.#listeners.size === 0 || this.get() === this.#told) return;
    this.#told = this.get();
    for (const listener of Array.from(this.#listeners)) listener(this.get());
  };
}

function asData(status: Status): Status {
  try {
    return frozenCopy(status);
  } catch {
    // A state that is not JSON, or is past the limits, cannot be shown.
    return Object.freeze({ ...status, state: undefined });
  }
}
