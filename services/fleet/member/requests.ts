import type { Msg } from '@nats-io/transport-node';
import { systemClock } from '../../../actors/clock.js';
import type { Engine } from '../../../actors/engine/engine.js';
import { explain } from '../../../guards/explain.js';
import { LEASE_MS } from '../../../machines/link.js';
import { Inbox } from '../../inbox.js';
import {
  acts,
  decode,
  EXPIRY_MS,
  FLEET_LIMITS,
  jsonIn,
  needsOperator,
  orderSchema,
  renewalSchema,
  STOPS,
  stopSchema,
  timingSchema,
  type Answer,
  type Problem,
  type Report,
  type StopKind,
  type Timing,
} from '../protocol.js';
import { ALL, originOf, subjects, type Origin } from '../subjects.js';
import { carryOut, commandIn, ended, turnAway } from './orders.js';
import { RateLimit } from './rate-limit.js';
import { REMEMBERED_MS, type Sessions } from './sessions.js';
import { UNNAMED, type Stops } from './stops.js';

/** A caller's reckoning of the body's time runs behind by the link's delay. So much of that is forgiven. */
const SAME_MOMENT_MS = 100;

interface RequestParts {
  engine: Engine;
  run: string;
  sessions: Sessions;
  stops: Stops;
  isOnline(): boolean;
  report(): Report;
  reply(this: void, replyTo: string, answer: Answer): void;
}

/** Takes the requests to one body. A stop passes every check. All else must be in time, in order and within the limits. */
export class Requests {
  readonly #inbox: Inbox;
  /** Apart, so that a caller's own flood of commands does not cost it its lease. */
  readonly #rates = { orders: new RateLimit(), upkeep: new RateLimit() };
  #stoppedAt = -Infinity;

  constructor(private readonly parts: RequestParts) {
    this.#inbox = new Inbox(() => parts.engine.agent(UNNAMED));
  }

  /** Whatever was sent before now may no longer start, resume or reset anything. */
  noteStop(): void {
    this.#stoppedAt = systemClock.now();
  }

  receive({ subject, reply, data }: Msg): void {
    const [, , , , to, verb = ''] = subject.split('.');
    const origin = originOf(subject, reply);
    const stop = STOPS.find((kind) => kind === verb);
    if (stop) return this.#stop(stop, origin, data, to === ALL);
    if (!origin || (to === ALL && verb !== 'status' && verb !== 'ping')) return;

    const answer = (given: Answer): void => this.parts.reply(origin.replyTo, given);
    const isUpkeep = verb === 'ping' || verb === 'renew' || verb === 'leave';
    const rate = this.#rates[isUpkeep ? 'upkeep' : 'orders'].take(origin.name);
    if (rate !== 'allowed') return rate === 'refused' ? answer({ problem: 'rate_limited' }) : undefined;
    if (data.length > FLEET_LIMITS.requestBytes) return answer({ problem: 'too_large' });
    try {
      if (verb === 'ping') answer({});
      else if (verb === 'status') void this.#inbox.take({ handle: () => answer({ result: this.parts.report() }) });
      else if (verb === 'renew') this.#renew(origin, data);
      else if (verb === 'leave') this.#leave(origin);
      else this.#take(origin, verb, jsonIn(data));
    } catch (error) {
      answer({ problem: 'invalid_request', detail: explain(error) });
    }
  }

  #stop(kind: StopKind, origin: Origin | undefined, data: Uint8Array, isForAll: boolean): void {
    const { stops, sessions, reply } = this.parts;
    const reason = data.length > 0 ? decode(stopSchema, data, 2_000)?.reason : undefined;
    const confirmation = stops.obey({ kind, id: origin?.replyTo, sender: origin, reason, isForAll });
    if (!origin) return;
    const session = sessions.find(origin);
    if (session) session.last = Math.max(session.last, origin.number);
    void confirmation.then((result) => reply(origin.replyTo, { result }));
  }

  /** It also settles what became of each request that lacks a reply. One that has not come by now never will run. */
  #renew(origin: Origin, data: Uint8Array): void {
    const { sessions, reply } = this.parts;
    const { run, heardAt, waiting, withdrawn } = renewalSchema.parse(jsonIn(data));
    const session = run === this.parts.run ? sessions.open(origin) : undefined;
    if (!session || origin.number <= session.last) return reply(origin.replyTo, { problem: 'late' });
    session.last = origin.number;
    sessions.renew(session, heardAt);
    const [awaited, unwanted] = [new Set(waiting), new Set(withdrawn)];
    sessions.withdraw((command) => command.session === session && unwanted.has(command.number));
    for (const [number, answer] of session.answers) if (answer && !awaited.has(number)) session.answers.delete(number);
    // After a long silence, a request that is not here may be one that has been forgotten.
    const missing: Answer = { problem: systemClock.now() - heardAt < REMEMBERED_MS / 2 ? 'unreachable' : 'link_lost' };
    for (const number of awaited) {
      const answer = session.answers.has(number) ? session.answers.get(number) : missing;
      if (answer) reply(subjects.replyTo(origin.name, origin.session, number), answer);
    }
    reply(origin.replyTo, { result: sessions.hasCommands(session) });
  }

  #leave(origin: Origin): void {
    const session = this.parts.sessions.find(origin);
    if (!session) return;
    session.last = Infinity;
    session.answers.clear();
    this.parts.sessions.endLease(session);
  }

  #take(origin: Origin, verb: string, payload: unknown): void {
    const { engine, sessions, stops, reply } = this.parts;
    const { name, number, replyTo } = origin;
    const timing = timingSchema.parse(payload);
    const order = orderSchema.parse({ ...(payload as object), verb });
    if (needsOperator(order) && origin.role !== 'operator') return reply(replyTo, { problem: 'not_permitted' });
    const session = sessions.open(origin);
    // A repeat gets no reply of its own, which might be taken for that of the first.
    if (session?.answers.has(number)) return;
    if (!session || session.answers.size >= FLEET_LIMITS.openRequests)
      return reply(replyTo, { problem: 'rate_limited' });

    const isInOrder = number > session.last;
    session.last = Math.max(session.last, number);
    session.answers.set(number, undefined);
    if (timing.run === this.parts.run) sessions.renew(session, timing.heardAt);
    const id = commandIn(order);
    const command = id === undefined ? undefined : sessions.hold(session, origin, id);
    const stopsBefore = stops.count;
    void this.#inbox
      .take({
        input: order.verb === 'submit' ? order.input : undefined,
        handle: (overtaken) => {
          const isOvertaken = !isInOrder || overtaken !== undefined || stops.count > stopsBefore;
          const problem = acts(order) ? this.#whyNot(timing, isOvertaken) : undefined;
          return problem
            ? turnAway(engine, name, order, problem)
            : carryOut(engine, name, order, command?.withdrawal.signal);
        },
      })
      .catch((error: unknown): Answer => ({ problem: 'link_lost', detail: explain(error) }))
      .then(async (answer) => {
        session.answers.set(number, answer);
        reply(replyTo, answer);
        if (!command) return;
        await ended(engine, answer);
        sessions.release(command);
      });
  }

  #whyNot({ run, heardAt, expiresAt }: Timing, isOvertaken: boolean): Problem | undefined {
    if (run !== this.parts.run || systemClock.now() > Math.min(expiresAt, heardAt + LEASE_MS)) return 'late';
    if (isOvertaken || expiresAt - EXPIRY_MS + SAME_MOMENT_MS < this.#stoppedAt) return 'overtaken';
    return this.parts.isOnline() ? undefined : 'unreachable';
  }
}
