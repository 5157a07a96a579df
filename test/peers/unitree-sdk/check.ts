// Holds the DDS link against Unitree's Python SDK, which must be installed for the given interpreter:
//   npx tsx test/peers/unitree-sdk/check.ts PYTHON
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { ddsLinkSchema, ddsTransport } from '../../../services/drivers/go2/dds/transport.js';

const DOMAIN = 71;
const script = fileURLToPath(new URL('server.py', import.meta.url));
const server = spawn(process.argv[2] ?? 'python3', [script, String(DOMAIN)], { stdio: 'inherit' });
const transport = ddsTransport(
  ddsLinkSchema.parse({ interface: '127.0.0.1', domain: DOMAIN, connectTimeoutMs: 60_000 }),
);
const waiting = new Map();
let lastId = 2_000_000_000;
let sport: any;
let low: any;

function send(service, api_id, parameter = '{}', { priority = 0, noreply = false } = {}) {
  const header = { identity: { id: ++lastId, api_id }, lease: { id: 0 }, policy: { priority, noreply } };
  assert.ok(transport.send(service, { header, parameter, binary: [] }), 'The request did not leave');
  return lastId;
}

function call(...request: Parameters<typeof send>): Promise<{ code: number; data: string }> {
  const id = send(...request);
  return new Promise((resolve, reject) => {
    waiting.set(id, resolve);
    setTimeout(() => reject(new Error(`No response to ${request[1]}`)), 5000).unref();
  });
}

try {
  await transport.open({
    response: (_service, { header, data }: any) =>
      waiting.get(header.identity.id)?.({ code: header.status.code, data }),
    sportState: (message) => (sport = message),
    lowState: (message) => (low = message),
    link: () => {},
  });
  while (!sport || !low) await sleep(50);

  assert.deepEqual(await call('sport', 1), { code: 0, data: '1.0.0.1' });
  assert.equal((await call('sport', 1999)).code, 3203);
  assert.equal((await call('vui', 1005, '{"brightness":3}')).data, 'vui {"brightness":3}');
  for (let index = 0; index < 200; index++) {
    const text = JSON.stringify({ index, padding: '犬'.repeat(index) });
    assert.deepEqual(await call('sport', 1016, text), { code: 0, data: text });
  }
  console.log('200 of 200 calls were answered, as were the version, an unknown id and the vui service.');

  send('sport', 1008, '{"x":0.3,"y":0,"z":0}', { noreply: true });
  send('sport', 1008, '{"x":0,"y":0,"z":0}', { noreply: true });
  const speeds = JSON.parse((await call('sport', 1003)).data).map(({ x }) => x);
  assert.deepEqual(speeds, [0.3, 0]);
  const dance = call('sport', 1022).then(() => 'dance');
  assert.equal(await Promise.race([dance, call('sport', 1003, '{}', { priority: 1 }).then(() => 'stop')]), 'stop');
  console.log('Move, Move and StopMove sent back to back all arrived, and StopMove at priority 1 passed a dance.');

  const { error_code, mode, progress, body_height, yaw_speed, position, velocity, range_obstacle } = sport;
  assert.deepEqual([error_code, mode, progress, body_height, yaw_speed], [1013, 3, 0.5, 0.25, -0.75]);
  assert.deepEqual([...sport.imu_state.rpy, ...position, ...velocity], [0.125, -0.25, 1.5, 1, -2, 3, 0.5, -0.25, 0]);
  assert.deepEqual(range_obstacle, [1, 2, 3, 4]);
  assert.ok(Math.abs(sport.stamp.sec - Date.now() / 1000) < 5);
  assert.equal(low.bms_state.soc, 73);
  assert.deepEqual(
    low.motor_state.map(({ temperature }) => temperature),
    Array.from({ length: 20 }, (_, index) => 30 + index),
  );
  console.log('Every field that Reins reads of SportModeState and LowState has the value that the SDK wrote.');
} finally {
  await transport.close();
  server.kill();
}
