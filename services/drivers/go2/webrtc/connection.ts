import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import type { RTCPeerConnection, StunProtocol } from 'werift';
import { loadPeer } from '../../../peer.js';
import { LinkError } from '../link-error.js';

/** The two ends of the way to a host. */
interface Route {
  local: string;
  remote: string;
}

/** Asks the system which of this computer's addresses leads to the host. Connecting a UDP socket sends nothing. */
export async function findRoute(host: string, signal: AbortSignal): Promise<Route> {
  const socket = createSocket('udp4');
  try {
    socket.connect(9, host);
    await once(socket, 'connect', { signal });
    return { local: socket.address().address, remote: socket.remoteAddress().address };
  } catch {
    throw new LinkError(
      `There is no route to ${host}.`,
      "Check the address, and that this computer is on the robot's network.",
    );
  } finally {
    socket.close();
  }
}

export const loadWerift = () => loadPeer('werift', () => import('werift'));

/** A connection that listens on one address. It must be described with `describeLocally`, and no other way. */
export async function createConnection(localAddress: string): Promise<RTCPeerConnection> {
  const werift = await loadWerift();
  return new werift.RTCPeerConnection({
    iceServers: [],
    iceUseIpv4: false,
    iceUseIpv6: false,
    iceAdditionalHostAddresses: [localAddress],
    iceInterfaceAddresses: { udp4: localAddress },
    bundlePolicy: 'max-bundle',
    codecs: { audio: [werift.useOPUS()], video: [werift.useH264()] },
  });
}

/** Makes the offer or the answer, with its candidate, and returns the SDP. */
export async function describeLocally(connection: RTCPeerConnection, type: 'offer' | 'answer'): Promise<string> {
  const description = await (type === 'offer' ? connection.createOffer() : connection.createAnswer());
  // Given no ICE servers, werift falls back to a public STUN server.
  for (const transport of connection.iceTransports) transport.connection.stunServer = undefined;
  return (await connection.setLocalDescription(description)).toSdp().sdp;
}

/**
 * Makes a send reach the network before it returns, as the stop of a process that is exiting must. Node sends on the
 * next tick unless the UDP socket is connected, and werift's is not.
 */
export async function sendWithoutDelay(connection: RTCPeerConnection): Promise<void> {
  const pair = connection.iceTransports[0]?.connection.nominated;
  if (!pair) return;
  const { transport } = pair.protocol as StunProtocol;
  const [address, port] = pair.remoteAddr;
  // A connected socket is also told of a closed port. The silence that goes with it is what ends the session.
  transport.socket.on('error', () => {});
  transport.socket.connect(port, address);
  await once(transport.socket, 'connect');
  transport.send = async (packet) => transport.socket.send(packet);
}

/**
 * Lets the next message leave at once too. werift holds it until a promise of the last send has settled, and in a
 * process that is exiting none does, so the StopMove after a zero velocity would never leave.
 */
export function releaseSender(connection: RTCPeerConnection): void {
  Object.assign(connection.sctpTransport?.sctp ?? {}, { transmitting: false });
}

/** Drops the other side's candidates at other addresses, so that no other host is probed and no mDNS name looked up. */
export function keepCandidatesAt(address: string, sdp: string): string {
  return sdp.replace(/^a=candidate:(?:\S+ ){4}(\S+) .*\r?\n?/gm, (line, host) => (host === address ? line : ''));
}
