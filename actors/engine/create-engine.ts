import * as z from 'zod';
import { THE_OPERATOR, type Speaker } from '../../guards/command.js';
import { EVENT_TYPES, type EventOf } from '../../guards/events.js';
import { parseOrThrow } from '../../guards/explain.js';
import { describe } from './describe.js';
import type { TypedStep } from './body-types.js';
import type { Agent, Controls, Engine, Unsubscribe } from './engine.js';
import { guarded } from './output/guarded.js';
import { agentSchema, engineOptionsSchema, nameSchema, type EngineOptions } from './options.js';
import { createPreview, PREVIEW } from './preview.js';
import { Snapshots, statusOf } from './status.js';
import { Runtime } from './runtime.js';

const eventTypeSchema = z.enum(EVENT_TYPES);

const subscription = (unsubscribe: () => void): Unsubscribe => Object.assign(() => unsubscribe(), { unsubscribe });

function handleFor(speaker: Speaker, runtime: Runtime): Agent {
  const { dispatcher } = runtime;
  return {
    decide: (input) => dispatcher.decide(speaker, input),
    submit: (input, options) => dispatcher.submit(speaker, input, options),
    outcome: (id) => dispatcher.outcome(speaker, id),
    describe: () => describe(runtime.context),
    status: () => statusOf(runtime),
    stop: () => dispatcher.stop(speaker, { emergency: false }),
    emergencyStop: (reason) => dispatcher.stop(speaker, { emergency: true, reason }),
  };
}

function controlsFor(by: string | undefined, runtime: Runtime): Controls {
  const { dispatcher, router } = runtime;
  return {
    stop: () => dispatcher.stop(THE_OPERATOR, { emergency: false, by }),
    emergencyStop: (reason) => dispatcher.stop(THE_OPERATOR, { emergency: true, reason, by }),
    takeOver: () => dispatcher.stop(THE_OPERATOR, { emergency: false, code: 'taken_over', by }),
    pause: () => runtime.pause(by),
    resume: () => runtime.tellGate({ type: 'RESUME', by }),
    reset: () =>
      router.run(() => {
        runtime.tellGate({ type: 'RESET', by, upTo: dispatcher.lastSerial });
        return !runtime.isLatched && !runtime.isClosed;
      }),
  };
}

/** Starts an engine for one body. A bad option throws at once, and names itself. */
export function createEngine<State, Actions, Limits>(
  options: EngineOptions<State, Actions, Limits>,
): Engine<State, TypedStep<Actions>> {
  parseOrThrow(engineOptionsSchema, options, 'engine options');
  const runtime = new Runtime(options as unknown as EngineOptions);
  const { dispatcher, events } = runtime;
  const snapshots = new Snapshots(runtime);
  runtime.onChange = snapshots.refresh;

  const close = (): Promise<void> => {
    options.signal?.removeEventListener('abort', closeOnAbort);
    return runtime.close();
  };
  const closeOnAbort = (): void => void close();
  if (options.signal?.aborted) closeOnAbort();
  else options.signal?.addEventListener('abort', closeOnAbort);

  const engine: Engine = {
    ...handleFor(THE_OPERATOR, runtime),
    ...controlsFor(undefined, runtime),
    answer: (questionId, answer, more) => dispatcher.answer(questionId, answer, more),
    hear: (partial) => dispatcher.overhear(partial),
    hold(name) {
      let isDown = true;
      dispatcher.stop(THE_OPERATOR, { emergency: true, reason: name, isHeld: true });
      return () => {
        if (isDown) runtime.tellGate({ type: 'BUTTON_UP' });
        isDown = false;
      };
    },
    operator: (name) => controlsFor(parseOrThrow(nameSchema, name, 'operator'), runtime),
    halted: () => runtime.halted(),
    agent(name, more) {
      const can = parseOrThrow(agentSchema, { name, options: more }, 'agent').options?.can ?? [];
      return handleFor({ source: name, can }, runtime);
    },
    getSnapshot: snapshots.get,
    subscribe(listener) {
      const complain = events.complaintAbout('listener');
      const tell = typeof listener === 'function' ? listener : listener.next?.bind(listener);
      return subscription(snapshots.subscribe((status) => guarded(() => tell?.(status), complain)));
    },
    events$: events.events$,
    on(type, listener) {
      parseOrThrow(eventTypeSchema, type, 'event type');
      return subscription(events.listen((event) => event.type === type && listener(event as EventOf<typeof type>)));
    },
    close,
  };
  return { ...engine, [PREVIEW]: createPreview(runtime) } as unknown as Engine<State, TypedStep<Actions>>;
}
