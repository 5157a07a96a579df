import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import type { Agent, Engine, Input } from '../../actors/engine/engine.js';
import type { Outcome } from '../../guards/decision.js';
import { parseOrThrow } from '../../guards/explain.js';
import type { Message } from '../inbox.js';
import type { Approvals } from './approvals.js';
import type { Exchange } from './exchange.js';
import { followProgress, type ProgressListener } from './progress.js';

interface Call {
  args: Record<string, unknown>;
  exchange: Exchange;
  /** Aborts when the client cancels the call, or a stop overtakes it. */
  signal: AbortSignal;
  onProgress: ProgressListener;
}

const outcomeArguments = z.object({ id: z.string() });

/** Steps go on unchecked: the engine checks them, and it looks for a stop first. */
const inputOf = ({ text, ...rest }: Call['args']): Input => {
  if (text === undefined && rest['steps'] === undefined) throw new TypeError('Give either text or steps');
  if (rest['steps'] === undefined && typeof text === 'string') return text;
  if (text === undefined) return { steps: rest['steps'] };
  throw new TypeError('Give either text, as a string, or steps, and not both');
};

const isEmergency = ({ emergency }: Call['args']): boolean => emergency === true || emergency === 'true';

/** What in a call is a stop, or may be one. */
export function stopIn(tool: string, args: Call['args']): Pick<Message<unknown>, 'stop' | 'input'> {
  if (tool === 'stop') return { stop: { emergency: isEmergency(args) } };
  if (tool !== 'run') return {};
  return { input: typeof args['text'] === 'string' ? args['text'] : { steps: args['steps'] } };
}

/** The `stop` tool halts whatever its arguments are, so a call of it that is too large to read goes on without them. */
export const stopInUnread = (edges: string): object | undefined =>
  /"name"\s*:\s*"stop"/.test(edges)
    ? { name: 'stop', arguments: { emergency: /"emergency"\s*:\s*"?true/.test(edges) } }
    : undefined;

/** What each tool does. All of it goes through an agent's handle; the engine itself is only listened to. */
export class Calls {
  readonly #agent: Agent;
  /** One for each command that has not ended, oldest first. */
  readonly #withdrawals = new Set<AbortController>();
  #hasClientGone = false;

  constructor(
    private readonly engine: Engine,
    private readonly source: string,
    private readonly approvals: Approvals,
  ) {
    this.#agent = engine.agent(source);
  }

  perform(tool: string, call: Call): object | Promise<object> {
    const { args } = call;
    if (tool === 'stop') return this.#stop(isEmergency(args));
    if (tool === 'run') return this.#run(call);
    if (tool === 'plan') return this.#agent.decide(inputOf(args));
    if (tool === 'status') return this.#agent.status();
    if (tool === 'describe') return this.#agent.describe();
    if (tool === 'outcome') return this.#outcome(parseOrThrow(outcomeArguments, args, 'arguments').id, call);
    throw new Error(`There is no tool "${tool}". Only a person can approve, resume or reset`);
  }

  /** Withdraws open and future commands. Newest first, or a queued one would start when the running one is halted. */
  withdrawAll(): void {
    this.#hasClientGone = true;
    for (const withdrawal of [...this.#withdrawals].reverse()) withdrawal.abort();
  }

  #stop(emergency: boolean): Promise<Outcome> {
    // As text, which halts just as soon as the handle's methods do, and has an outcome that says if the halt failed.
    return this.#agent.submit(emergency ? 'emergency stop' : 'stop');
  }

  async #run(call: Call): Promise<object> {
    const { args, signal } = call;
    if (typeof args['text'] === 'string' && args['steps'] !== undefined) {
      // Such a call is turned away, but a stop in it still stops.
      if ((await this.#agent.decide(args['text'])).verdict === 'stop') return this.#agent.submit(args['text']);
    }
    const input = inputOf(args);
    const id = (args['id'] ?? randomUUID()) as string;
    // If this answers a question, the command that goes on is the one that asked.
    const asker = this.#agent
      .status()
      .questions.find(({ kind, source }) => kind === 'clarify' && source === this.source)?.commandId;
    const withdrawal = new AbortController();
    if (signal.aborted || this.#hasClientGone) withdrawal.abort();
    else signal.addEventListener('abort', () => withdrawal.abort(), { once: true });

    const ending = this.#following([id, asker], call, async () => {
      this.#withdrawals.add(withdrawal);
      const first = await this.#agent.submit(input, { id, signal: withdrawal.signal });
      const last = first.status === 'asked' ? this.#agent.outcome(first.id) : Promise.resolve(first);
      void last.then(() => this.#withdrawals.delete(withdrawal));
      return first.question?.kind === 'confirm' ? last : first;
    });
    if (args['wait'] !== false) return ending;
    // A refusal or a question from the grammar comes within the turn, and is better given than hidden behind an id.
    return Promise.race([ending, new Promise<object>((resolve) => setImmediate(resolve, { id, status: 'accepted' }))]);
  }

  #outcome(id: string, call: Call): Promise<Outcome> {
    return this.#following([id], call, () => this.#agent.outcome(id));
  }

  async #following(ids: readonly (string | undefined)[], call: Call, work: () => Promise<Outcome>): Promise<Outcome> {
    const unfollow = followProgress(
      this.engine,
      ({ source, commandId }) => source === this.source && ids.includes(commandId),
      call.onProgress,
    );
    const releases = ids.flatMap((id) => (id === undefined ? [] : this.approvals.askThrough(call.exchange, id)));
    try {
      return this.approvals.explained(await work(), call.exchange);
    } finally {
      for (const release of [unfollow, ...releases]) release();
    }
  }
}
