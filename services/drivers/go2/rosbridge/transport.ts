import type { Go2Transport } from '../../../../actors/bodies/go2/sport/transport.js';
import { readAddress } from '../../rosbridge/address.js';
import { RosbridgeClient } from '../../rosbridge/client.js';
import { checkLink } from '../../rosbridge/link-check.js';
import { LinkError } from '../link-error.js';
import { services, topics } from '../topics.js';

export const rosName = (topic: string): string => topic.slice('rt'.length);

export const rosTypes = {
  request: 'unitree_api/Request',
  response: 'unitree_api/Response',
  sportState: 'unitree_go/SportModeState',
  lowState: 'unitree_go/LowState',
} as const;

/** Every client's responses come to every client. */
const RESPONSES_KEPT = 32;

export function readSocketUrl(url: string): string {
  const { socketUrl, settings } = readAddress(url);
  const [setting] = Object.keys(settings);
  if (setting) throw new TypeError(`Invalid driver URL: a Go2 over rosbridge has no setting "${setting}"`);
  return socketUrl;
}

/** Reaches a Go2 through a computer that runs `unitree_ros2` and rosbridge. */
export function rosbridgeTransport(socketUrl: string): Go2Transport {
  let client: RosbridgeClient | undefined;

  return {
    async open(listener) {
      let opened = false;
      const opening = (client = new RosbridgeClient(socketUrl, {
        up: () => opened && listener.link(true),
        down: (cause) => listener.link(false, cause),
      }));
      for (const service of services) {
        opening.advertise(rosName(topics.request(service)), rosTypes.request);
        const respond = (message: unknown): void => listener.response(service, message);
        opening.subscribe(rosName(topics.response(service)), rosTypes.response, respond, RESPONSES_KEPT);
      }
      opening.subscribe(rosName(topics.sportState), rosTypes.sportState, (message) => listener.sportState(message));
      opening.subscribe(rosName(topics.lowState), rosTypes.lowState, (message) => listener.lowState(message));

      const { ok, detail, cause = '' } = await checkLink(opening);
      opened = ok;
      if (ok) return;
      await opening.close();
      throw new LinkError(`${detail}.`, cause);
    },
    send: (service, request) => client?.publish(rosName(topics.request(service)), request) ?? false,
    close: () => client?.close(),
  };
}
