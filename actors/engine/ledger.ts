import { isOperator, type Speaker } from '../../guards/command.js';
import { Receipt } from './ticket.js';

const KEPT_RECEIPTS = 1_000;

const keyOf = (source: string, id: string): string => `${source.length}:${source}${id}`;

/** Hands out ids, and keeps the latest commands' receipts. Each source has ids of its own. */
export class Ledger {
  /** So that an id from one engine means nothing to the next. */
  readonly #prefix = Math.random().toString(36).slice(2, 8);
  readonly #receipts = new Map<string, Receipt>();
  #issued = 0;

  newId(kind: 'c' | 'q'): string {
    return `${kind}${++this.#issued}-${this.#prefix}`;
  }

  /** A repeated id keeps the receipt that it has. */
  open({ source }: Speaker, id: string): Receipt {
    const receipt = new Receipt(id, source);
    this.file(source, id, receipt);
    return receipt;
  }

  file(source: string, id: string, receipt: Receipt): void {
    const key = keyOf(source, id);
    if (this.#receipts.has(key)) return;
    this.#receipts.set(key, receipt);
    if (this.#receipts.size <= KEPT_RECEIPTS) return;
    // The oldest that has ended. To forget one that is still running would let its repeat run too.
    for (const [oldKey, { latest }] of this.#receipts) {
      if (latest && latest.status !== 'asked' && this.#receipts.delete(oldKey)) return;
    }
  }

  own({ source }: Speaker, id: string): Receipt | undefined {
    return this.#receipts.get(keyOf(source, id));
  }

  /** The operator may ask after anyone's command. */
  visibleTo(speaker: Speaker, id: string): Receipt | undefined {
    const own = this.own(speaker, id);
    if (own || !isOperator(speaker)) return own;
    return [...this.#receipts.values()].findLast((receipt) => receipt.id === id);
  }
}
