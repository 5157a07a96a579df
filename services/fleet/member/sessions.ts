import { systemClock } from '../../../actors/clock.js';
import { LEASE_MS } from '../../../machines/link.js';
import { FLEET_LIMITS, type Answer } from '../protocol.js';
import type { Origin } from '../subjects.js';

/** Far longer than any request lives, so one that is forgotten can no longer be taken. */
export const REMEMBERED_MS = 30_000;

/** One connection of one caller. */
export interface Session {
  /** The highest request number so far. A request with no higher one is a repeat, or has been overtaken. */
  last: number;
  /** By request number, until the caller has them. Undefined while there is no answer yet. */
  readonly answers: Map<number, Answer | undefined>;
  leaseEndsAt: number;
  leaseTimer?: NodeJS.Timeout;
  seenAt: number;
}

/** A remote command that has not ended. */
export interface Leased {
  session: Session;
  number: number;
  /** The caller's name, and its id for the command. */
  source: string;
  id: string;
  /** The driver has been sent a step of it. */
  hasStarted: boolean;
  withdrawal: AbortController;
}

/** The callers of one body, and their leases. A lease that is not renewed withdraws the commands that it covers. */
export class Sessions {
  readonly #byCaller = new Map<string, Map<string, Session>>();
  /** Oldest first. */
  readonly #commands = new Set<Leased>();

  /** @param outlivesLease Says which commands may go on without a lease. */
  constructor(private readonly outlivesLease: (command: Leased) => boolean) {}

  find({ name, session }: Origin): Session | undefined {
    return this.#byCaller.get(name)?.get(session);
  }

  /** Undefined when there is no room for one more. */
  open(origin: Origin): Session | undefined {
    const session = this.find(origin) ?? this.#add(origin);
    if (session) session.seenAt = systemClock.now();
    return session;
  }

  /** From when the caller last heard the body, and not from now: a renewal that was held up is worth that much less. */
  renew(session: Session, heardAt: number): void {
    const now = systemClock.now();
    const endsAt = Math.min(heardAt, now) + LEASE_MS;
    if (endsAt <= session.leaseEndsAt) return;
    session.leaseEndsAt = endsAt;
    clearTimeout(session.leaseTimer);
    session.leaseTimer = setTimeout(() => this.endLease(session), endsAt - now);
  }

  hold(session: Session, { name, number }: Origin, id: string): Leased {
    const command = { session, number, source: name, id, hasStarted: false, withdrawal: new AbortController() };
    this.#commands.add(command);
    return command;
  }

  noteStarted(source: string, id: string | undefined): void {
    for (const command of this.#commands) if (command.id === id && command.source === source) command.hasStarted = true;
  }

  release(command: Leased): void {
    this.#commands.delete(command);
  }

  hasCommands(session: Session): boolean {
    return [...this.#commands].some((command) => command.session === session);
  }

  /** Newest first, or a waiting command would start in the instant between the halt and its own withdrawal. */
  withdraw(isMeant: (command: Leased) => boolean): void {
    for (const { withdrawal } of [...this.#commands].filter(isMeant).reverse()) withdrawal.abort();
  }

  endLease(session: Session): void {
    this.#end([session]);
  }

  endLeases(): void {
    this.#end(this.#all());
  }

  forgetIdle(): void {
    const now = systemClock.now();
    for (const [caller, sessions] of this.#byCaller) {
      for (const [id, { seenAt }] of sessions) if (now - seenAt > REMEMBERED_MS) sessions.delete(id);
      if (sessions.size === 0) this.#byCaller.delete(caller);
    }
  }

  #end(sessions: Session[]): void {
    for (const session of sessions) {
      clearTimeout(session.leaseTimer);
      session.leaseEndsAt = 0;
    }
    this.withdraw((command) => sessions.includes(command.session) && !this.outlivesLease(command));
  }

  #all(): Session[] {
    return [...this.#byCaller.values()].flatMap((sessions) => [...sessions.values()]);
  }

  #add({ name, session: id }: Origin): Session | undefined {
    const sessions = this.#byCaller.get(name) ?? new Map<string, Session>();
    if (sessions.size === 0 && this.#byCaller.size >= FLEET_LIMITS.callers) return undefined;
    if (sessions.size >= FLEET_LIMITS.sessionsPerCaller) return undefined;
    const session: Session = { last: 0, answers: new Map(), leaseEndsAt: 0, seenAt: 0 };
    this.#byCaller.set(name, sessions.set(id, session));
    return session;
  }
}
