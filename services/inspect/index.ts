import type { InspectionEvent } from 'xstate';
import * as z from 'zod';
import { parseOrThrow } from '../../guards/explain.js';
import { addressSchema, serveOnLoopback, type Served } from '../loopback.js';
import { inspectorRoute, inspectorUrlSchema, loadStately } from './relay.js';
import { ChartTrace } from './trace.js';

const optionsSchema = z.strictObject({
  ...addressSchema.shape,
  /** The page that draws the charts. It is Stately's unless another is given. */
  inspectorUrl: inspectorUrlSchema.optional(),
});
export type InspectorOptions = z.infer<typeof optionsSchema>;

export interface Inspector extends Served {
  /** For `createEngine`. */
  readonly inspect: (event: InspectionEvent) => void;
}

/** Serves an engine's charts to the Stately inspector, by way of a page on this machine. */
export async function serveInspector(options: InspectorOptions = {}): Promise<Inspector> {
  const { inspectorUrl, ...address } = parseOrThrow(optionsSchema, options, 'inspector options');
  await loadStately();
  const trace = new ChartTrace();
  const routes = new Map([['/', await inspectorRoute(() => trace, inspectorUrl)]]);
  return { ...(await serveOnLoopback(routes, address)), inspect: trace.next };
}
