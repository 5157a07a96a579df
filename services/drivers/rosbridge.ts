export { cartRosbridge } from './cart/rosbridge.js';
export type { RosbridgeCartOptions } from './cart/settings.js';
