import { transition, type SnapshotFrom } from 'xstate';
import { getShortestPaths } from 'xstate/graph';
import { isSportAction, type Go2Action } from '../../../guards/go2/actions.js';
import {
  isPostureCommand,
  isStanding,
  postureSchema,
  type Posture,
  type PostureCommand,
} from '../../../guards/posture.js';
import { postureMachine, type PostureEvent } from '../../../machines/posture.js';

type Chart = SnapshotFrom<typeof postureMachine>;

const upper = <Name extends string>(name: Name): Uppercase<Name> => name.toUpperCase() as Uppercase<Name>;
export const commandEvent = (command: PostureCommand): PostureEvent => ({ type: upper(command) });
export const seenEvent = (posture: Posture): PostureEvent => ({ type: `SEEN_${upper(posture)}` });

const chartAt = (posture: Posture): Chart =>
  postureMachine.resolveState({ value: isStanding(posture) ? { standing: posture } : posture });

/** Undefined during a move. */
export const postureIn = ({ value }: Chart): Posture | undefined =>
  postureSchema.options.find((posture) => posture === (typeof value === 'string' ? value : value.standing));

/** The events that a state itself expects. Those of the whole chart are surprises and Damp, which no bridge uses. */
const expectedIn = (chart: Chart): PostureEvent[] =>
  chart._nodes
    .filter((node) => node.parent)
    .flatMap((node) => node.ownEvents.map((type) => ({ type }) as PostureEvent));

interface Route {
  to: Posture;
  commands: PostureCommand[];
}

function routesFrom(from: Posture): Route[] {
  return getShortestPaths(postureMachine, {
    fromState: chartAt(from),
    events: expectedIn,
    serializeState: ({ value }) => JSON.stringify(value),
  })
    .flatMap(({ state, steps }) => {
      const to = postureIn(state);
      const commands = steps.map(({ event }) => event.type.toLowerCase()).filter(isPostureCommand);
      return to ? [{ to, commands }] : [];
    })
    .sort((a, b) => a.commands.length - b.commands.length);
}

function remembered<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => known.get(key) ?? known.set(key, compute(key)).get(key)!;
}

const routes = remembered(routesFrom);

const takenIn = remembered((command: PostureCommand) =>
  postureSchema.options.filter((posture) => chartAt(posture).can(commandEvent(command))),
);

/** Where a command leaves the body, if all goes well. */
export const destinationOf = remembered((command: PostureCommand): Posture => {
  const [moving] = transition(postureMachine, chartAt(takenIn(command)[0]!), commandEvent(command));
  const [arrived] = transition(postureMachine, moving, expectedIn(moving)[0]!);
  return postureIn(arrived)!;
});

/** Whether the robot would do the action as it is now. A wait, or an action that a host has added, needs no posture. */
export function accepts(posture: Posture, action: Go2Action): boolean {
  if (!isSportAction(action) || action === 'stop_move') return true;
  return isPostureCommand(action) ? takenIn(action).includes(posture) : posture === 'balanced';
}

/** Whether the action asks for the posture that the robot has, so that nothing need be sent. */
export const isAlready = (posture: Posture, action: Go2Action): boolean =>
  action === 'stand_up' ? isStanding(posture) : isPostureCommand(action) && destinationOf(action) === posture;

export const postureAfter = (posture: Posture, action: Go2Action): Posture =>
  isPostureCommand(action) && !isAlready(posture, action) ? destinationOf(action) : posture;

/** The fewest commands after which the action can be done, or need not be. */
export function bridge(from: Posture, action: Go2Action): readonly PostureCommand[] {
  const toAccept = routes(from).find(({ to }) => accepts(to, action))?.commands;
  const toArrive = routes(from).find(({ to }) => isAlready(to, action))?.commands;
  return (toArrive && (!toAccept || toArrive.length <= toAccept.length) ? toArrive : toAccept) ?? [];
}
