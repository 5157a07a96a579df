import type { Recovery } from '../../actors/engine/options.js';
import type { Decision, StepOutcome } from '../../guards/decision.js';
import type { Run } from './format.js';

interface OpenCommand {
  id: string;
  source: string;
  decision: Decision;
  statuses: Map<number, StepOutcome['status']>;
}

/** How things stood when the journal ends: whether the latch was set, and which command was in the middle of its steps. */
export function recoveryOf(runs: readonly Run[]): Recovery | undefined {
  let latched = false;
  let open: OpenCommand | undefined;
  for (const entry of runs.flatMap(({ entries }) => entries)) {
    if (entry.type === 'state') continue;
    const { commandId = '', source } = entry;
    const isOpen = open?.id === commandId && open.source === source;
    if (entry.type === 'decided' && entry.decision.verdict !== 'stop' && entry.decision.verdict !== 'refuse') {
      open = { id: commandId, source, decision: entry.decision, statuses: new Map() };
    }
    if (entry.type === 'step_started' && isOpen) open?.statuses.set(entry.index, 'unknown');
    if (entry.type === 'step_ended' && isOpen) open?.statuses.set(entry.index, entry.step.status);
    if (entry.type === 'ended' && isOpen) open = undefined;
    if ((entry.type === 'stopped' && entry.emergency) || (entry.type === 'fault' && entry.latched)) latched = true;
    if (entry.type === 'reset') latched = false;
  }
  if (!open || open.statuses.size === 0) return latched ? { latched } : undefined;

  const { id, source, decision, statuses } = open;
  const steps = decision.steps.map((step, index) => ({ ...step, status: statuses.get(index) ?? 'skipped' }));
  return {
    latched: true,
    interrupted: { source, outcome: { id, status: 'failed', code: 'interrupted', decision, steps } },
  };
}
