export { simulatedClock, type SimulatedClock } from './simulated-clock.js';
