import { unescape } from 'node:querystring';
import type { Go2Transport } from '../../../actors/bodies/go2/sport/transport.js';
import { parseOrThrow } from '../../../guards/explain.js';
import type { Check } from '../check.js';
import { isRosbridgeUrl } from '../rosbridge/address.js';
import { ddsLinkSchema, ddsTransport } from './dds/transport.js';
import { checkTypes } from './rosbridge/check-types.js';
import { readSocketUrl, rosbridgeTransport } from './rosbridge/transport.js';
import { webrtcLinkSchema, webrtcTransport } from './webrtc/transport.js';

/** The way to a robot that a `--driver` URL names. */
interface Link {
  createTransport(this: void): Go2Transport;
  /** Only ROS can be asked for its topics' types. */
  checkTypes?(): Promise<Check[]>;
}

const KEY_VARIABLE = 'UNITREE_AES_128_KEY';

// No error repeats the URL, in case someone has put a key in it.
const invalid = (reason: string): TypeError => new TypeError(`Invalid driver URL: ${reason}`);

function settingsOf({ searchParams }: URL): Record<string, string | number> {
  return Object.fromEntries(
    [...searchParams].map(([name, value]) => [name, /^\d+$/.test(value) ? Number(value) : value]),
  );
}

function ddsLink(url: URL): Link {
  if (url.port) throw invalid('DDS has no port; for another domain, add ?domain=NUMBER');
  const given = { ...settingsOf(url), interface: unescape(url.hostname) };
  const link = parseOrThrow(ddsLinkSchema, given, 'driver URL');
  return { createTransport: () => ddsTransport(link) };
}

function webrtcLink(url: URL): Link {
  if (url.username || url.password || [...url.searchParams.keys()].some((name) => /key/i.test(name))) {
    throw invalid(`other users can read a command line, so the device key goes in ${KEY_VARIABLE}`);
  }
  const deviceKey = parseOrThrow(
    webrtcLinkSchema.shape.deviceKey,
    process.env[KEY_VARIABLE] || undefined,
    KEY_VARIABLE,
  );
  const given = { ...settingsOf(url), host: url.hostname, port: url.port ? Number(url.port) : undefined, deviceKey };
  const link = parseOrThrow(webrtcLinkSchema, given, 'driver URL');
  return { createTransport: () => webrtcTransport(link) };
}

function rosbridgeLink(url: string): Link {
  const socketUrl = readSocketUrl(url);
  return { createTransport: () => rosbridgeTransport(socketUrl), checkTypes: () => checkTypes(socketUrl) };
}

/** Throws for a URL that is not whole. It opens nothing. */
export function readLink(url: string): Link {
  if (isRosbridgeUrl(url)) return rosbridgeLink(url);
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  if (parsed?.hostname && parsed.pathname.length <= 1) {
    if (parsed.protocol === 'dds:') return ddsLink(parsed);
    if (parsed.protocol === 'webrtc:') return webrtcLink(parsed);
  }
  throw invalid('a Go2 takes dds://INTERFACE, webrtc://HOST or rosbridge://HOST:PORT');
}
