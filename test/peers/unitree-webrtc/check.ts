// Holds our reading of the WebRTC handshake against unitree_webrtc_connect, which must be installed for the given
// interpreter. That client knows only ports 9991 and 8081, so they must be free:
//   npx tsx test/peers/unitree-webrtc/check.ts PYTHON
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { webrtcLinkSchema, webrtcTransport } from '../../../services/drivers/go2/webrtc/transport.js';
import { startPeer } from '../go2/start.js';
import { DEVICE_KEY, HANDSHAKES, serveSignalling } from '../go2/webrtc-signalling.js';

const python = process.argv[2] ?? 'python3';
const script = (name: string) => ['-B', fileURLToPath(new URL(name, import.meta.url))];

for (const handshake of HANDSHAKES) {
  const port = handshake === 'plain' ? 8081 : 9991;
  const peer = await startPeer({ link: 'webrtc', handshake, port, state: { battery: 64 } });
  try {
    const { stdout } = await promisify(execFile)(python, [...script('client.py'), String(port), DEVICE_KEY]);
    assert.deepEqual(JSON.parse(stdout.match(/^\{.*/m)![0]), { battery: 64, code: 0 });
    console.log(`${handshake}: their client connected to our peer, read the battery and had a request answered.`);
  } finally {
    await peer.stop();
  }
}

const answerer = spawn(python, script('answerer.py'), { stdio: ['pipe', 'pipe', 'inherit'] });
const signalling = await serveSignalling({}, async (offer) => {
  answerer.stdin.end(offer);
  return JSON.parse((await once(createInterface(answerer.stdout), 'line'))[0]);
});
const transport = webrtcTransport(
  webrtcLinkSchema.parse({ host: '127.0.0.1', port: signalling.port, connectTimeoutMs: 60_000 }),
);
try {
  const heard = await new Promise((lowState, reject) => {
    Promise.resolve(
      transport.open({ lowState, sportState() {}, response() {}, link: (_up, cause) => reject(cause) }),
    ).catch(reject);
  });
  assert.equal(heard, 'from aiortc');
  console.log('Our link connected to aiortc, passed validation and subscribed.');
} finally {
  await transport.close();
  signalling.close();
  answerer.kill();
}
