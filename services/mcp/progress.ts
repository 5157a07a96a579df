import type { Engine } from '../../actors/engine/engine.js';
import type { EngineEvent } from '../../guards/events.js';

const SMALLEST_ADVANCE = 0.05;

export type ProgressListener = (update: { progress: number; total?: number; message: string }) => void;

/** Reports a command's progress in steps, rising every time as MCP requires. Returns the way to end that. */
export function followProgress(
  engine: Engine,
  isFollowed: (event: EngineEvent) => boolean,
  listener: ProgressListener,
): () => void {
  let total: number | undefined;
  let last = -1;
  const report = (progress: number, message: string): void => {
    if (progress < last + SMALLEST_ADVANCE) return;
    last = progress;
    listener({ progress, total, message });
  };
  const subscription = engine.events$.subscribe((event) => {
    if (!isFollowed(event)) return;
    if (event.type === 'decided') total = event.decision.steps.length;
    if (event.type === 'asked') report(0, event.question.prompt);
    if (event.type === 'step_started') report(event.index, event.step.action);
    if (event.type === 'progress') report(event.index + event.fraction, event.step.action);
    if (event.type === 'step_ended' && event.step.status === 'done') report(event.index + 1, event.step.action);
  });
  return () => subscription.unsubscribe();
}
