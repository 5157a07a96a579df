import { afterEach, expect, test, vi } from 'vitest';
import { go2Dds } from '../../services/drivers/dds.js';
import { networkConfig } from '../../services/drivers/go2/dds/network.js';
import { openDriver } from '../../services/drivers/go2/open.js';
import { go2Webrtc } from '../../services/drivers/webrtc.js';

afterEach(() => vi.unstubAllEnvs());

test.each([
  ['', /takes dds:\/\/INTERFACE, webrtc:\/\/HOST or rosbridge/],
  ['eth0', /takes dds:/],
  ['http://127.0.0.1', /takes dds:/],
  ['dds://', /takes dds:/],
  ['webrtc://', /takes dds:/],
  ['rosbridge://', /expected rosbridge:\/\/HOST:PORT/],
  ['dds://lo/1', /takes dds:/],
  ['dds://lo:1', /\?domain=/],
  ['dds://lo?domain=233', /domain/],
  ['dds://lo?domain=', /domain/],
  ['dds://lo?domian=1', /domian/],
  ['dds://lo?peer="/><x', /peer/],
  ['webrtc://[::1]', /IPv4/],
  ['webrtc://127.0.0.1?speed=1', /speed/],
  ['rosbridge://127.0.0.1?odom=/odom', /no setting "odom"/],
])('the URL %j is refused, and no default host or simulator takes its place', async (url, message) => {
  await expect(openDriver(url)).rejects.toThrow(message);
});

test.each(['webrtc://127.0.0.1?key=c0ffee', 'webrtc://127.0.0.1?deviceKey=c0ffee', 'webrtc://c0ffee@127.0.0.1'])(
  'a device key in the URL %s is refused and not repeated',
  async (url) => {
    const { message } = await openDriver(url).catch((error) => error);
    expect(message).toContain('UNITREE_AES_128_KEY');
    expect(message).not.toContain('c0ffee');
  },
);

test('a malformed device key is refused by its variable, and not repeated', async () => {
  vi.stubEnv('UNITREE_AES_128_KEY', 'c0ffee');
  await expect(openDriver('webrtc://127.0.0.1')).rejects.toThrow(
    /^Invalid UNITREE_AES_128_KEY: Expected 32 hexadecimal digits$/,
  );
});

test('a bad option throws at once, naming itself', () => {
  expect(() => go2Dds({} as any)).toThrow(/DDS options: interface/);
  expect(() => go2Webrtc({} as any)).toThrow(/WebRTC options: host/);
  expect(() => go2Webrtc({ host: '127.0.0.1', deviceKey: 'short' })).toThrow(/deviceKey/);
});

test('DDS on the loopback interface never uses multicast', () => {
  expect(networkConfig('127.0.0.1')).toMatch(/<AllowMulticast>false<.*<Peer address="127.0.0.1"/s);
});

test('an interface that this computer lacks is refused with a list of those that it has', () => {
  expect(() => networkConfig('no-such-nic')).toThrow(/no interface "no-such-nic".*127\.0\.0\.1/);
});
