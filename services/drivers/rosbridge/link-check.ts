import { explain } from '../../../guards/explain.js';
import { failed, passed, type Check } from '../check.js';
import type { RosbridgeClient } from './client.js';

const LIKELY_CAUSES: readonly (readonly [RegExp, string])[] = [
  [/ECONNREFUSED/, 'The host is there, but rosbridge_server is not running on that port (9090 is usual).'],
  [/ENOTFOUND|EAI_AGAIN/, 'The host name is unknown. Check its spelling, or give the IP address.'],
  [/timed out|ETIMEDOUT|UNREACH/, 'The robot is off, on another network, or behind a firewall.'],
  [/certificate|SSL|TLS/i, 'TLS failed. Use rosbridge:// for a server without it, or trust its certificate.'],
];
const OTHERWISE = 'Something answers on that port, but it is not rosbridge_server, or it needs rosbridges:// (TLS).';

/** The first line of `reins doctor` for any robot behind rosbridge. */
export async function checkLink(client: RosbridgeClient): Promise<Check> {
  try {
    await client.ready;
    return passed('link', 'connected to rosbridge');
  } catch (error) {
    const detail = explain(error);
    const cause = LIKELY_CAUSES.find(([sign]) => sign.test(detail))?.[1] ?? OTHERWISE;
    return failed('link', detail, cause);
  }
}
