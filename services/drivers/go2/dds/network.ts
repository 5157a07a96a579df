import { networkInterfaces } from 'node:os';
import { LinkError } from '../link-error.js';

/** The robot's wired network. */
const ROBOT_SUBNET = '192.168.123.';

/**
 * CycloneDDS's configuration for one interface, given by name or address. The robot is found by multicast, unless
 * its address is given or the interface is the loopback.
 */
export function networkConfig(networkInterface: string, peer?: string): string {
  const { address, internal } = findInterface(networkInterface);
  const unicastPeer = peer ?? (internal ? address : undefined);
  const discovery = `<Discovery>
    <ParticipantIndex>auto</ParticipantIndex>
    <MaxAutoParticipantIndex>60</MaxAutoParticipantIndex>
    <Peers><Peer address="${unicastPeer}"/></Peers>
  </Discovery>`;
  return `<CycloneDDS><Domain Id="any">
    <General>
      <Interfaces><NetworkInterface address="${address}"/></Interfaces>
      <AllowMulticast>${unicastPeer ? 'false' : 'default'}</AllowMulticast>
    </General>
    ${unicastPeer ? discovery : ''}
  </Domain></CycloneDDS>`;
}

function findInterface(wanted: string): { address: string; internal: boolean } {
  const all = Object.entries(networkInterfaces()).flatMap(([name, addresses = []]) =>
    addresses.filter(({ family }) => family === 'IPv4').map(({ address, internal }) => ({ name, address, internal })),
  );
  const fitting = all.filter(({ name, address }) => wanted === name || wanted === address);
  const found = fitting.find(({ address }) => address.startsWith(ROBOT_SUBNET)) ?? fitting[0];
  if (found) return found;
  throw new LinkError(
    `This computer has no interface "${wanted}" that is up with an IPv4 address; it has ${all.map(({ name, address }) => `${name} (${address})`).join(', ')}.`,
    `Name this computer's own Ethernet interface, not the robot. Plug the cable in, and give it an address such as ${ROBOT_SUBNET}99/24.`,
  );
}
