import { constants, createCipheriv, generateKeyPairSync, privateDecrypt, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { COMMON_KEY, seal, unseal } from '../../../services/drivers/go2/webrtc/ciphers.js';

export const DEVICE_KEY = '00112233445566778899aabbccddeeff';

/** The ways in which firmware has taken an offer, oldest first. */
export const HANDSHAKES = ['plain', 'open-greeting', 'common-key', 'device-key'] as const;
export type Handshake = (typeof HANDSHAKES)[number];

function encrypt(greeting: string, hexKey: string): string {
  const nonce = randomBytes(12);
  const cipher = createCipheriv('aes-128-gcm', Buffer.from(hexKey, 'hex'), nonce);
  return Buffer.concat([cipher.update(greeting), cipher.final(), nonce, cipher.getAuthTag()]).toString('base64');
}

/** The robot's HTTP side, on loopback. `answer` turns an SDP offer into an answer, or into nothing while cut off. */
export async function serveSignalling(
  { handshake = 'common-key', port = 0 }: { handshake?: Handshake; port?: number },
  answer: (sdp: string) => Promise<string | undefined> | string,
) {
  const { publicKey, privateKey } = generateKeyPairSync('rsa', { modulusLength: 1024 });
  const greeting = `0123456789${publicKey.export({ type: 'spki', format: 'der' }).toString('base64')}xDyAzJqBwE`;

  const respond = async (offer: string) => {
    const sdp = await answer(JSON.parse(offer).sdp);
    return sdp && JSON.stringify({ sdp, type: 'answer' });
  };
  const encryptedRoutes = {
    '/con_notify': () => {
      const data2 = HANDSHAKES.indexOf(handshake);
      const data1 = data2 === 1 ? greeting : encrypt(greeting, data2 === 2 ? COMMON_KEY : DEVICE_KEY);
      return btoa(JSON.stringify({ data1, data2 }));
    },
    '/con_ing_30914': async (body: string) => {
      const { data1, data2 } = JSON.parse(body);
      // Node no longer removes PKCS #1 padding. The key is what follows it.
      const padded = privateDecrypt(
        { key: privateKey, padding: constants.RSA_NO_PADDING },
        Buffer.from(data2, 'base64'),
      );
      const sessionKey = padded.subarray(padded.indexOf(0, 2) + 1).toString();
      const reply = await respond(unseal(data1, sessionKey));
      return reply && seal(reply, sessionKey);
    },
  };
  const routes = handshake === 'plain' ? { '/offer': respond } : encryptedRoutes;

  const server = createServer((request, response) => {
    void text(request)
      .then((body) => routes[request.url!]?.(body))
      .then((reply) => response.writeHead(reply ? 200 : 404).end(reply));
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return { port: (server.address() as { port: number }).port, close: () => server.close() };
}
