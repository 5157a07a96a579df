import type { Engine } from '../../actors/engine/engine.js';
import type { Outcome } from '../../guards/decision.js';
import { explain } from '../../guards/explain.js';
import { bareDecision, parseLine, type Request } from './request.js';
import type { Session } from './session.js';

function bareOutcome(id: string, reply: string, code?: string): Outcome {
  const decision = bareDecision(code ? 'refuse' : 'execute', reply, code);
  return { id, status: code ? 'refused' : 'done', ...(code && { code }), decision, steps: [], reply };
}

/** The operator's controls. They are lines here, and never in the library, where text may come from an agent. */
const CONTROLS: Record<string, (engine: Engine) => [reply: string, refusal?: string]> = {
  reset(engine) {
    let advice = '';
    const unsubscribe = engine.on('reset', (event) => (advice = event.advice ?? ''));
    const isClear = engine.reset();
    unsubscribe();
    return isClear ? [`Reset. ${advice}`.trim()] : ['The emergency stop is still held.', 'latched'];
  },
  pause(engine) {
    engine.pause();
    return ['Paused. Say "resume" to go on.'];
  },
  resume(engine) {
    engine.resume();
    return ['Resumed.'];
  },
};

/** Carries out the lines of `reins run`. Each line has one outcome. */
export class Conversation {
  #lines = 0;

  constructor(private readonly session: Session) {}

  /** Nothing is awaited before the engine has a well-formed line, so a stop has halted when this returns. */
  say(line: string): Promise<Outcome> {
    const id = `line-${++this.#lines}`;
    const request = this.#withStateSet(parseLine(line));
    const { engine } = this.session;
    const { input, problem } = request;
    if (problem !== undefined) {
      return engine
        .decide(input)
        .then(({ verdict }) => (verdict === 'stop' ? engine.submit(input) : bareOutcome(id, problem, 'invalid_line')));
    }
    const word = typeof input === 'string' && input.length < 20 ? input.trim().toLowerCase() : '';
    const control = Object.hasOwn(CONTROLS, word) ? CONTROLS[word] : undefined;
    return control ? Promise.resolve(bareOutcome(id, ...control(engine))) : engine.submit(input);
  }

  #withStateSet(request: Request): Request {
    try {
      if (request.state) this.session.setState(request.state);
      return request;
    } catch (error) {
      return { input: request.input, problem: explain(error) };
    }
  }
}
