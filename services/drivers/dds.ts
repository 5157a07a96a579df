import type * as z from 'zod';
import { parseOrThrow } from '../../guards/explain.js';
import { ddsLinkSchema, ddsTransport } from './go2/dds/transport.js';
import { type Go2DriverSource, linkedDriver } from './go2/linked-driver.js';

export type Go2DdsOptions = z.input<typeof ddsLinkSchema>;

/** Drives a Go2 EDU over Ethernet. It needs the package `koffi` and the system's CycloneDDS 0.10. */
export function go2Dds(options: Go2DdsOptions): Go2DriverSource {
  const link = parseOrThrow(ddsLinkSchema, options, 'DDS options');
  return linkedDriver(() => ddsTransport(link));
}
