import { expect, test } from 'vitest';
import { createActor } from 'xstate';
import { getShortestPaths } from 'xstate/graph';
import { machines } from '../../index.js';
import { uncovered } from './coverage.js';

const RESTING = { SEEN_LOCKED: { standing: 'locked' }, SEEN_BALANCED: { standing: 'balanced' } };

test('on every path through the posture chart, only telemetry ends a move, and what it shows wins', () => {
  const left = uncovered([machines.posture]);
  const paths = getShortestPaths(machines.posture, {
    serializeState: ({ value }, event, before) => JSON.stringify([before?.value, event?.type, value]),
  });
  for (const { steps } of paths) {
    const actor = createActor(machines.posture, { inspect: left.watch }).start();
    for (const { event } of steps.slice(1)) {
      actor.send(event);
      const seen = /^SEEN_(.*)/.exec(event.type)?.[1];
      if (seen) expect(actor.getSnapshot().value).toEqual(RESTING[event.type] ?? seen.toLowerCase());
      else expect(actor.getSnapshot().hasTag('moving')).toBe(true);
    }
  }
  expect(left.list()).toEqual([]);
});
