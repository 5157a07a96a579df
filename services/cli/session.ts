import { Option, type Command } from 'commander';
import { withDriver, type Body } from '../../actors/body/define.js';
import type { Driver } from '../../actors/body/driver.js';
import { createEngine } from '../../actors/engine/create-engine.js';
import type { Engine } from '../../actors/engine/engine.js';
import type { EngineOptions } from '../../actors/engine/options.js';
import { BODY_HELP, loadBody, nameOption, stateOption, withMapFlags, type MapFlags } from './bodies.js';
import { metricsOption, openMetrics, type HostAndPort } from './metrics-flag.js';
import { openModel, withModelFlags, type ModelFlags } from './model-flags.js';
import { logOption, recordOptions, withRecordFlags, type RecordFlags } from './record-flags.js';
import { applyState, readState, type StateChanges } from './request.js';

export interface EngineFlags extends ModelFlags, MapFlags, RecordFlags {
  body: string;
  state?: string;
  driver?: string;
  memory?: string;
  name?: string[];
  metrics?: HostAndPort;
  /** Its name on a fleet, which is also its label in the metrics. */
  as?: string;
}

export interface Session {
  engine: Engine;
  body: Body;
  /** Lays changes over the simulator's state. It throws for a bad key, and for a driver that is no simulator. */
  setState(changes: StateChanges): void;
}

export const openMemoryAt = async (path?: string): Promise<EngineOptions['memory']> =>
  path === undefined ? undefined : (await import('../memory/index.js')).openMemory(path);

/** The flags of every command that runs an engine. Without a `defaultBody`, `--body` is required. */
export function withEngineFlags(command: Command, defaultBody?: string): Command {
  command
    .addOption(new Option('--body <body>', BODY_HELP).default(defaultBody).makeOptionMandatory())
    .addOption(stateOption().conflicts('driver'))
    .option('--driver <url>', 'a real driver in place of the simulator, such as rosbridge://HOST:PORT');
  withRecordFlags(command)
    .option('--memory <file>', 'keep the places and routines that are taught in this JSON file')
    .addOption(nameOption())
    .addOption(metricsOption())
    .addOption(logOption());
  return withModelFlags(withMapFlags(command));
}

/** An engine as the flags describe it. `more` overrides the flags. */
export async function openSession(flags: EngineFlags, more: Partial<EngineOptions> = {}): Promise<Session> {
  const state = await readState(flags.state);
  const metrics = flags.metrics && (await openMetrics(flags.metrics));
  const options = {
    model: more.model ?? (await openModel(flags)),
    names: flags.name,
    memory: await openMemoryAt(flags.memory),
    ...(await recordOptions(flags)),
  };
  const loaded = more.body ?? (await loadBody(flags.body, flags.driver, flags));

  let driver: Driver | undefined;
  const setState = (changes: StateChanges): void => {
    if (!driver?.setState)
      throw new Error(`The driver of "${loaded.name}" has no setState method, so its state cannot be set`);
    driver.setState(changes);
  };
  const body = withDriver(loaded, (environment) => {
    driver = typeof loaded.driver === 'function' ? loaded.driver(environment) : loaded.driver;
    if (state) applyState(state, setState);
    return driver;
  });
  const policy = { ...options.policy, ...(flags.modelTimeout !== undefined && { modelTimeoutMs: flags.modelTimeout }) };
  const engine = createEngine({ ...options, policy, ...more, body });
  metrics?.watch(engine, flags.as);
  return { engine, body, setState };
}
