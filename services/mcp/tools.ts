import type { Description } from '../../actors/engine/describe.js';
import { nodeSchemaFor } from '../../actors/model/step-schema.js';

export const INSTRUCTIONS = `These tools command a body that really acts. Call describe first, for its actions and targets.
Every command is checked, and may be refused: a refusal says why, and is not to be worked around.
A risky plan is put to a person. You cannot approve it, and you cannot resume or reset. When in doubt, call stop.`;

interface Tool {
  name: string;
  description: string;
  inputSchema: object;
  annotations: Record<string, boolean>;
}

const object = (properties: Record<string, object> = {}, required: string[] = []): Tool['inputSchema'] => ({
  type: 'object',
  properties,
  required,
  additionalProperties: false,
});

const READ_ONLY = { readOnlyHint: true };

/** There is no tool to approve, resume or reset, and there must never be one. */
export function toolsFor({ name, actions, conditions, examples }: Description): Tool[] {
  const example = examples.en[0] ? `, such as "${examples.en[0]}"` : '';
  const command = {
    text: { type: 'string', description: `A command in Chinese, Japanese or English${example}. Give this or steps.` },
    steps: {
      type: 'array',
      description:
        "Typed steps, branches and loops. A target is an id from describe. A parameter's unit is the end of its name.",
      items: nodeSchemaFor({ actions, conditions }, '#/properties/steps/items'),
    },
  };
  const id = { type: 'string', description: "The command's id." };
  return [
    {
      name: 'describe',
      description: `What the ${name} can do: its actions with their risks, the conditions that a plan can test, today's targets, and example phrases.`,
      inputSchema: object(),
      annotations: READ_ONLY,
    },
    {
      name: 'status',
      description: `The state of the ${name}, what runs and waits, any open question, and whether a stop is latched.`,
      inputSchema: object(),
      annotations: READ_ONLY,
    },
    {
      name: 'plan',
      description: 'What a command would do: its steps, risk, findings and verdict. Nothing moves.',
      inputSchema: object(command),
      annotations: READ_ONLY,
    },
    {
      name: 'run',
      description:
        'Carries out a command, and gives its outcome. If the status is "asked", answer by calling run with the ' +
        'answer as text. Cancelling the call halts the command.',
      inputSchema: object({
        ...command,
        id: { ...id, description: 'An id of your choice. A repeat runs nothing, and gives the same outcome.' },
        wait: { type: 'boolean', description: 'False gives the id at once, for a long command. See outcome.' },
      }),
      annotations: { destructiveHint: true },
    },
    {
      name: 'outcome',
      description: 'Waits for a command to end, and gives its outcome. Cancelling the call only ends the wait.',
      inputSchema: object({ id }, ['id']),
      annotations: READ_ONLY,
    },
    {
      name: 'stop',
      description: `Halts the ${name} at once, and drops everything that runs or waits. It is always allowed.`,
      inputSchema: object({
        emergency: { type: 'boolean', description: 'Latches the stop, until a person resets it.' },
      }),
      // A client asks its user before a destructive call, and nothing should hold up a stop.
      annotations: { destructiveHint: false, idempotentHint: true },
    },
  ];
}
