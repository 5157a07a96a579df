import { randomUUID } from 'node:crypto';
import { createActor, type Actor } from 'xstate';
import * as z from 'zod';
import { toRadians, type Pose } from '../../../guards/geometry/pose.js';
import { fieldsOf } from '../../../guards/untrusted.js';
import { RosbridgeClient, type ActionResult } from '../rosbridge/client.js';
import { goalChart, type GoalEnding, type GoalEvent } from './goal-chart.js';
import type { Settings } from './settings.js';

const ACTION_TYPE = 'nav2_msgs/action/NavigateToPose';
const SUCCEEDED = 4;
const LONGEST_DETAIL = 200;

const feedbackSchema = z.object({ distance_remaining: z.number().min(0) });

/** Cancels the goal of one id, or with an id of zeros every goal. */
export const callCancelService = (client: RosbridgeClient, action: string, uuid: readonly number[]): Promise<unknown> =>
  client.call(`${action}/_action/cancel_goal`, { goal_info: { goal_id: { uuid }, stamp: { sec: 0, nanosec: 0 } } });

const EVERY_GOAL = Array.from({ length: 16 }, () => 0);

interface Goal {
  readonly ending: GoalEnding | undefined;
  /** Along Nav2's own route, once it has said. */
  readonly remainingCm: number | undefined;
}

interface OpenGoal {
  actor: Actor<typeof goalChart>;
  socket: RosbridgeClient;
  cancelById(): void;
}

/** Sends goals to Nav2, and sees to it that none outlives a stop. */
export class Nav2 {
  readonly #goals = new Set<OpenGoal>();

  /** `link` carries the cancels. It never carries a goal, since a goal can hold up all that follows it on its socket. */
  constructor(
    private readonly link: RosbridgeClient,
    private readonly settings: Settings,
  ) {}

  /** Whether a goal may be moving the cart, or be about to. */
  get mayMove(): boolean {
    return [...this.#goals].some(({ actor }) => actor.getSnapshot().hasTag('mayMove'));
  }

  send(pose: Pose): Goal {
    // An orphaned goal keeps cancelling every goal, which would cancel this one too. Nav2 replaces it with this one.
    for (const old of this.#goals) if (old.actor.getSnapshot().matches('orphaned')) this.#drop(old);
    const { socketUrl, navAction, mapFrame } = this.settings;
    // rosbridge finds a goal by its id, among those of all its clients.
    const id = `reins-${randomUUID()}`;
    let remainingCm: number | undefined;

    const tell = (event: GoalEvent): void => {
      if (this.#goals.has(goal)) actor.send(event);
    };
    const listener = {
      feedback(values: unknown): void {
        const metres = feedbackSchema.safeParse(values).data?.distance_remaining;
        if (metres) remainingCm = metres * 100;
        tell({ type: 'FEEDBACK' });
      },
      result: (result: ActionResult): void =>
        tell({
          type: 'RESULT',
          hasSucceeded: result.result && result.status === SUCCEEDED,
          detail: detailOf(result),
        }),
    };
    const lost = (): void => tell({ type: 'SOCKET_LOST' });
    // A rejected goal holds its socket up for ever, so each goal has its own.
    const socket = new RosbridgeClient(socketUrl, { down: lost });
    const cancelById = (): void => [this.link, socket].forEach((client) => client.cancelGoal(id, navAction));
    const actions = {
      sendGoal: () => socket.sendGoal(id, navAction, ACTION_TYPE, goalAt(pose, mapFrame), listener),
      cancelById,
      cancelAll: () => {
        const answered = (): void => tell({ type: 'ALL_CANCELLED' });
        callCancelService(this.link, navAction, EVERY_GOAL).then(answered, () => {});
      },
      closeSocket: () => {
        this.#goals.delete(goal);
        void socket.close();
      },
    };
    const actor = createActor(goalChart.provide({ actions })).start();
    const goal: OpenGoal = { actor, socket, cancelById };
    this.#goals.add(goal);
    socket.ready.then(() => tell({ type: 'CONNECTED' }), lost);

    return {
      get ending() {
        return actor.getSnapshot().context.ending;
      },
      get remainingCm() {
        return remainingCm;
      },
    };
  }

  /** The first cancel has left when this returns. */
  cancel(): void {
    for (const { actor } of this.#goals) actor.send({ type: 'CANCEL' });
  }

  /** For a process that is ending, whose timers no longer run. */
  repeatCancel(): void {
    for (const goal of this.#goals) goal.cancelById();
  }

  close(): void {
    for (const goal of this.#goals) this.#drop(goal);
  }

  #drop(goal: OpenGoal): void {
    this.#goals.delete(goal);
    goal.actor.stop();
    void goal.socket.close();
  }
}

function goalAt({ x_cm, y_cm, heading_deg }: Pose, frame_id = 'map'): object {
  const half = toRadians(heading_deg) / 2;
  const orientation = { x: 0, y: 0, z: Math.sin(half), w: Math.cos(half) };
  return { pose: { header: { frame_id }, pose: { position: { x: x_cm / 100, y: y_cm / 100, z: 0 }, orientation } } };
}

/** When rosbridge itself fails, its `values` is a text. */
function detailOf({ status, values }: ActionResult): string {
  const { error_code, error_msg } = fieldsOf(values);
  const parts = [
    typeof values === 'string' ? values : error_msg,
    typeof error_code === 'number' && error_code !== 0 && `error ${error_code}`,
  ];
  return (parts.filter((part) => typeof part === 'string' && part).join(', ') || `status ${status}`).slice(
    0,
    LONGEST_DETAIL,
  );
}
