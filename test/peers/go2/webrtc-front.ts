import { randomUUID } from 'node:crypto';
import type { RTCPeerConnection } from 'werift';
import { answerChallenge } from '../../../services/drivers/go2/webrtc/ciphers.js';
import {
  createConnection,
  describeLocally,
  keepCandidatesAt,
  loadWerift,
} from '../../../services/drivers/go2/webrtc/connection.js';
import type { Front, Receive } from './front.js';
import { serveSignalling } from './webrtc-signalling.js';

const LOOPBACK = '127.0.0.1';

/** A real data channel, on loopback and with no STUN. A cut loses packets, and leaves the sessions standing. */
export async function webrtcFront(receive: Receive, options: Parameters<typeof serveSignalling>[0]): Promise<Front> {
  /** Like the robot, it has one client at a time. Here the newest takes the place of the last. */
  let client: ((topic: string, message: object) => void) | undefined;
  let latest: RTCPeerConnection | undefined;
  let isCut = false;
  await loadWerift();

  function serve(channel) {
    const challenge = randomUUID();
    const subscribed = new Set<string>();
    const send = (envelope: object) => channel.send(JSON.stringify(envelope));
    const publish = (topic: string, data: object) => {
      if (topic.endsWith('/response')) send({ type: 'res', topic, data });
      else if (subscribed.has(topic)) send({ type: 'msg', topic, data });
    };
    channel.stateChanged.subscribe((state) => state === 'closed' && client === publish && (client = undefined));
    channel.onMessage.subscribe((text) => {
      const { type, topic, data } = JSON.parse(text);
      if (type === 'validation' && data === answerChallenge(challenge)) {
        client = publish;
        send({ type, data: 'Validation Ok.' });
      } else if (client !== publish) {
        send({ type: 'err', info: 'Validation Needed.' });
      } else if (type === 'heartbeat') {
        send({ type, data });
      } else if (type === 'subscribe') {
        subscribed.add(topic);
      } else if (type === 'req' || type === 'msg') {
        const policy = { priority: 0, noreply: false, ...data.header.policy };
        receive(topic.split('/')[2], { binary: [], ...data, header: { lease: { id: 0 }, ...data.header, policy } });
      }
    });
    setImmediate(() => send({ type: 'validation', data: challenge }));
  }

  const { port } = await serveSignalling(options, async (offer) => {
    if (isCut) return undefined;
    client = undefined;
    void latest?.close();
    const connection = (latest = await createConnection(LOOPBACK));
    connection.onDataChannel.subscribe(serve);
    await connection.setRemoteDescription({ type: 'offer', sdp: keepCandidatesAt(LOOPBACK, offer) });
    for (const { connection: ice } of connection.iceTransports as any[]) {
      const [send, execute] = [ice.send, ice.onData.execute];
      ice.send = async (packet) => isCut || send(packet);
      ice.onData.execute = (packet) => isCut || execute(packet);
    }
    return describeLocally(connection, 'answer');
  });

  return {
    url: `webrtc://${LOOPBACK}:${port}`,
    publish: (topic, message) => client?.(topic, message),
    cut: () => (isCut = true),
    mend: () => (isCut = false),
  };
}
