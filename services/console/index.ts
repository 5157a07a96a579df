import * as z from 'zod';
import { callable } from '../../actors/body/define.js';
import type { Engine } from '../../actors/engine/engine.js';
import { parseOrThrow } from '../../guards/explain.js';
import { inspectorUrlSchema } from '../inspect/relay.js';
import { ChartTrace } from '../inspect/trace.js';
import { addressSchema } from '../loopback.js';
import type { Subject } from './recorder.js';
import { openConsole, type ConsoleSettings, type ServedConsole } from './server.js';

export type { ChartTrace, ServedConsole };

export interface ConsoleOptions extends ConsoleSettings {
  /** What the engine was given as `inspect`. Without it the charts are drawn, but not lit. */
  trace?: ChartTrace;
  /** The engine's body, so that its own `charts` are drawn too. */
  body?: Subject['body'];
}

const engineSchema = z.object({ answer: callable, events$: z.object({ subscribe: callable }) });
const optionsSchema = z.strictObject({
  ...addressSchema.shape,
  trace: z.instanceof(ChartTrace, { error: 'expected what traceCharts() returns' }).optional(),
  body: z.looseObject({}).optional(),
  simulated: z.boolean().optional(),
  watchOnly: z.boolean().optional(),
  clock: z.object({ now: callable }).optional(),
  inspectorUrl: inspectorUrlSchema.optional(),
});

/** Give the result to `createEngine` as `inspect`, and to `serveConsole` as `trace`. */
export const traceCharts = (): ChartTrace => new ChartTrace();

/** Serves the console for an engine, on loopback. Closing it leaves the engine open. */
export async function serveConsole(engine: Engine, options: ConsoleOptions = {}): Promise<ServedConsole> {
  parseOrThrow(engineSchema, engine, 'engine');
  parseOrThrow(optionsSchema, options, 'console options');
  const { trace, body, ...settings } = options;
  return openConsole({ engine, trace, body }, settings);
}
