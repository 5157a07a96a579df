export { cartRosbridge } from './cart/rosbridge.js';
export type { CartRosbridgeOptions } from './cart/settings.js';
export { go2Rosbridge } from './go2/rosbridge/index.js';
