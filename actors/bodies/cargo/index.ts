import * as z from 'zod';
import level from '../../../fixtures/cargo/level.json' with { type: 'json' };
import { limitsSchema } from '../../../guards/cargo/limits.js';
import { semanticRules } from '../../../guards/cargo/semantic-rules.js';
import { stateRules } from '../../../guards/cargo/state-rules.js';
import { gameContextSchema, type GameContext } from '../../../guards/cargo/state.js';
import type { CargoStep } from '../../../guards/cargo/steps.js';
import { syntaxRules } from '../../../guards/cargo/syntax-rules.js';
import { parseOrThrow } from '../../../guards/explain.js';
import { defineBody } from '../../body/define.js';
import type { DriverSource } from '../../body/driver.js';
import { actions, words } from './actions.js';
import { heedingFailure } from './game-driver.js';
import { findings } from './messages/findings.js';
import { reports } from './messages/reports.js';
import { voice } from './messages/voice.js';
import { native } from './native.js';
import { plan } from './planner.js';
import { overlay, simulator } from './simulator.js';
import { narrow, targets } from './targets.js';

export type { ExecutionResult } from '../../../guards/cargo/execution-result.js';
export { instructionResultSchema, type InstructionResult } from '../../../guards/cargo/instruction-result.js';
export { findRoute } from '../../../guards/cargo/route.js';
export type { CargoStep, GameContext };

type GameDriverSource = DriverSource<GameContext, CargoStep>;

const isDriverSource = (value: unknown): boolean =>
  typeof value === 'function' || (typeof value === 'object' && value !== null && 'perform' in value);

const optionsSchema = limitsSchema
  .extend({
    driver: z.custom<GameDriverSource>(isDriverSource, 'expected a driver, or a function that makes one').optional(),
    /** Laid over the level, key by key. */
    state: z.custom<Partial<GameContext>>((value) => z.looseObject({}).safeParse(value).success).optional(),
  })
  .refine(({ driver, state }) => !driver || !state, { path: ['state'], message: 'is only for the simulator' });

export type CargoOptions = z.input<typeof optionsSchema>;

const messages = { ...findings, ...reports, ...voice };

function driverFor({ driver, state = {}, ...limits }: z.output<typeof optionsSchema>): GameDriverSource {
  if (typeof driver === 'function') return (environment) => heedingFailure(driver(environment));
  if (driver) return heedingFailure(driver);
  const start = overlay(level, state);
  return ({ clock }) => simulator(start, limits, clock);
}

/** Jack, a game character. With no driver he lives in a simulated world, which is a small level unless `state` says otherwise. */
export function cargo(options: CargoOptions = {}) {
  const settings = parseOrThrow(optionsSchema, options, 'cargo options');
  const { driver: _driver, state: _state, ...limits } = settings;
  return defineBody({
    name: 'cargo',
    description: 'Jack, a game character who walks, works objects, uses items, looks, talks and waits.',
    actions,
    words,
    messages,
    driver: driverFor(settings),
    state: gameContextSchema,
    limits,
    rules: { syntax: syntaxRules, semantic: semanticRules, state: stateRules },
    plan,
    targets,
    narrow,
    native,
    virtual: true,
  });
}
