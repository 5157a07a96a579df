import { createBrowserInspector } from '@statelyai/inspect';
import { createEngine } from 'reins';
import { cart } from 'reins/cart';
import type { InspectionEvent } from 'xstate';

const inspector = createBrowserInspector({
  url: document.body.dataset.inspector ?? 'https://stately.ai/inspect',
  sanitizeContext: () => ({}),
  sanitizeEvent: ({ type }) => ({ type }),
  serializationDepthLimit: 100,
  maxDeferredEvents: 0,
});

// Left to itself, the package replays only the last 200 events, and the definitions are the first to be dropped.
const definitions: InspectionEvent[] = [];
addEventListener('message', ({ data }) => {
  if (data?.type === '@statelyai.connected') for (const event of definitions) inspector.inspect.next?.(event);
});

const engine = createEngine({
  body: cart(),
  inspect(event) {
    if (event.type === '@xstate.actor') definitions.push(event);
    inspector.inspect.next?.(event);
  },
});

addEventListener('click', () => void engine.submit('turn left 10 degrees'));
