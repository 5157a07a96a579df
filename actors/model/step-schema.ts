import { MOST_MODEL_STEPS } from '../../guards/model/draft.js';
import type { ConditionDescription, Description } from '../engine/describe.js';
import { grammarSafe } from './grammar-safe.js';

export interface ParamSchema {
  type?: string;
  enum?: readonly unknown[];
  default?: unknown;
}

export function paramsOf(action?: ConditionDescription): {
  properties: Record<string, ParamSchema>;
  required: string[];
} {
  return { properties: {}, required: [], ...action?.params };
}

type Described = Pick<Description, 'actions' | 'conditions'>;

const object = (description: string, properties: object, required: readonly string[]): object => ({
  type: 'object',
  description,
  properties,
  required,
  additionalProperties: false,
});

/** One schema for each action or condition. With `ids`, only those targets are allowed. */
function schemasOf(
  key: 'action' | 'condition',
  all: readonly ConditionDescription[],
  ids?: readonly string[],
): object[] {
  const possible = all.filter(({ target }) => target !== 'required' || ids?.length !== 0);
  return possible.map((described) => {
    const { name, description, target } = described;
    const { properties, required } = paramsOf(described);
    const fields = {
      [key]: { type: 'string', enum: [name] },
      ...(target !== 'none' && ids?.length !== 0 && { target: { type: 'string', enum: ids } }),
      ...(Object.keys(properties).length > 0 && {
        params: { type: 'object', properties, required, additionalProperties: false },
      }),
      ...(key === 'condition' && { not: { type: 'boolean' } }),
    };
    const needed = [key, ...(target === 'required' ? ['target'] : []), ...(required.length > 0 ? ['params'] : [])];
    return object(description, fields, needed);
  });
}

/** The JSON Schema of a step, a branch or a loop. `$ref` is where it will stand, so that a block can refer to it. */
export function nodeSchemaFor({ actions, conditions }: Described, $ref: string, ids?: readonly string[]): object {
  const steps = { type: 'array', items: { $ref }, minItems: 1 };
  const rounds = { type: 'integer', minimum: 1 };
  const condition = { anyOf: schemasOf('condition', conditions, ids) };
  const conditional = [
    object('Runs steps if the condition holds, and else if it does not', { if: condition, steps, else: steps }, [
      'if',
      'steps',
    ]),
    object(
      'Repeats steps, and breaks off as soon as the condition holds. It fails after atMost rounds, unless optional',
      { until: condition, atMost: rounds, optional: { type: 'boolean' }, steps },
      ['until', 'atMost', 'steps'],
    ),
  ];
  return grammarSafe({
    anyOf: [
      ...schemasOf('action', actions, ids),
      object('Runs steps so many times', { repeat: rounds, steps }, ['repeat', 'steps']),
      ...(condition.anyOf.length > 0 ? conditional : []),
      object(
        'Runs lists of steps at once, if they use different parts of the body',
        { together: { type: 'array', items: steps, minItems: 1 } },
        ['together'],
      ),
    ],
  });
}

/**
 * The JSON Schema of a model's answer. A node is only ever referred to, since llama.cpp compiles one that is also
 * inline twice. Ollama cuts off a grammar that is over 32 kB and four times its schema, and then crashes on it.
 */
export function answerSchemaFor(described: Described, ids: readonly string[]): Record<string, unknown> {
  const $ref = '#/$defs/node';
  return {
    type: 'object',
    properties: { steps: { type: 'array', items: { $ref }, maxItems: MOST_MODEL_STEPS } },
    required: ['steps'],
    additionalProperties: false,
    $defs: { node: nodeSchemaFor(described, $ref, ids) },
  };
}
