import { go2Driver } from '../../../actors/bodies/go2/driver/index.js';
import type { Go2Transport } from '../../../actors/bodies/go2/sport/transport.js';
import type { DriverSource } from '../../../actors/body/driver.js';
import type { Go2Step } from '../../../guards/go2/actions.js';
import type { Go2State } from '../../../guards/go2/state.js';

export type Go2DriverSource = DriverSource<Go2State, Go2Step>;

/** Gives each engine a link of its own, and stops the robot if the process exits without closing that engine. */
export function linkedDriver(createTransport: () => Go2Transport): Go2DriverSource {
  return (environment) => {
    const driver = go2Driver(createTransport())(environment);
    const stopOnExit = (): void => {
      // There is no time left to see the robot at rest.
      Promise.resolve(driver.halt({ reason: 'closed', emergency: false })).catch(() => {});
    };
    return {
      ...driver,
      connect(report) {
        // Ahead of the transport's own listener, which may take the link down.
        process.prependOnceListener('exit', stopOnExit);
        return driver.connect?.(report);
      },
      close() {
        process.off('exit', stopOnExit);
        return driver.close?.();
      },
    };
  };
}
