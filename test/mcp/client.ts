import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { onTestFinished } from 'vitest';

/** The SDK's own client. With a `person`, it has elicitation. */
export async function connect(transport: Transport, person?: (request: any) => any) {
  const client = new Client({ name: 'test', version: '1' }, { capabilities: person ? { elicitation: {} } : {} });
  if (person) client.setRequestHandler(ElicitRequestSchema, ({ params }) => person(params));
  await client.connect(transport);
  onTestFinished(() => client.close());
  const call = async (name: string, args = {}, options = {}): Promise<any> => {
    const result = await client.callTool({ name, arguments: args }, undefined, options);
    return result.structuredContent ?? result;
  };
  return { client, call };
}

export const approve = () => ({ action: 'accept', content: { approve: true } });
