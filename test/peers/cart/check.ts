// Measures how far from its goal the cart's example ends, against the peer in this folder. It is not part of CI.
//   npm run build && npx tsx test/peers/cart/check.ts
import assert from 'node:assert/strict';
import { loadavg } from 'node:os';
import { reins } from '../process.js';
import { startPeer } from './start.js';

const RUNS = 5;
const peer = startPeer();

try {
  for (let run = 1; run <= RUNS; run++) {
    const robot = await peer.robot();
    const args = ['run', '--body', 'cart', '--driver', robot.url];
    const { code, stdout, stderr } = await reins(args, '向前移动1米，右转90度，再前进50厘米并停下\n').ended;
    assert.equal(code, 0, stdout + stderr);
    const { pose } = await robot.record();
    await robot.close();
    const miss = { cm: Math.hypot(pose.x_cm - 100, pose.y_cm + 50), deg: Math.abs(pose.heading_deg + 90) };
    console.log(`Run ${run} ended ${miss.cm.toFixed(1)} cm and ${miss.deg.toFixed(1)}° from its goal`);
    assert(miss.cm < 5 && miss.deg < 3, stdout);
  }
  console.log(`Load ${loadavg()[0]}`);
} finally {
  peer.stop();
}
