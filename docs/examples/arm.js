import { setTimeout as sleep } from 'node:timers/promises';
import { block, defineBody } from 'reins';
import * as z from 'zod';

const distance = z.object({ distance_cm: z.number().min(1).max(60) });

const actions = {
  raise: {
    description: 'Raises the gripper',
    params: distance,
    risk: 'low',
    say: {
      en: ['(raise|lift) (the arm|it|) [by] [{distance_cm:length}]'],
      zh: ['(抬高|升高)[手臂][{distance_cm:length}]'],
    },
    predict: (state, { params }) => ({ ...state, height_cm: state.height_cm + params.distance_cm }),
  },
  grip: {
    description: 'Closes the gripper',
    risk: 'low',
    say: { en: ['(close the gripper|grip|grab it)'], zh: ['(夹住|抓住|合上夹爪)'] },
  },
  release: {
    description: 'Opens the gripper, and drops whatever it holds',
    risk: 'high',
    say: { en: ['(open the gripper|let go)'], zh: ['(松开|放开)[夹爪]'] },
  },
};

const withinReach = ({ step, state, limits }) =>
  step.action === 'raise' && state.height_cm + step.params.distance_cm > limits.top_cm
    ? block('too_high', { room: limits.top_cm - state.height_cm })
    : undefined;

function simulatedArm() {
  const state = { height_cm: 0, holding: false };
  return {
    state: () => ({ ...state }),
    async perform({ action, params }, { signal, progress }) {
      if (action !== 'raise') return void (state.holding = action === 'grip');
      for (let done = 1; done <= params.distance_cm; done++) {
        await sleep(20, undefined, { signal });
        state.height_cm++;
        progress(done / params.distance_cm);
      }
    },
    halt() {}, // a real arm cuts its motors here
  };
}

export default defineBody({
  name: 'arm',
  actions,
  limits: { top_cm: 80 },
  rules: { state: [withinReach] },
  messages: { too_high: { en: 'The arm can only rise {room} cm more.', zh: '手臂最多还能升高{room}厘米。' } },
  driver: simulatedArm,
});
