import type { Driver } from './driver.js';

/** The same driver with another `perform`. It is not spread, since a driver may be an instance of a class. */
export function performingWith<State, S>(
  driver: Driver<State, S>,
  perform: Driver<State, S>['perform'],
): Driver<State, S> {
  return {
    perform,
    state: () => driver.state(),
    halt: (request) => driver.halt(request),
    connect: driver.connect?.bind(driver),
    observe: driver.observe?.bind(driver),
    setState: driver.setState?.bind(driver),
    close: driver.close?.bind(driver),
  };
}
