import * as z from 'zod';
import { ORIGIN, placementSchema, roundPose } from '../../../../guards/geometry/pose.js';
import { actionWithId, type SportAction } from '../../../../guards/go2/actions.js';
import { reportSchema, worldSchema, type Go2World } from '../../../../guards/go2/state.js';
import { systemClock, type Clock } from '../../../clock.js';
import { readChanges } from '../../shared/options.js';
import { STATUS, VERSION_API } from '../sport/client.js';
import type { Firmware } from '../sport/telemetry.js';
import type { Go2Listener, Go2Request, Go2Service, Go2Transport, SportModeState } from '../sport/transport.js';
import { lowStateOf, obey, sportStateOf } from './firmware.js';
import { Mechanics } from './mechanics.js';

/** What goes wrong with one request. */
interface Mishap {
  /** It never leaves (3102). */
  unsent?: boolean;
  /** It is answered, by default with 0, and nothing moves. */
  ignored?: boolean;
  /** The status to answer with, such as 3203. */
  code?: number;
  /** How late the reply is. `Infinity` loses it (3104). */
  replyAfterMs?: number;
}

/** The ways in which the real robot lets its client down. They can be changed at any time. */
interface Traps {
  /** Asked about each request to the sport service. */
  request?: (action: SportAction) => Mishap | undefined;
  /** Telemetry repeats its last message, while the robot goes on. */
  frozen?: boolean;
  /** No range is reported above 2 m. */
  saturates?: boolean;
  /** StopMove does not interrupt a gesture or a dance. It never interrupts acrobatics. */
  finishesTricks?: boolean;
}

interface SimulatorOptions {
  clock?: Clock;
  state?: SimulatedState;
  firmware?: Firmware;
  /** Publishes telemetry at 20 Hz, as a robot behind a real transport must. Otherwise it does so when asked. */
  streaming?: boolean;
}

interface SimulatedGo2 extends Go2Transport {
  readonly traps: Traps;
  /** The last 10,000 or more requests that arrived, oldest first. */
  readonly received: readonly { service: Go2Service; apiId: number; parameter: string; priority: number }[];
  /** How things really are, whatever the telemetry says. */
  world(): Go2World;
  setState(changes: Readonly<Record<string, unknown>>): void;
  fall(): void;
  setLink(up: boolean): void;
}

const DEFAULT_WORLD: Go2World = {
  posture: 'balanced',
  battery: 80,
  temperature_c: 40,
  clearance_cm: 'unlimited',
  pose: ORIGIN,
};
const STREAM_MS = 50;
const KEPT_REQUESTS = 10_000;

/** A whole state can be given back, though only its world can be set. */
const changesSchema = z.strictObject({ ...reportSchema.shape, pose: placementSchema.nullable() }).partial();
export type SimulatedState = Pick<z.input<typeof changesSchema>, keyof Go2World>;

export const readGo2Changes = (changes: unknown): Partial<Go2World> =>
  Object.fromEntries(
    Object.entries(readChanges(changesSchema, changes, 'Go2')).filter(([key]) => key in worldSchema.shape),
  );

/** A Go2 that speaks the Sport API behind the same interface as a real one. */
export function simulatedGo2(options: SimulatorOptions = {}): SimulatedGo2 {
  const { clock = systemClock, firmware = 'error_code', streaming = false } = options;
  const body = new Mechanics(clock.now());
  const traps: Traps = {};
  const received: SimulatedGo2['received'][number][] = [];
  const timers = new Set<unknown>();
  let world = DEFAULT_WORLD;
  let listener: Go2Listener | undefined;
  let isLinked = true;
  let stamp = 0n;
  let published: SportModeState | undefined;

  function later(delayMs: number, task: () => void): void {
    const timer = clock.setTimeout(() => {
      timers.delete(timer);
      task();
    }, delayMs);
    timers.add(timer);
  }

  function publish(): void {
    body.runTo(clock.now());
    if (!listener || !isLinked) return;
    const now = BigInt(Math.floor(clock.now())) * 1_000_000n;
    stamp = now > stamp ? now : stamp + 1n;
    if (!traps.frozen || !published) published = sportStateOf(body, world, firmware, stamp, traps.saturates);
    listener.lowState(lowStateOf(world));
    listener.sportState(published);
  }

  function stream(): void {
    later(STREAM_MS, stream);
    publish();
  }

  function setState(given: unknown): void {
    const changes = readGo2Changes(given);
    body.runTo(clock.now());
    world = { ...world, ...changes };
    if (changes.posture) body.place(changes.posture);
    if (changes.pose) body.pose = changes.pose;
    publish();
  }

  function answer(service: Go2Service, { header }: Go2Request, code: number, afterMs = 0): void {
    if (header.policy.noreply || afterMs === Infinity) return;
    const data = header.identity.api_id === VERSION_API ? '1.0.0.1' : '';
    const reply = (): void => {
      if (isLinked)
        listener?.response(service, { header: { identity: header.identity, status: { code } }, data, binary: [] });
    };
    if (afterMs > 0) later(afterMs, reply);
    else reply();
  }

  setState(options.state ?? {});
  return {
    traps,
    received,
    setState,
    refresh: publish,
    fall: () => setState({ posture: 'fallen' }),

    world() {
      body.runTo(clock.now());
      return { ...world, posture: body.posture, pose: roundPose(body.pose) };
    },

    setLink(up) {
      isLinked = up;
      listener?.link(up, up ? undefined : 'The simulated link was cut');
    },

    open(opener) {
      listener = opener;
      if (streaming) stream();
    },

    send(service, request) {
      if (!listener || !isLinked) return false;
      const { identity, policy } = request.header;
      const action = service === 'sport' ? actionWithId(identity.api_id) : undefined;
      const mishap = (action && traps.request?.(action)) ?? {};
      if (mishap.unsent) return false;
      received.push({ service, apiId: identity.api_id, parameter: request.parameter, priority: policy.priority });
      if (received.length > 2 * KEPT_REQUESTS) received.splice(0, KEPT_REQUESTS);
      body.runTo(clock.now());
      let code: number =
        action || service === 'vui' || identity.api_id === VERSION_API ? STATUS.ok : STATUS.notImplemented;
      if (action && !mishap.ignored) code = obey(body, action, request.parameter, traps.finishesTricks ?? false);
      answer(service, request, mishap.code ?? code, mishap.replyAfterMs);
      return true;
    },

    close() {
      listener = undefined;
      for (const timer of timers) clock.clearTimeout(timer);
      timers.clear();
    },
  };
}
