import type { Decision } from '../../guards/decision.js';
import type { EngineEvent } from '../../guards/events.js';
import type { EventEntry } from './format.js';

/** Something that came out otherwise in the replay. Wording does not count, as a later release may improve it. */
export interface Difference {
  entry: EventEntry;
  recorded: string;
  replayed: string;
}

export const keyOf = ({ source, commandId }: { source: string; commandId?: string }): string =>
  JSON.stringify([source, commandId]);

function gistOf({ verdict, risk, steps, findings }: Decision): string {
  const plan = steps.map(({ action, target, params }) => [
    action,
    target,
    Object.entries(params)
      .filter(([, value]) => value !== undefined)
      .sort(([a], [b]) => a.localeCompare(b)),
  ]);
  const words = JSON.stringify(plan)
    .replace(/null,|["[\]]/g, '')
    .replaceAll(',', ' ');
  return [verdict, `risk ${risk}`, words.trim(), ...new Set(findings.map(({ code }) => code))]
    .filter(Boolean)
    .join('; ');
}

function resultOf(event: EngineEvent | EventEntry): string | undefined {
  if (event.type === 'decided') return gistOf(event.decision);
  // A replay cannot tell these apart from an ordinary stop or fault, and they are no decisions.
  const isComparable =
    event.type === 'ended' && !['closed', 'interrupted', 'halt_failed'].includes(event.outcome.code ?? '');
  return isComparable ? `${event.outcome.status} ${event.outcome.code ?? ''}`.trim() : undefined;
}

/** Holds each recorded decision and outcome against the replay's, command by command. */
export class Comparison {
  readonly #recorded: { entry: EventEntry; result: string }[] = [];
  readonly #replayed = new Map<string, string[]>();

  recorded(entry: EventEntry): void {
    const result = resultOf(entry);
    if (result !== undefined) this.#recorded.push({ entry, result });
  }

  replayed(event: EngineEvent): void {
    const result = resultOf(event);
    const key = event.type + keyOf(event);
    if (result !== undefined) this.#replayed.set(key, [...(this.#replayed.get(key) ?? []), result]);
  }

  differences(): Difference[] {
    return this.#recorded.flatMap(({ entry, result: recorded }) => {
      const replayed = this.#replayed.get(entry.type + keyOf(entry))?.shift() ?? 'nothing';
      return replayed === recorded ? [] : [{ entry, recorded, replayed }];
    });
  }
}
