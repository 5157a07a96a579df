import { InvalidArgumentError, type Command } from 'commander';
import type { Model } from '../../actors/model/model.js';
import { UsageError } from './terminal.js';

export interface ModelFlags {
  model?: string;
  modelName?: string;
  modelTimeout?: number;
}

function milliseconds(text: string): number {
  if (/^[1-9]\d{0,8}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number of milliseconds.');
}

export function withModelFlags(command: Command): Command {
  return command
    .option('--model <url>', 'an OpenAI-compatible server')
    .option('--model-name <name>', "the model's name on that server")
    .option('--model-timeout <ms>', 'how long each request to the model may take', milliseconds);
}

export async function openModel({ model, modelName }: ModelFlags): Promise<Model | undefined> {
  if (model === undefined && modelName !== undefined) throw new UsageError('--model-name needs --model');
  return model === undefined
    ? undefined
    : (await import('../openai/index.js')).openaiModel({ url: model, name: modelName });
}
