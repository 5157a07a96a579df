// Tries the built command line against a real rosbridge_server. It is not part of CI.
// With a ROS 1 master, rosapi and rosbridge_server running on loopback, and Debian's python3-rospy installed:
//   npm run build && ROS_IP=127.0.0.1 npx tsx test/peers/ros1/check.ts PORT
// Beware that rosbridge_server 0.11.17 listens on every interface, whatever its `address` says.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout as delay } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { reins } from '../process.js';

const port = Number(process.argv[2]);
assert(port > 0, 'Give the port of a rosbridge_server on 127.0.0.1');

for (const kind of ['Twist', 'TwistStamped']) {
  const space = `/check${process.pid}/${kind}`;
  const script = fileURLToPath(new URL('base.py', import.meta.url));
  const base = spawn('/usr/bin/python3', [script, space, kind], { stdio: ['ignore', 'pipe', 'inherit'] });
  const lines = createInterface(base.stdout);
  let truth: any;
  lines.on('line', (line) => (truth = JSON.parse(line)));
  const topics = `cmdVel=${space}/cmd_vel&odom=${space}/odom&scan=${space}/scan&battery=${space}/battery_state`;
  const robot = (stamped: boolean) => [
    '--body',
    'cart',
    '--driver',
    `rosbridge://127.0.0.1:${port}?${topics}&stamped=${stamped}`,
  ];
  const [right, wrong] = [robot(kind === 'TwistStamped'), robot(kind !== 'TwistStamped')];

  try {
    await once(lines, 'line');
    const healthy = await reins(['doctor', ...right]).ended;
    console.log(`${kind}\n${healthy.stdout}`);
    assert.equal(healthy.code, 0);
    assert.match((await reins(['doctor', ...wrong]).ended).stdout, /Put stamped=/);

    await reins(['run', ...right], '向前移动1米，右转90度，再前进50厘米并停下\n').ended;
    const miss = { cm: Math.hypot(truth.x_cm - 100, truth.y_cm + 50), deg: Math.abs(truth.heading_deg + 90) };
    console.log(`The example ended ${miss.cm.toFixed(1)} cm and ${miss.deg.toFixed(1)}° from its goal`);
    assert(miss.cm < 5 && miss.deg < 3);

    assert.match((await reins(['run', '--json', ...wrong], 'go forward 1 m\n').ended).stdout, /not_moving/);
    console.log('The wrong message type was reported as "not moving"');

    const run = reins(['run', ...right], 'go forward 2 m\n');
    while (truth.speed === 0 && run.child.exitCode === null) await delay(100);
    assert(truth.speed > 0);
    run.child.kill('SIGTERM');
    await run.ended;
    await delay(500);
    assert.deepEqual([truth.speed, truth.turn], [0, 0]);
    console.log('SIGTERM in mid-move left the cart at rest\n');
  } finally {
    base.kill();
    await once(base, 'close');
  }
}
