import { systemClock } from '../../../actors/clock.js';
import type { Description } from '../../../actors/engine/describe.js';
import type { Engine } from '../../../actors/engine/engine.js';
import { OPERATOR } from '../../../guards/command.js';
import type { Outcome } from '../../../guards/decision.js';
import type { Answer, Order, Problem } from '../protocol.js';

const WITHDRAWN = AbortSignal.abort();

const DESCRIPTION_LASTS_MS = 1_000;
const descriptions = new WeakMap<Engine, { description: Description; madeAt: number }>();

/** `describe` can block the event loop for 0.1 s, so while the body is active the last description is reused. */
export function descriptionOf(engine: Engine): Description {
  const last = descriptions.get(engine);
  if (last && (systemClock.now() - last.madeAt < DESCRIPTION_LASTS_MS || engine.status().control === 'active'))
    return last.description;
  const description = engine.describe();
  descriptions.set(engine, { description, madeAt: systemClock.now() });
  return description;
}

/** The id of the command that an order starts. A yes starts none: the plan runs on the lease of whoever asked for it. */
export function commandIn(order: Order): string | undefined {
  if (order.verb === 'submit') return order.options.id;
  return order.verb === 'answer' && typeof order.answer === 'string' ? order.questionId : undefined;
}

/** A command that has asked is not over. */
export async function ended(engine: Engine, { result }: Answer): Promise<void> {
  const { question } = (result ?? {}) as Partial<Outcome>;
  if (question)
    await (question.source === OPERATOR ? engine : engine.agent(question.source)).outcome(question.commandId);
}

/** Gives an order to the engine, in its sender's name. `signal` withdraws a command. */
export async function carryOut(engine: Engine, name: string, order: Order, signal?: AbortSignal): Promise<Answer> {
  const agent = engine.agent(name);
  switch (order.verb) {
    case 'submit':
      return { result: await agent.submit(order.input, { ...order.options, signal }) };
    case 'decide':
      return { result: await agent.decide(order.input) };
    case 'outcome':
      return { result: await agent.outcome(order.id) };
    case 'describe':
      return { result: descriptionOf(engine) };
    case 'answer': {
      const { questionId, answer } = order;
      const question = engine.status().questions.find(({ id }) => id === questionId);
      // Other words would be a new command, in the name of the operator beside the body.
      if (typeof answer === 'string' && !question?.options.includes(answer))
        return { problem: 'invalid_request', detail: "an answer is true, false, or one of an open question's options" };
      return { result: await engine.answer(questionId, answer, { by: name, signal }) };
    }
    default:
      return { result: engine.operator(name)[order.verb]() ?? true };
  }
}

/** Refuses an order. A command still goes to the engine, already withdrawn: it cannot run, but a stop in it stops. */
export async function turnAway(engine: Engine, name: string, order: Order, problem: Problem): Promise<Answer> {
  if (order.verb !== 'submit') return { problem };
  const outcome = await engine.agent(name).submit(order.input, { signal: WITHDRAWN });
  return outcome.decision.verdict === 'stop' ? { result: outcome } : { problem, wasRead: true };
}
