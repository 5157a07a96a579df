import { createEngine, type Body, type Engine } from 'reins';
import { fromPromise, setup } from 'xstate';

/** A machine of your own, which sends a body back and forth until it is told to rest. */
export const patrol = setup({
  types: { input: {} as { body: Body }, context: {} as { engine: Engine } },
  actors: {
    // Leaving the state aborts the signal, which withdraws the command and halts.
    command: fromPromise<void, { engine: Engine; text: string }>(async ({ input, signal }) => {
      const { status, reply } = await input.engine.submit(input.text, { signal });
      if (status !== 'done') throw new Error(reply);
    }),
  },
  actions: { report: () => console.log('On patrol') },
}).createMachine({
  context: ({ input, self }) => {
    const engine = createEngine({ body: input.body });
    // A machine that crashes runs no exit action and aborts no signal. Only its observers hear of it.
    const close = (): void => void engine.close();
    self.subscribe({ error: close, complete: close });
    return { engine };
  },
  initial: 'resting',
  states: {
    resting: { on: { GO: 'patrolling' } },
    patrolling: {
      invoke: {
        src: 'command',
        input: ({ context }) => ({ engine: context.engine, text: 'move forward 2 m, then turn around' }),
        onDone: { target: 'patrolling', reenter: true },
        onError: 'resting',
      },
      on: { REST: 'resting', REPORT: { actions: 'report' } },
    },
  },
});
