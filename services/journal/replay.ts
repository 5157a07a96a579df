import { defineBody, type Body } from '../../actors/body/define.js';
import type { Clock } from '../../actors/clock.js';
import { createEngine } from '../../actors/engine/create-engine.js';
import type { Agent, Engine, Input } from '../../actors/engine/engine.js';
import type { EngineOptions } from '../../actors/engine/options.js';
import { simulatedClock, type SimulatedClock } from '../../actors/testing/simulated-clock.js';
import { OPERATOR, type Grant } from '../../guards/command.js';
import { LONGEST_DELAY_MS } from '../../guards/policy.js';
import { Comparison, keyOf, type Difference } from './comparison.js';
import type { Entry, EventEntry, Run } from './format.js';
import { Playback } from './playback.js';

/** The user's inputs are not all on record, so the end of the quiet is taken from the journal, not from a timer. */
const UNTIL_RECORDED_QUIET = LONGEST_DELAY_MS;

/** A command whose input was not kept cannot be read again. A stop still can be. */
function replayable(entries: readonly Entry[]): Entry[] {
  const skipping = new Set<string>();
  return entries.flatMap((entry, at): Entry[] => {
    if (entry.type === 'state') return [entry];
    if (entry.type === 'received' && entry.redacted) {
      const next = entries.slice(at + 1, at + 3).find(({ type }) => type === 'decided');
      if (next?.type !== 'decided' || next.decision.verdict !== 'stop') skipping.add(keyOf(entry));
      else return [{ ...entry, input: { action: next.decision.emergency ? 'emergency_stop' : 'stop' } }];
    }
    const isSkipped = entry.type === 'ended' ? skipping.delete(keyOf(entry)) : skipping.has(keyOf(entry));
    return isSkipped ? [] : [entry];
  });
}

/** One recorded run, played again on a fresh engine and simulated time. */
export class Replay {
  readonly engine: Engine;
  readonly clock: SimulatedClock;
  readonly #entries: Entry[];
  readonly #playback: Playback;
  readonly #comparison = new Comparison();
  readonly #signals = new Map<string, AbortController>();
  #endQuiet: (() => void) | undefined;

  constructor({ header, entries }: Run, body: Body, inspect?: EngineOptions['inspect']) {
    this.#entries = replayable(entries);
    const playback = (this.#playback = new Playback(this.#entries));
    this.clock = simulatedClock(header.time);
    const clock: Clock = {
      ...this.clock,
      setTimeout: (callback, ms) =>
        ms === UNTIL_RECORDED_QUIET ? (this.#endQuiet = callback) : this.clock.setTimeout(callback, ms),
    };
    this.engine = createEngine({
      body: defineBody({ ...body, driver: playback }),
      model: header.hasModel ? playback.model : undefined,
      names: header.names,
      // A fault for a slow halt is on record, and comes from there.
      policy: { ...header.policy, quietMs: UNTIL_RECORDED_QUIET, settleTimeoutMs: LONGEST_DELAY_MS - 1 },
      journal: {
        begin: () => undefined,
        record: (event) => {
          playback.passed(event);
          this.#comparison.replayed(event);
        },
        close() {},
      },
      clock,
      inspect,
    });
  }

  /** Gives what came out otherwise than on record. `pace` is awaited before each gap in time. */
  async play(pace?: (gapMs: number) => Promise<unknown>): Promise<Difference[]> {
    const playback = this.#playback;
    let state: unknown;
    for (const [at, entry] of this.#entries.entries()) {
      const gapMs = Math.max(0, entry.time - this.clock.now());
      if (gapMs > 0) await pace?.(gapMs);
      playback.shown = undefined;
      if (gapMs > 0) await this.clock.advance(gapMs);
      if (entry.type === 'state') state = entry.state;
      else {
        this.#comparison.recorded(entry);
        this.#enact(entry, at);
        await this.clock.advance(0);
      }
      playback.shown = { state };
      playback.report?.changed();
    }
    return this.#comparison.differences();
  }

  close(): Promise<void> {
    const closed = this.engine.close();
    this.#playback.confirmHalts();
    return closed;
  }

  /** Does again whatever came from outside the engine. The rest must follow by itself. */
  #enact(entry: EventEntry, at: number): unknown {
    const { engine } = this;
    const playback = this.#playback;
    switch (entry.type) {
      case 'received':
        return this.#submit(entry);
      case 'answered':
        return engine.answer(engine.status().question?.id ?? '', entry.answer, { by: entry.by });
      case 'drafted':
        return playback.answerForModel(entry);
      case 'stopped':
        return this.#stop(entry);
      case 'paused':
        return entry.reason === 'pause' ? engine.pause() : playback.report?.userInput();
      case 'resumed':
        return entry.reason === 'resume' ? engine.resume() : this.#endQuiet?.();
      case 'taken_over':
        return engine.takeOver();
      case 'reset':
        return engine.reset();
      case 'fault':
        return entry.latched && playback.report?.fault(entry.code, entry.message);
      case 'step_ended':
        return playback.endStep(entry, this.#sequelOf(entry, at));
      case 'ended':
        if (entry.outcome.code === 'withdrawn') return this.#signals.get(keyOf(entry))?.abort();
        return entry.outcome.decision.verdict !== 'stop' && playback.confirmHalts();
      case 'step_started':
      case 'asked':
        return playback.confirmHalts();
    }
  }

  #sequelOf(entry: EventEntry, at: number): EventEntry | undefined {
    for (let next = at + 1; next < this.#entries.length; next++) {
      const later = this.#entries[next]!;
      if (later.type !== 'state' && keyOf(later) === keyOf(entry)) return later;
    }
    return undefined;
  }

  #handleOf(source: string, can?: readonly Grant[]): Agent {
    return source === OPERATOR ? this.engine : this.engine.agent(source, { can });
  }

  #submit(entry: Extract<Entry, { type: 'received' }>): void {
    const { can, replace, confidence } = entry.options;
    const controller = new AbortController();
    this.#signals.set(keyOf(entry), controller);
    void this.#handleOf(entry.source, can).submit(entry.input as Input, {
      id: entry.commandId,
      signal: controller.signal,
      replace,
      confidence,
    });
  }

  /** A stop that a command or a take-over caused comes about again through that. */
  #stop({ source, commandId, emergency, reason }: Extract<Entry, { type: 'stopped' }>): void {
    if (commandId !== undefined || reason === 'taken_over') return;
    if (emergency) this.#handleOf(source).emergencyStop(reason);
    else this.#handleOf(source).stop();
  }
}
