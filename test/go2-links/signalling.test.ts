import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { answerChallenge } from '../../services/drivers/go2/webrtc/ciphers.js';
import { keepCandidatesAt } from '../../services/drivers/go2/webrtc/connection.js';
import { exchangeOffer } from '../../services/drivers/go2/webrtc/signalling.js';
import { DEVICE_KEY, HANDSHAKES, serveSignalling } from '../peers/go2/webrtc-signalling.js';

const offerTo = (port: number, deviceKey?: string, signal = new AbortController().signal) =>
  exchangeOffer({ address: '127.0.0.1', port, deviceKey }, 'an offer', signal);

async function robot(handshake, answer = (sdp: string) => `the answer to ${sdp}`) {
  const { port, close } = await serveSignalling({ handshake }, answer);
  onTestFinished(() => void close());
  return port;
}

async function stranger(respond) {
  const server = createServer(respond).listen(0, '127.0.0.1');
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, 'listening');
  return (server.address() as any).port;
}

test.each(HANDSHAKES)('an offer is answered through the %s handshake', async (handshake) => {
  expect(await offerTo(await robot(handshake), DEVICE_KEY)).toBe('the answer to an offer');
});

test('a missing device key is told from a wrong one', async () => {
  const port = await robot('device-key');
  await expect(offerTo(port)).rejects.toThrow(/needs the device key.*UNITREE_AES_128_KEY/);
  await expect(offerTo(port, 'f'.repeat(32))).rejects.toThrow(/does not fit this robot/);
});

test('a robot that has another client says so', async () => {
  await expect(offerTo(await robot('common-key', () => 'reject'))).rejects.toThrow(/one client at a time/);
});

test('a web server that is no robot is named as such', async () => {
  await expect(offerTo(await stranger((_, response) => response.end('<html>')))).rejects.toThrow(/not a Go2/);
});

test('a server that never answers is given up on', async () => {
  const port = await stranger(() => {});
  await expect(offerTo(port, undefined, AbortSignal.timeout(50))).rejects.toThrow(/Nothing at 127.0.0.1 took/);
});

test('a redirect is not followed', async () => {
  const elsewhere = `http://127.0.0.1:${await robot('plain')}/offer`;
  const port = await stranger((_, response) => response.writeHead(307, { location: elsewhere }).end());
  await expect(offerTo(port)).rejects.toThrow(/Nothing at/);
});

test('the answer to a challenge is the one that unitree_webrtc_connect gives', () => {
  expect(answerChallenge('a challenge')).toBe('0m9FVPKSlLop+bvP2cCShg==');
});

test("candidates that are not at the robot's address are dropped, mDNS names among them", () => {
  const candidate = (host: string) => `a=candidate:1 1 udp 2130706431 ${host} 5000 typ host\r\n`;
  const sdp = (...hosts: string[]) => `a=mid:0\r\n${hosts.map(candidate).join('')}a=end-of-candidates\r\n`;
  expect(keepCandidatesAt('127.0.0.1', sdp('robot.local', '127.0.0.1', '127.0.0.11'))).toBe(sdp('127.0.0.1'));
});
