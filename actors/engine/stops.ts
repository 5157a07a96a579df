import { isOperator, OPERATOR, type Speaker } from '../../guards/command.js';
import type { Broadcast } from './broadcast.js';
import type { Gate, StopOrder } from './gate.js';

export const THE_OPERATOR: Speaker = { source: OPERATOR, can: [] };

interface StopRequest {
  emergency: boolean;
  /** Anything may be passed, since no mistake in a call may keep a stop from happening. */
  reason?: unknown;
  commandId?: string;
}

const LONGEST_REASON = 200;

export function stopOrder(speaker: Speaker, { emergency, reason, commandId }: StopRequest): StopOrder {
  const code = emergency ? 'emergency_stop' : 'stop';
  return {
    source: speaker.source,
    byOperator: isOperator(speaker),
    reason: typeof reason === 'string' && reason !== '' ? reason.slice(0, LONGEST_REASON) : code,
    commandId,
    emergency,
    code,
  };
}

/** A listener that answers each stop with a stop, as two engines wired together do, would otherwise never end. */
export function isEcho(order: StopOrder, gate: Gate, { announcing }: Broadcast): boolean {
  return announcing?.type === 'stopped' && !(order.emergency && gate.state.latch === 'clear');
}
