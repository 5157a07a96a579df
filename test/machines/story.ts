import { expect } from 'vitest';
import { createActor, SimulatedClock, type AnyStateMachine } from 'xstate';
import { assessment } from '../../guards/assessment.js';
import { policySchema } from '../../guards/policy.js';

export const policy = policySchema.parse({});
export const serial = 7;
export const operator = { source: 'operator', can: [] };
export const agent = { source: 'agent', can: [] };
export const command = { ...operator, serial, input: 'tap', priority: 0, urgent: false };
export const tap = { action: 'tap', params: {} };

export const planOf = (changes = {}) => ({ ...assessment('en', [tap], 1), ...changes });
export const blocked = (changes = {}) =>
  planOf({ concerns: [{ code: 'jammed', tier: 'state', severity: 'low', blocks: true, ...changes }] });

/** A letter about the command. */
export const about = (type: string, details = {}) => ({ type, serial, ...details });

/** A letter that the chart should post, as its address and type, with whatever else matters in it. */
export const posts = (heading: string, details = {}) => {
  const [to, type] = heading.split(' ');
  return { to, type, ...details };
};

/** What happens (a letter, or so many ms), the state that it leads to, and all that the chart posts on the way. */
export type Beat = [happening: any, state: string, ...posted: (string | object)[]];

/** One chart, alone. */
export function alone(machine: AnyStateMachine, ports = {}) {
  const clock = new SimulatedClock();
  const posted: any[] = [];
  const actor = createActor(machine, { clock, input: { policy, ...ports, post: (letter) => posted.push(letter) } });
  actor.subscribe({ error: () => {} });
  actor.start();
  const start = actor.getSnapshot();

  function follow(...story: Beat[]): void {
    for (const [happening, state, ...expected] of story) {
      if (typeof happening === 'number') clock.increment(happening);
      else actor.send(happening);
      const snapshot = actor.getSnapshot();
      expect(snapshot.error).toBeUndefined();
      expect(snapshot.matches(state), `${JSON.stringify(snapshot.value)} should be ${state}`).toBe(true);
      expect(posted.splice(0)).toMatchObject(expected.map((each) => (typeof each === 'string' ? posts(each) : each)));
    }
  }

  /**
   * Follows a story from idle to idle. Each awaited letter comes first as a stray, about another command or round, and
   * must then change nothing. At the end the chart must hold nothing of the command.
   */
  function followAmongStrays(...story: Beat[]): void {
    for (const beat of story) {
      const before = actor.getSnapshot();
      const keys = before.matches('idle') ? [] : ['serial', 'round'].filter((key) => beat[0][key] !== undefined);
      for (const key of keys) {
        actor.send({ ...beat[0], [key]: 99 });
        expect(actor.getSnapshot() === before && posted.length === 0, `a stray ${beat[0].type} is ignored`).toBe(true);
      }
      follow(beat);
    }
    const { value, context } = actor.getSnapshot();
    expect(value).toBe('idle');
    expect({ ...context, round: 0 }).toEqual({ ...start.context, round: 0 });
  }

  return { follow, followAmongStrays };
}
