import { onTestFinished } from 'vitest';
import { go2, go2Driver, simulatedGo2 } from '../../actors/bodies/go2/index.js';
import { simulatedClock } from '../../actors/testing/simulated-clock.js';
import { createEngine } from '../../index.js';

export const [DAMP, STOP_MOVE, MOVE] = [1001, 1003, 1008];

export const plan = (...steps) => ({
  steps: steps.map((step) => (typeof step === 'string' ? { action: step } : step)),
});
export const walk = (params) => ({ action: 'move', params: { direction: 'forward', ...params } });

/** A plan in short: inserted steps are in brackets. */
export const outline = ({ steps }) =>
  steps.map(({ action, inserted }) => (inserted ? `(${action})` : action)).join(' ');
export const codes = ({ findings }) => findings.map(({ code }) => code);

/** An engine on a simulated robot and clock. */
export function rig({ state = {}, firmware, streaming, inspect, ...options } = {}) {
  const clock = simulatedClock();
  const robot = simulatedGo2({ clock, state, firmware, streaming });
  const engine = createEngine({ body: go2({ driver: go2Driver(robot), ...options }), clock, inspect });
  onTestFinished(() => clock.runUntil(engine.close()));
  const requests = (service) => robot.received.filter((request) => request.service === service);
  return {
    clock,
    robot,
    engine,
    requests,
    run: (input) => clock.runUntil(engine.submit(input)),
    approve: (outcome) => clock.runUntil(engine.answer(outcome.question.id, true)),
    /** The Sport API ids that the robot got, with a stream of Moves as one. */
    sent: () =>
      requests('sport')
        .map(({ apiId }) => apiId)
        .filter((id, index, all) => id !== MOVE || all[index - 1] !== MOVE),
  };
}

export const decide = (input, options?) => rig(options).engine.decide(input);
