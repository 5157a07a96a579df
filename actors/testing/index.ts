export { checkBody, type BodyReport } from './check-body.js';
export { checkDriver, type DriverCheckOptions } from './check-driver.js';
export { sampleUtterances, type Sample } from './samples.js';
export { simulatedClock, type SimulatedClock } from './simulated-clock.js';
