import { isSportAction, type Go2Step } from '../../../../guards/go2/actions.js';
import type { Go2State } from '../../../../guards/go2/state.js';
import { isPostureCommand } from '../../../../guards/posture.js';
import { StepFailedError, type Driver, type DriverEnvironment, type PerformContext } from '../../../body/driver.js';
import { sleep } from '../../../clock.js';
import type { Go2Transport } from '../sport/transport.js';
import { changePosture, doTrick, tilt } from './command.js';
import { Led } from './led.js';
import { Robot } from './robot.js';
import { emergencyStop, stop, type EmergencyStop } from './stop.js';
import { walk } from './walk.js';

/** `go2()` adds its own option to the driver's environment. */
interface Go2Environment extends DriverEnvironment {
  emergencyStop?: EmergencyStop;
}

/** A transport with `setState` is a simulator. */
type Transport = Go2Transport & Pick<Driver, 'setState'>;

function perform(robot: Robot, step: Go2Step, context: PerformContext): Promise<void> {
  switch (step.action) {
    case 'wait':
      return sleep(robot.clock, step.params.duration_s * 1_000, context.signal);
    case 'stop_move':
      return stop(robot, context.signal);
    case 'move':
      return walk(robot, step.params, context);
    case 'euler':
      return tilt(robot, step.params, context);
    default:
      if (!isSportAction(step.action)) throw new StepFailedError('not_implemented');
      return isPostureCommand(step.action)
        ? changePosture(robot, step.action, context)
        : doTrick(robot, step.action, context);
  }
}

/** Drives a Go2 through its Sport API, over any transport. */
export function go2Driver(transport: Transport): (environment: Go2Environment) => Driver<Go2State, Go2Step> {
  return (environment) => {
    const robot = new Robot(transport, environment);
    const led = new Led(robot.client);
    const closed = new AbortController();
    let performing: Go2Step | undefined;
    let halts = 0;
    let goingDown: Promise<void> | undefined;

    async function confirm(stopping: Promise<void>): Promise<void> {
      halts++;
      try {
        await stopping;
      } catch (error) {
        if (!closed.signal.aborted) throw error;
      } finally {
        halts--;
      }
    }

    return {
      connect: (report) => robot.open(report, closed.signal),

      state() {
        robot.look();
        return {
          ...robot.tracker.state(),
          doing: halts > 0 ? 'stopping' : (performing?.action ?? null),
          led: led.light,
        };
      },

      async perform(step, context) {
        context.signal.throwIfAborted();
        performing = step;
        try {
          await perform(robot, step, context);
        } finally {
          if (performing === step) performing = undefined;
        }
      },

      halt(request) {
        if (closed.signal.aborted) return undefined;
        const manner = environment.emergencyStop ?? 'stop';
        if (request.emergency && manner !== 'stop' && !goingDown) {
          goingDown = confirm(emergencyStop(robot, manner, closed.signal)).finally(() => (goingDown = undefined));
          return goingDown;
        }
        // A held key makes many stops wait at once, and Node warns of a leak when eleven listen to one signal.
        const stopping = stop(robot, AbortSignal.any([closed.signal]));
        return !goingDown && robot.isAtRest ? undefined : confirm(stopping.then(() => goingDown));
      },

      observe(event) {
        if (!closed.signal.aborted) led.observe(event);
      },

      ...(transport.setState && {
        setState(changes: Readonly<Record<string, unknown>>) {
          if (!performing) robot.forget();
          transport.setState?.(changes);
        },
      }),

      close() {
        if (closed.signal.aborted) return undefined;
        closed.abort();
        return robot.close();
      },
    };
  };
}
