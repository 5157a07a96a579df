import { createActor, createMachine } from 'xstate';
import type { Contestant } from '../contest.js';

const TIMES = 100;

/** The cheapest transition there is: a running actor goes from one state to another, with no guard and no action. */
export function prepare(): Contestant {
  const states = { off: { on: { TOGGLE: 'on' } }, on: { on: { TOGGLE: 'off' } } };
  const actor = createActor(createMachine({ initial: 'off', states })).start();
  return {
    times: TIMES,
    work() {
      for (let count = 0; count < TIMES; count++) actor.send({ type: 'TOGGLE' });
    },
  };
}
