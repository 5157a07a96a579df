import type { Engine } from '../../../actors/engine/engine.js';
import type { StopKind } from '../protocol.js';
import type { Store } from '../store.js';
import type { Sender } from '../subjects.js';

const REMEMBERED_STOPS = 1_000;

/** The source of a stop whose sender cannot be told. It stops all the same. */
export const UNNAMED = 'fleet';

interface RemoteStop {
  kind: StopKind;
  /** A repeat has the same one. */
  id?: string;
  sender?: Sender;
  reason?: string;
  isForAll?: boolean;
}

/** Carries out remote stops, each once, and catches up with the fleet's stored emergency stop. */
export class Stops {
  /** How many have been carried out. */
  count = 0;
  readonly #confirmations = new Map<string, Promise<boolean>>();
  /** Ids of the fleet's emergency stop: the latest that was obeyed, the last read, and the last reset from. */
  #obeyed: string | undefined;
  #read: string | undefined;
  #cleared: string | undefined;

  constructor(private readonly engine: Engine) {}

  /** Halts before it returns, and resolves with whether the body was seen to stop. */
  obey({ kind, id, sender, reason, isForAll }: RemoteStop): Promise<boolean> {
    // Stopping again would end a later command, or latch again after a reset.
    const earlier = id === undefined ? undefined : this.#confirmations.get(id);
    if (earlier) return earlier;
    const { engine } = this;
    const controls = sender?.role === 'operator' ? engine.operator(sender.name) : engine.agent(sender?.name ?? UNNAMED);
    if (kind === 'emergencyStop') controls.emergencyStop(reason);
    else if (kind === 'takeOver' && 'takeOver' in controls) controls.takeOver();
    else controls.stop();
    this.count++;
    if (kind === 'emergencyStop' && isForAll) this.#obeyed = id;
    const confirmation = engine.halted();
    if (id !== undefined) this.#remember(id, confirmation);
    return confirmation;
  }

  /** What an earlier run of this body was reset from does not latch this one. */
  restore(cleared: string | undefined): void {
    this.#cleared ??= cleared;
    if (cleared !== undefined) this.#remember(cleared, Promise.resolve(true));
  }

  async catchUp(store: Store): Promise<void> {
    const stop = await store.stop();
    if (!stop || stop.id === this.#read) return;
    this.#obeyed = this.#read = stop.id;
    void this.obey({ ...stop, kind: 'emergencyStop' });
  }

  /** The stored stop that the body has been reset from. */
  cleared(isLatched: boolean): string | undefined {
    return isLatched ? this.#cleared : (this.#cleared = this.#obeyed ?? this.#cleared);
  }

  #remember(id: string, confirmation: Promise<boolean>): void {
    this.#confirmations.set(id, confirmation);
    const [oldest = id] = this.#confirmations.keys();
    if (this.#confirmations.size > REMEMBERED_STOPS) this.#confirmations.delete(oldest);
  }
}
