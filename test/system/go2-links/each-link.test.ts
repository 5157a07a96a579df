import { describe, test, type TestContext } from 'vitest';
// Loading it takes long enough to make another link's telemetry stale.
import 'werift';
import { diagnose } from '../../../services/drivers/go2/open.js';
import { type PeerOptions, startPeer } from '../../peers/go2/start.js';
import { DEVICE_KEY } from '../../peers/go2/webrtc-signalling.js';
import { CLI } from '../../peers/process.js';
import { connect, heardBy, runNode, until, untilWalking } from './watch.js';

const inTurn = { concurrent: false };

async function start(options: PeerOptions, { onTestFinished }: TestContext) {
  const peer = await startPeer(options);
  onTestFinished(() => peer.stop());
  return peer;
}

const failuresOf = async (url: string) => (await diagnose(url)).filter(({ ok }) => !ok);
const doctor = (url: string, context: TestContext, env = {}) =>
  runNode([CLI, 'doctor', '--body', 'go2', '--driver', url], context, env).ended;

describe.concurrent('DDS', () => {
  test('the postures of firmware before 1.1.6 are read from its mode', inTurn, async (context) => {
    const peer = await start({ link: 'dds', firmware: 'mode', state: { posture: 'sitting', battery: 55 } }, context);
    const { engine } = await connect(peer, context);
    await until(() => engine.status().state?.battery);
    context.expect(engine.status().state).toMatchObject({ posture: 'sitting', battery: 55, temperature_c: 40 });
    context.expect((await engine.submit('stand up')).status).toBe('done');
    context.expect(heardBy(peer)).toEqual([1010]);
    context.expect((await failuresOf(peer.url))[0]?.detail).toMatch(/already open in this process/);
  });

  test(
    'a robot that leaves the network is a lost link, and the doctor then finds no service',
    inTurn,
    async (context) => {
      const peer = await start({ link: 'dds' }, context);
      const { engine, faults } = await connect(peer, context);
      await engine.submit('stand up');
      await peer.stop();
      await until(() => faults.includes('link_lost'));
      const { code, stdout } = await doctor(`${peer.url}&connectTimeoutMs=300`, context);
      context.expect(code).toBe(1);
      context.expect(stdout).toMatch(/No sport service.*Only a Go2 EDU/s);
    },
  );

  test('a missing CycloneDDS is named, with the way to install it', inTurn, async (context) => {
    const { code, stdout } = await doctor('dds://lo', context, { CYCLONEDDS_HOME: import.meta.dirname });
    context.expect(code).toBe(1);
    context.expect(stdout).toMatch(/libddsc\) was not found.*apt install libddsc0debian/s);
  });
});

describe.concurrent('WebRTC', () => {
  test('newer firmware is driven with its device key, and not without', inTurn, async (context) => {
    const peer = await start({ link: 'webrtc', handshake: 'device-key', state: { posture: 'sitting' } }, context);
    const keyless = await connect(peer, context);
    context.expect((await keyless.engine.submit('stand up')).reply).toMatch(/needs the device key/);
    await keyless.engine.close();
    context.expect({ faults: keyless.faults.length, heard: peer.received }).toEqual({ faults: 1, heard: [] });

    const run = [CLI, 'run', '--body', 'go2', '--driver', peer.url, '--json'];
    const { child, ended } = runNode(run, context, { UNITREE_AES_128_KEY: DEVICE_KEY });
    child.stdin.end('stand up\n');
    const { code, stdout, stderr } = await ended;
    context.expect({ code, status: JSON.parse(stdout).status }).toEqual({ code: 0, status: 'done' });
    context.expect(heardBy(peer)[0]).toBe(1010);
    context.expect(stdout + stderr).not.toContain(DEVICE_KEY);
  });

  test('a robot that dies in mid-move is a lost link, and its closed port crashes nothing', inTurn, async (context) => {
    const peer = await start({ link: 'webrtc', handshake: 'plain' }, context);
    const { engine } = await connect(peer, context);
    const walking = engine.submit('walk forward 5 meters');
    await untilWalking(peer);
    await peer.stop();
    context.expect(await walking).toMatchObject({ status: 'failed', code: 'link_lost' });
  });
});

describe.concurrent('rosbridge', () => {
  test('the doctor names a topic of the wrong type, and one that is missing', inTurn, async (context) => {
    const types = { '/lf/lowstate': 'unitree_hg/msg/LowState', '/api/sport/response': null };
    const peer = await start({ link: 'rosbridge', types }, context);
    context
      .expect((await failuresOf(peer.url)).map(({ name, detail }) => `${name}: ${detail}`))
      .toEqual([
        '/api/sport/response: no such topic',
        '/lf/lowstate: unitree_hg/LowState, not unitree_go/LowState',
        'sport service: no answer to a request for its version (3104)',
        'battery: no charge and temperatures on rt/lf/lowstate',
      ]);
  });

  test("the manual's example stands the robot up", inTurn, async (context) => {
    const peer = await start({ link: 'rosbridge', state: { posture: 'sitting' } }, context);
    const { code } = await runNode(['--import', 'tsx', 'docs/examples/go2-links.ts', 'rosbridge', peer.url], context)
      .ended;
    context.expect(code).toBe(0);
    context.expect(heardBy(peer)[0]).toBe(1010);
  });
});
