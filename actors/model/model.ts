export interface ModelMessage {
  role: 'system' | 'user' | 'assistant';
  content: string;
}

export interface ModelRequest {
  messages: ModelMessage[];
  /** The JSON Schema (draft 7) of the wanted answer, for a model that can be held to one. */
  schema: Record<string, unknown>;
  /** Aborts on a stop, a withdrawal or a time-out. Whatever is answered after that is ignored. */
  signal: AbortSignal;
}

/** A language model, as one function that any SDK fits. It resolves with the answer's text, or with its parsed JSON. */
export type Model = (request: ModelRequest) => Promise<unknown>;
