import * as z from 'zod';
import type { Speaker } from '../../guards/command.js';
import { EVENT_TYPES, type EventOf } from '../../guards/events.js';
import { parseOrThrow } from '../../guards/explain.js';
import { describe } from './describe.js';
import { Desk } from './desk.js';
import type { Agent, Engine, Unsubscribe } from './engine.js';
import { guarded } from './guarded.js';
import { agentSchema, engineOptionsSchema, type EngineOptions } from './options.js';
import { Snapshots, statusOf } from './status.js';
import { stopOrder, THE_OPERATOR } from './stops.js';
import { Works } from './works.js';

const eventTypeSchema = z.enum(EVENT_TYPES);

const subscription = (unsubscribe: () => void): Unsubscribe => Object.assign(() => unsubscribe(), { unsubscribe });

function handleFor(speaker: Speaker, works: Works, desk: Desk): Agent {
  const { router } = works;
  return {
    decide: (input) => desk.decide(speaker, input),
    submit: (input, options) => router.run(() => desk.submit(speaker, input, options)),
    outcome: (id) => desk.outcome(speaker, id),
    describe: () => describe(works.setting),
    status: () => statusOf(works),
    stop: () => works.stop(stopOrder(speaker, { emergency: false })),
    emergencyStop: (reason) => works.stop(stopOrder(speaker, { emergency: true, reason })),
  };
}

/** Starts an engine for one body. A bad option throws at once, and names itself. */
export function createEngine<State, Actions, Limits>(options: EngineOptions<State, Actions, Limits>): Engine<State> {
  parseOrThrow(engineOptionsSchema, options, 'engine options');
  const works = new Works(options as unknown as EngineOptions);
  const { router, gate, events } = works;
  const desk = new Desk(works);
  const snapshots = new Snapshots(works);
  works.onChange = snapshots.refresh;

  const close = (): Promise<void> => {
    options.signal?.removeEventListener('abort', closeOnAbort);
    return works.close();
  };
  const closeOnAbort = (): void => void close();
  if (options.signal?.aborted) closeOnAbort();
  else options.signal?.addEventListener('abort', closeOnAbort);

  const engine: Engine = {
    ...handleFor(THE_OPERATOR, works, desk),
    answer: (questionId, answer, more) => router.run(() => desk.answer(questionId, answer, more)),
    hear: (partial) => router.run(() => desk.overhear(partial)),
    hold(name) {
      let isDown = true;
      works.whileOpen(() => gate.buttonDown(stopOrder(THE_OPERATOR, { emergency: true, reason: name })));
      return () => {
        if (isDown) gate.buttonUp();
        isDown = false;
      };
    },
    reset: () => router.run(() => gate.reset()),
    pause: () => works.whileOpen(() => gate.suspend('pause')),
    resume: () => works.whileOpen(() => gate.resume()),
    takeOver: () => works.whileOpen(() => gate.takeOver()),
    agent(name, more) {
      const can = parseOrThrow(agentSchema, { name, options: more }, 'agent').options?.can ?? [];
      return handleFor({ source: name, can }, works, desk);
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
  return engine as Engine<State>;
}
