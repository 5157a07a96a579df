import * as z from 'zod';
import { isRecord } from '../../guards/plain-data.js';
import { VERSION } from '../version.js';

export type Fields = Record<string, unknown>;

/** The revision that has no handshake: each request carries an envelope, and a server sends no requests of its own. */
export const REVISION = '2026-07-28';
/** Those that begin with `initialize`, newest first. */
export const EARLIER_REVISIONS = ['2025-11-25', '2025-06-18', '2025-03-26', '2024-11-05', '2024-10-07'] as const;

export const META = {
  revision: 'io.modelcontextprotocol/protocolVersion',
  client: 'io.modelcontextprotocol/clientInfo',
  capabilities: 'io.modelcontextprotocol/clientCapabilities',
  server: 'io.modelcontextprotocol/serverInfo',
} as const;

export const ERRORS = {
  invalidRequest: -32_600,
  methodNotFound: -32_601,
  invalidParams: -32_602,
  internal: -32_603,
  unsupportedRevision: -32_022,
} as const;

export const IDENTITY = {
  name: 'reins',
  version: VERSION,
};

export const fieldsSchema = z.custom<Fields>(isRecord, 'expected an object');

/** Other fields are dropped, so that a guarded server cannot read a message differently from the guard. */
export const messageSchema = z.object({
  jsonrpc: z.literal('2.0'),
  id: z.union([z.string(), z.number()]).optional(),
  method: z.string().optional(),
  params: fieldsSchema.optional(),
  result: fieldsSchema.optional(),
  error: fieldsSchema.optional(),
});
export type Message = z.infer<typeof messageSchema>;
export type RequestId = NonNullable<Message['id']>;
export type Request = Message & { id: RequestId; method: string };

export const isRequest = (message: Message): message is Request =>
  message.id !== undefined && message.method !== undefined;

/** A result, an error, or another server's whole line, which parsing and writing again might change. */
export type Reply = { result: Fields } | { error: Fields } | { lineFor(id: RequestId): string };

/** What the transports of the MCP SDKs have. */
export interface Transport {
  start(): Promise<void>;
  send(message: object, options?: { relatedRequestId?: RequestId }): Promise<void>;
  close(): Promise<void>;
  onmessage?(message: never): void;
  onclose?(this: void): void;
  /** Sends a message that is JSON already. */
  sendLine?(line: string): void;
}

/** The envelope of a request, if it is of a revision that has one. */
export function envelopeOf({ params }: Message): Fields | undefined {
  const meta = params?._meta;
  if (!isRecord(meta) || !(META.revision in meta)) return undefined;
  return Object.fromEntries([META.revision, META.client, META.capabilities].map((key) => [key, meta[key]]));
}

export const METHOD_NOT_FOUND = { error: { code: ERRORS.methodNotFound, message: 'Method not found' } };

export const failure = (text: string): Reply => ({ result: { content: [{ type: 'text', text }], isError: true } });
