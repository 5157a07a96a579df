import type * as z from 'zod';
import { parseOrThrow } from '../../guards/explain.js';
import { type Go2DriverSource, linkedDriver } from './go2/linked-driver.js';
import { webrtcLinkSchema, webrtcTransport } from './go2/webrtc/transport.js';

export type Go2WebrtcOptions = z.input<typeof webrtcLinkSchema>;

/**
 * Drives a Go2 Air, Pro or EDU as the Unitree app does. It needs the package `werift`.
 *
 * @experimental Unitree does not document this protocol, and firmware updates have changed it.
 */
export function go2Webrtc(options: Go2WebrtcOptions): Go2DriverSource {
  const link = parseOrThrow(webrtcLinkSchema, options, 'WebRTC options');
  return linkedDriver(() => webrtcTransport(link));
}
