import type * as z from 'zod';
import { explain } from '../../../guards/explain.js';
import { fieldsOf } from '../../../guards/untrusted.js';

/** Nav2's rule: telemetry older than this means stop. */
export const STALE_MS = 1_000;

/** The newest message of a topic, and whether it can still be believed. */
export class Feed<Value> {
  latest?: { value: Value; at: number };
  /** Why the last message was thrown away, if it was. */
  flaw?: string;
  count = 0;
  longestGapMs = 0;
  private stamp = { text: '', since: 0 };

  constructor(private readonly schema: z.ZodType<Value>) {}

  get fresh(): Value | undefined {
    return this.latest && performance.now() - this.latest.at <= STALE_MS ? this.latest.value : undefined;
  }

  /** Says whether the message is news: readable, and not a repeat of the last. */
  take(message: unknown): boolean {
    const now = performance.now();
    const { data, error } = this.schema.safeParse(message);
    this.flaw = error && explain(error);
    if (error) return false;
    const isRepeat = this.repeats(message, now);
    if (now - this.stamp.since > STALE_MS) {
      this.flaw = 'its time stamp has stopped';
      this.latest &&= { ...this.latest, at: this.stamp.since };
      return false;
    }
    this.longestGapMs = Math.max(this.longestGapMs, now - (this.latest?.at ?? now));
    this.latest = { value: data, at: now };
    this.count++;
    return !isRepeat;
  }

  /** A hung sensor driver may repeat its last message for ever. A stamp of zero is one that was never filled in. */
  private repeats(message: unknown, now: number): boolean {
    const text = JSON.stringify(fieldsOf(fieldsOf(message).header).stamp ?? 0);
    const isRepeat = text === this.stamp.text && /[1-9]/.test(text);
    if (!isRepeat) this.stamp = { text, since: now };
    return isRepeat;
  }
}
