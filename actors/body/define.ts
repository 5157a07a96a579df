import * as z from 'zod';
import { explain, parseOrThrow } from '../../guards/explain.js';
import { languageSchema } from '../../guards/language.js';
import { LONGEST_DELAY_MS } from '../../guards/policy.js';
import { riskSchema } from '../../guards/risk.js';
import { tierSchema, type AsyncRule, type Tier } from '../../guards/rule.js';
import type { Params, Step } from '../../guards/step.js';
import { cached } from '../language/cache.js';
import { compileGrammar, type CompiledGrammar } from '../language/index.js';
import type { Vocabulary } from '../language/types.js';
import { checkSayBack } from '../wording/say-back.js';
import type { ActionDefinition, Bivariant, BodyDefinition, ParamsOf, Planner, StepOf, Target } from './definition.js';
import { Modes } from './modes.js';
import { withModes } from './with-modes.js';

const GRAMMAR = Symbol('grammar');

/**
 * A definition that has been checked, with its words compiled. Make one with `defineBody` or `extendBody`. Plain `Body`
 * is any body at all: the engine hands a body only its own states and steps, so what takes those is typed loosely here.
 */
export interface Body<State = unknown, Actions = Record<string, Params>, Limits = unknown> extends Readonly<
  Omit<BodyDefinition<State, Actions, Limits>, 'actions' | 'modes' | 'rules' | 'plan' | 'targets' | 'narrow'>
> {
  readonly actions: { [Name in keyof Actions]: ActionDefinition<State, Name & string, ParamsOf<Actions[Name]>> };
  readonly rules?: Readonly<Partial<Record<Tier, readonly Bivariant<AsyncRule<State, StepOf<Actions>, Limits>>[]>>>;
  readonly plan?: Bivariant<Planner<State, StepOf<Actions>, Limits>>;
  readonly targets?: Bivariant<(state: State) => readonly Target[]>;
  readonly narrow?: Bivariant<(candidates: readonly Target[], step: Step, state: State) => readonly Target[]>;
  readonly [GRAMMAR]: CompiledGrammar;
}

export const callable = z.custom((value) => typeof value === 'function', 'expected a function');
const zodSchema = z.custom((value) => value instanceof z.ZodType, 'expected a zod schema');
const perLanguage = <Schema extends z.ZodType>(schema: Schema) => z.partialRecord(languageSchema, schema);
const phrases = z.array(z.string());

export const driverSchema = z.object({
  state: callable,
  perform: callable,
  halt: callable,
  connect: callable.optional(),
  observe: callable.optional(),
  close: callable.optional(),
});

const actionSchema = z
  .strictObject({
    params: zodSchema.optional(),
    risk: riskSchema,
    say: perLanguage(phrases).optional(),
    sayBack: perLanguage(z.string()).optional(),
    description: z.string().optional(),
    target: z.enum(['required', 'optional']).optional(),
    priority: z.number().optional(),
    deadline: z.union([z.number().positive().max(LONGEST_DELAY_MS), callable]).optional(),
    urgent: z.boolean().optional(),
    uses: z.union([phrases, callable]).optional(),
    pace: callable.optional(),
    undo: callable.optional(),
    nudge: callable.optional(),
    predict: callable.optional(),
    remainder: callable.optional(),
    report: callable.optional(),
    secret: callable.optional(),
    tool: z.strictObject({ secret: callable.optional() }).optional(),
  })
  .refine(({ tool, say }) => !(tool?.secret && say), 'a tool with secret arguments cannot have words');

const conditionSchema = z.strictObject({
  say: perLanguage(phrases).optional(),
  sayBack: perLanguage(z.string()).optional(),
  params: zodSchema.optional(),
  description: z.string().optional(),
  test: callable,
});

const querySchema = conditionSchema.pick({ say: true, params: true, description: true }).extend({ answer: callable });

const placesSchema = z.strictObject({
  here: callable,
  goTo: callable,
  schema: zodSchema.optional(),
  addTo: callable.optional(),
});

/** Strict throughout, because a misspelt key would silently leave out a safety rule. */
const bodySchema = z.strictObject({
  name: z.string().min(1),
  description: z.string().optional(),
  actions: z.record(z.string(), actionSchema).refine((all) => Object.keys(all).length > 0, 'a body needs an action'),
  conditions: z.record(z.string(), conditionSchema).optional(),
  shapes: z
    .record(z.string(), z.strictObject({ say: perLanguage(phrases), params: zodSchema.optional(), steps: callable }))
    .optional(),
  queries: z.record(z.string(), querySchema).optional(),
  places: placesSchema.optional(),
  driver: z.unknown(),
  state: zodSchema.optional(),
  limits: z.unknown().optional(),
  rules: z.partialRecord(tierSchema, z.array(callable)).optional(),
  plan: callable.optional(),
  modes: z.instanceof(Modes, { error: 'expected what defineModes returns' }).optional(),
  targets: callable.optional(),
  narrow: callable.optional(),
  expectation: callable.optional(),
  words: perLanguage(
    z
      .strictObject({
        parts: z.record(z.string(), z.string()),
        anywhere: phrases,
        names: phrases,
        stepCm: z.number().positive(),
        stops: phrases,
        forbidden: z.record(z.string(), phrases),
        examples: phrases,
      })
      .partial()
      .loose(),
  ).optional(),
  messages: z.record(z.string(), perLanguage(z.string())).optional(),
  language: languageSchema.optional(),
  native: z
    .strictObject({ read: callable, stop: callable, write: callable, writesTrees: z.boolean() })
    .partial()
    .optional(),
  virtual: z.boolean().optional(),
  policy: z.looseObject({}).optional(),
  charts: z.record(z.string(), z.unknown()).optional(),
});

type Compiled = Pick<Vocabulary, 'conditions' | 'shapes'> & { grammar: CompiledGrammar };

const NONE = {};
const grammars = new WeakMap<object, WeakMap<object, Compiled>>();

/** Bodies made from the same actions, conditions and words, as each call of `cart()` is, share one grammar. */
function grammarFor({ actions, conditions = NONE, shapes, words = NONE }: Body, isTested: boolean): CompiledGrammar {
  const byWords = cached(grammars, actions, () => new WeakMap());
  const known = byWords.get(words);
  if (known?.conditions === conditions && known.shapes === shapes) return known.grammar;
  const grammar = compileGrammar({ actions, conditions, shapes, words }, isTested);
  byWords.set(words, { conditions, shapes, grammar });
  return grammar;
}

function checkedGrammarFor(body: Body): CompiledGrammar {
  try {
    const grammar = grammarFor(body, false);
    grammar.checkQueries(body.queries);
    return grammar;
  } catch (error) {
    throw new TypeError(`Invalid words in the body "${body.name}": ${explain(error)}`, { cause: error });
  }
}

function assemble<State, Actions, Limits>(
  definition: BodyDefinition<State, Actions, Limits>,
  compile: (given: Body) => CompiledGrammar,
): Body<State, Actions, Limits> {
  if (typeof definition.driver !== 'function') parseOrThrow(driverSchema, definition.driver, 'driver');
  const given = definition as unknown as Body;
  const grammar = compile(given);
  const body: unknown = Object.freeze({ ...withModes(given), [GRAMMAR]: grammar });
  return body as Body<State, Actions, Limits>;
}

/** Checks a body, and compiles its words. The steps that its driver and rules see are typed from its actions. */
export function defineBody<State, Actions, Limits = undefined>(
  definition: BodyDefinition<State, Actions, Limits>,
): Body<State, Actions, Limits> {
  parseOrThrow(bodySchema, definition, 'body');
  return assemble(definition, (given) => {
    checkSayBack(given);
    return checkedGrammarFor(given);
  });
}

/**
 * For the bodies in this package. A test puts each through `defineBody`, so a start need not check it again, or parse
 * the languages that are not in use. Every action that takes a target must say so.
 */
export const defineBuiltInBody: typeof defineBody = (definition) =>
  assemble(definition, (given) => grammarFor(given, true));

/** The same body on another driver. */
export const withDriver = (body: Body, driver: Body['driver']): Body => Object.freeze({ ...body, driver });

/** Checks something that claims to be a body. One from another copy of this package is compiled again. */
export function asBody(candidate: unknown): Body {
  const isOurs =
    typeof candidate === 'object' && candidate !== null && Object.isFrozen(candidate) && GRAMMAR in candidate;
  return isOurs ? (candidate as Body) : defineBody(candidate as Body);
}

export const grammarOf = (body: Body): CompiledGrammar => body[GRAMMAR];

/** An action by a name that may come from anywhere, `constructor` included. */
export const actionOf = (body: Body, name: string): Body['actions'][string] | undefined =>
  Object.hasOwn(body.actions, name) ? body.actions[name] : undefined;
