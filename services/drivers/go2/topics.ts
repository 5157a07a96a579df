import type { Go2Service } from '../../../actors/bodies/go2/sport/transport.js';

export const services: readonly Go2Service[] = ['sport', 'vui'];

/** As DDS and WebRTC name them. ROS 2 knows the same topics without the leading `rt`. */
export const topics = {
  request: (service: Go2Service) => `rt/api/${service}/request`,
  response: (service: Go2Service) => `rt/api/${service}/response`,
  sportState: 'rt/lf/sportmodestate',
  lowState: 'rt/lf/lowstate',
} as const;
