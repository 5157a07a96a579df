import type * as z from 'zod';
import level from '../../../fixtures/cargo/level.json' with { type: 'json' };
import { expectation } from '../../../guards/cargo/expectation.js';
import { cargoLimitsSchema, type CargoLimits } from '../../../guards/cargo/limits.js';
import { semanticRules } from '../../../guards/cargo/semantic-rules.js';
import { stateRules } from '../../../guards/cargo/state-rules.js';
import { gameContextSchema, type GameContext } from '../../../guards/cargo/state.js';
import type { CargoStep } from '../../../guards/cargo/steps.js';
import { syntaxRules } from '../../../guards/cargo/syntax-rules.js';
import { withoutUndefined } from '../../../guards/untrusted.js';
import { defineBuiltInBody } from '../../body/define.js';
import type { DriverSource } from '../../body/driver.js';
import { readSettings, type BodyOptions } from '../shared/options.js';
import { actions, words } from './actions.js';
import { conditions } from './conditions.js';
import { answers, places, queriesFor } from './conversation.js';
import { throwingOnFailure } from './game-driver.js';
import { findings } from './messages/findings.js';
import { reports } from './messages/reports.js';
import { engineReplies } from './messages/engine-replies.js';
import { instructionFormat } from './native.js';
import { asPlanned, planCargo } from './planner.js';
import { overlay, simulatedCargo } from './simulator.js';
import { narrow, targets } from './targets.js';

export type { ExecutionResult } from '../../../guards/cargo/execution-result.js';
export { instructionResultSchema, type InstructionResult } from '../../../guards/cargo/instruction-result.js';
export { findRoute } from '../../../guards/cargo/route.js';
export type { CargoStep, GameContext };

type GameDriverSource = DriverSource<GameContext, CargoStep>;

export type CargoOptions = BodyOptions<GameDriverSource, Partial<GameContext>> & z.input<typeof cargoLimitsSchema>;

const messages = { ...findings, ...reports, ...engineReplies, ...answers };

function driverFor({ driver, state = {} }: CargoOptions, limits: CargoLimits): GameDriverSource {
  if (typeof driver === 'function') return (environment) => throwingOnFailure(driver(environment));
  if (driver) return throwingOnFailure(driver);
  // The level's objective would send Jack after things that a world of the caller's does not have.
  const isLevel = Object.keys(withoutUndefined(state)).length === 0;
  const start = overlay(isLevel ? level : { ...level, current_objective: null }, state);
  return ({ clock }) => simulatedCargo(start, limits, clock);
}

/** Jack, a game character. With no driver he lives in a simulated world, which is a small level unless `state` says otherwise. */
export function cargo(options: CargoOptions = {}) {
  const limits = readSettings(cargoLimitsSchema, options, 'CARGO');
  return defineBuiltInBody({
    name: 'cargo',
    description: 'Jack, a game character who walks, works objects, uses items, looks, talks and waits.',
    actions,
    conditions,
    words,
    messages,
    driver: driverFor(options, limits),
    state: gameContextSchema,
    limits,
    rules: { syntax: syntaxRules, semantic: semanticRules.map(asPlanned), state: stateRules.map(asPlanned) },
    plan: planCargo,
    targets,
    narrow,
    queries: queriesFor(limits),
    places,
    expectation,
    native: instructionFormat,
    virtual: true,
  });
}
