import { createEngine, NotSentError } from '../../index.js';
import { recordingDriver } from '../engine/hoist.js';
import { DRAFTS, POLICY, stateWith, testBody } from '../verify/body.js';
import type { Bounds } from '../verify/outside.js';

const later = () => {
  const reply: any = {};
  reply.promise = new Promise((resolve, reject) => Object.assign(reply, { resolve, reject }));
  return reply;
};

/** The real engine, with a driver, a model and a clock that answer only when a path says so. */
export function player(bounds: Partial<Bounds>, watch: (event) => void) {
  const timers = new Set<any>();
  const halts: any[] = [];
  const commands: any[] = [];
  const questions: any[] = [];
  const calls: string[] = [];
  const values: Record<string, unknown> = { review: 'idle' };
  const connection = later();
  let step, draft;

  const driver = recordingDriver(stateWith('none'), {
    connect: (report) => ((driver.report = report), bounds.slowConnect ? connection.promise : undefined),
    perform: ({ action }) => (calls.push(`perform ${action}`), (step = later()).promise),
    halt: ({ reason }) => (
      calls.push(`halt ${reason}`),
      bounds.slowHalts ? halts[halts.push(later()) - 1].promise : undefined
    ),
  });
  const engine = createEngine({
    body: testBody(driver),
    policy: POLICY,
    model: bounds.model ? () => (draft = later()).promise : undefined,
    clock: {
      now: () => 0,
      setTimeout: (fire, delay) => [...timers.add({ fire, delay })].at(-1),
      clearTimeout: (timer) => void timers.delete(timer),
    },
    inspect(event: any) {
      if (event.type === '@xstate.snapshot') values[event.actorRef.id] = event.snapshot.value;
      watch(event);
    },
  });
  engine.on('asked', ({ question }) => questions.push(question));
  engine.on('ended', ({ outcome }) => Object.assign(commands[Number(outcome.id)] ?? {}, { ended: outcome.status }));

  const acts = {
    ...engine,
    connect: connection.resolve,
    submit({ text, source, confidence }) {
      const controller = new AbortController();
      const id = String(commands.push({ controller }) - 1);
      (source ? engine.agent(source) : engine).submit(text, { id, confidence, signal: controller.signal });
    },
    emergencyStop: () => engine.emergencyStop(),
    agentStop: () => engine.agent('bot').stop(),
    fault: () => driver.report.fault('overheated'),
    userInput: () => driver.report.userInput(),
    withdrawFirst: () => commands[0].controller.abort(),
    withdrawSecond: () => commands[1].controller.abort(),
    hazard: ({ hazard }) => (driver.now = stateWith(hazard)),
    answer: ({ question, text }) => void engine.answer(questions[question].id, text),
    endStep: ({ status }) =>
      status === 'done' ? step.resolve() : step.reject(status === 'unsent' ? new NotSentError() : new Error()),
    confirmHalt: ({ halt }) => halts.splice(halt, 1)[0].resolve(),
    failHalt: ({ halt }) => halts.splice(halt, 1)[0].reject(new Error('staged')),
    draft: ({ name }) => (name in DRAFTS ? draft.resolve(DRAFTS[name]) : draft.reject(new Error('staged'))),
    timer({ delay }) {
      const timer = [...timers].find((candidate) => candidate.delay === delay);
      timers.delete(timer);
      timer.fire();
    },
  };

  return {
    engine,
    driver,
    /** Does one thing, and gives how things then stand. */
    async play(did) {
      calls.length = 0;
      acts[did.act](did);
      await new Promise(setImmediate);
      return { did, values: { ...values }, calls: [...calls], ended: commands.map(({ ended }) => ended) };
    },
  };
}
