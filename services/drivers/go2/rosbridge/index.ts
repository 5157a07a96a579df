import { type Go2DriverSource, linkedDriver } from '../linked-driver.js';
import { readSocketUrl, rosbridgeTransport } from './transport.js';

/** Drives a Go2 behind `unitree_ros2`, given `rosbridge://HOST:PORT`. */
export function go2Rosbridge(url: string): Go2DriverSource {
  const socketUrl = readSocketUrl(url);
  return linkedDriver(() => rosbridgeTransport(socketUrl));
}
