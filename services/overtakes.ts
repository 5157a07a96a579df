import type { EngineEvent } from '../guards/events.js';

/** After such an event, nothing that was said or sent before it may start, resume or reset the body. */
export const overtakes = (event: EngineEvent): boolean =>
  event.type === 'stopped' ||
  (event.type === 'fault' && event.latched) ||
  (event.type === 'paused' && event.reason === 'pause');
