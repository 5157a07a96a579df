import { afterAll, describe, test, vi } from 'vitest';
import { diagnose } from '../../../services/drivers/cart/open.js';
import { reins } from '../../peers/process.js';
import type { RobotSettings } from '../../peers/cart/robot.js';
import { startPeer } from '../../peers/cart/start.js';

vi.setConfig({ maxConcurrency: 5 });
const peer = startPeer();
afterAll(() => peer.stop());

describe.concurrent('reins doctor, for a cart', () => {
  test('passes a sound cart, and never advertises or publishes', async ({ expect }) => {
    const robot = await peer.robot();
    const { code, stdout } = await reins(['doctor', '--body', 'cart', '--driver', robot.url]).ended;
    expect(stdout).toMatch(/link[^]+velocity[^]+odometry[^]+scan[^]+battery +80%\nEvery check passed/);
    expect(code).toBe(0);
    expect((await robot.record()).operations).toEqual(['call_service', 'subscribe']);
  });

  test('exits 1 when the server has gone', async ({ expect }) => {
    const robot = await peer.robot();
    await robot.close();
    const { code, stdout } = await reins(['doctor', '--body', 'cart', '--driver', robot.url]).ended;
    expect(stdout).toMatch(/FAIL +link[^]+rosbridge_server is not running/);
    expect(code).toBe(1);
  });

  test.for<[string, RobotSettings, string, RegExp]>([
    ['a base that wants TwistStamped', { stamped: true }, 'velocity', /stamped=true/],
    ['no rosapi', { rosapi: false }, 'velocity', /rosapi/],
    [
      'odometry under another name',
      { topics: { cmdVel: '/cmd_vel', scan: '/scan', odom: '/ekf' } },
      'odometry',
      /odom=\/ekf/,
    ],
    ['odometry that repeats itself', { stuck: ['odom'] }, 'odometry', /hung/],
    ['a silent scanner', { silent: ['scan'] }, 'scan', /unplugged/],
    ["a scanner that sees the cart's own post", { posts: [[-0.16, 0, 0.02]] }, 'view', /own parts/],
    ['a flat battery', { battery: 0.1 }, 'battery', /Charge/],
  ])('names %s', async ([, settings, name, cause], { expect }) => {
    const checks = await diagnose((await peer.robot(settings)).url);
    expect(checks.filter(({ ok }) => !ok)).toEqual([
      expect.objectContaining({ name, cause: expect.stringMatching(cause) }),
    ]);
  });
});
