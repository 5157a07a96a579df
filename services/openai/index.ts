import type OpenAI from 'openai';
import * as z from 'zod';
import { sleep, systemClock } from '../../actors/clock.js';
import type { Model, ModelRequest } from '../../actors/model/model.js';
import { explain, parseOrThrow } from '../../guards/explain.js';
import { loadPeer } from '../peer.js';

const optionsSchema = z.strictObject({
  /** Where the server's API is, such as `http://127.0.0.1:8080/v1`. With no path, `/v1` is meant. */
  url: z
    .url({ protocol: /^https?$/, error: 'must be an http or https URL, such as http://127.0.0.1:8080/v1' })
    .refine((url) => !/^[^/]*\/\/[^/]*@/.test(url), 'must hold no key or password. Set OPENAI_API_KEY'),
  /** The model to ask for. By default, the server's only one. */
  name: z.string().min(1).optional(),
});
export type OpenaiModelOptions = z.input<typeof optionsSchema>;

const completionSchema = z.object({
  choices: z.array(
    z.object({
      finish_reason: z.string().nullish(),
      message: z.object({ content: z.string().nullish(), refusal: z.string().nullish() }),
    }),
  ),
});

type Request = OpenAI.ChatCompletionCreateParamsNonStreaming;

/** From the most that a server may offer to the least. Some lack JSON Schema, and some fix their temperature. */
const SETTINGS: readonly ((schema: ModelRequest['schema']) => Partial<Request>)[] = [
  (schema) => ({ response_format: { type: 'json_schema', json_schema: { name: 'answer', schema } }, temperature: 0 }),
  (schema) => ({ response_format: { type: 'json_schema', json_schema: { name: 'answer', schema } } }),
  () => ({ response_format: { type: 'json_object' }, temperature: 0 }),
  () => ({}),
];

/** How a server says that it does not take a setting. */
const REJECTING: readonly unknown[] = [400, 422, 501];

const NO_KEY = 'none';
const LONGEST_ERROR = 400;
const RETRY_DELAYS_MS = [200, 600];
const LONGEST_RETRY_DELAY_MS = 2_000;

/** Tries again while the server is busy or failing. The signal, which carries the deadline, ends the waits too. */
async function retrying<Result>(send: () => Promise<Result>, signal: AbortSignal): Promise<Result> {
  for (const delayMs of RETRY_DELAYS_MS) {
    try {
      return await send();
    } catch (error) {
      const { status = 0, headers } = error as { status?: number; headers?: Headers };
      const waitMs = Number(headers?.get('retry-after')) * 1000 || delayMs;
      const passing = status === 429 || (status >= 500 && !REJECTING.includes(status));
      if (!passing || waitMs > LONGEST_RETRY_DELAY_MS) throw error;
      await sleep(systemClock, waitMs, signal);
    }
  }
  return send();
}

async function connect(url: string): Promise<OpenAI> {
  const { default: Client } = await loadPeer('openai', () => import('openai'));
  const { origin, pathname } = new URL(url);
  const key = process.env['OPENAI_API_KEY']?.trim();
  return new Client({
    baseURL: origin + (pathname.replace(/(\/chat\/completions)?\/*$/, '') || '/v1'),
    // The SDK insists on a key, which a local server does not need: the header is left out instead.
    apiKey: key || NO_KEY,
    defaultHeaders: key ? {} : { Authorization: null },
    logLevel: 'off',
    // The SDK's wait between retries cannot be aborted, and would outlast the deadline. See `retrying`.
    maxRetries: 0,
  });
}

async function onlyModelOf(client: OpenAI, signal: AbortSignal): Promise<string> {
  const names = await client.models.list({ signal }).then(
    ({ data }) => data.map(({ id }) => id),
    () => [],
  );
  signal.throwIfAborted();
  if (names.length > 1) throw new Error(`The server has several models. Name one, such as ${names[0]}`);
  return names[0] ?? 'default';
}

function answerIn(completion: unknown): string {
  const [choice] = parseOrThrow(completionSchema, completion, 'answer from the model server').choices;
  if (choice?.message.refusal || choice?.finish_reason === 'content_filter') throw new Error('The model refused');
  if (choice?.finish_reason === 'length') throw new Error("The model's answer was cut off");
  return choice?.message.content ?? '';
}

/** A server may quote the key back in its error, which would then reach a log or a reply. */
function withoutKey(error: unknown, { apiKey }: OpenAI): Error {
  const message = apiKey && apiKey !== NO_KEY ? explain(error).replaceAll(apiKey, '[key]') : explain(error);
  return new Error(`The request to the model's server failed: ${message}`.slice(0, LONGEST_ERROR));
}

/** A model on any OpenAI-compatible server. The key, if one is needed, is read from `OPENAI_API_KEY`. */
export function openaiModel(options: OpenaiModelOptions): Model {
  const { url, name } = parseOrThrow(optionsSchema, options, 'model');
  let connection: Promise<OpenAI> | undefined;
  let model = name;
  let taken = 0;

  return async ({ messages, schema, signal }) => {
    const client = await (connection ??= connect(url));
    const asked = model ?? (await onlyModelOf(client, signal));
    for (let tried = taken; ; tried++) {
      try {
        const request = { model: asked, messages, ...SETTINGS[tried]?.(schema) };
        const completion = await retrying(() => client.chat.completions.create(request, { signal }), signal);
        [model, taken] = [asked, tried];
        return answerIn(completion);
      } catch (error) {
        const rejected = REJECTING.includes((error as { status?: number }).status);
        if (!rejected || tried === SETTINGS.length - 1) throw withoutKey(error, client);
      }
    }
  };
}
