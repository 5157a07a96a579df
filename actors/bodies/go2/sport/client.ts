import * as z from 'zod';
import type { Clock } from '../../../clock.js';
import type { Go2Service, Go2Transport } from './transport.js';

/** Status codes. The client itself makes `notSent` and `timedOut`. */
export const STATUS = {
  ok: 0,
  /** "Already there" or "ignored": only telemetry can tell which. */
  unclear: -1,
  notSent: 3102,
  timedOut: 3104,
  notImplemented: 3203,
  badParameter: 3204,
  overtime: 4201,
  badPosture: 4206,
} as const;

/** Every service answers this with its version, and moves nothing. */
export const VERSION_API = 1;
export const VUI_API = { brightness: 1005, colour: 1007 } as const;

export interface Reply {
  code: number;
  data: string;
}

interface SendOptions {
  /** At 0, a request waits behind a running action. */
  priority?: number;
  noReply?: boolean;
}

export interface SportClient {
  /** Sends now, and says whether the request left. Any reply is dropped. */
  post(service: Go2Service, apiId: number, parameter?: object, options?: SendOptions): boolean;
  /** Sends now, and resolves with the reply. Aborting the signal ends the wait as a time-out would. */
  call(
    service: Go2Service,
    apiId: number,
    parameter?: object,
    options?: { priority?: number; timeoutMs?: number; signal?: AbortSignal },
  ): Promise<Reply>;
  /** Takes the transport's responses. */
  receive(service: Go2Service, message: unknown): void;
}

const responseSchema = z.object({
  header: z.object({
    identity: z.object({ id: z.number(), api_id: z.number() }),
    status: z.object({ code: z.number() }),
  }),
  data: z.string().catch(''),
});

const REPLY_TIMEOUT_MS = 5_000;
const ID_RANGE = 2 ** 30;

export function sportClient(transport: Pick<Go2Transport, 'send'>, clock: Clock): SportClient {
  // Every client sees every response, so two that counted from the same number would take each other's.
  let lastId = Math.floor(Math.random() * ID_RANGE);
  const nextId = (): number => ID_RANGE + (++lastId % ID_RANGE);
  const waiting = new Map<string, (reply: Reply) => void>();
  const keyOf = (service: Go2Service, apiId: number, id: number): string => `${service} ${apiId} ${id}`;

  const send = (service: Go2Service, api_id: number, id: number, parameter = {}, options: SendOptions = {}): boolean =>
    transport.send(service, {
      header: {
        identity: { id, api_id },
        lease: { id: 0 },
        policy: { priority: options.priority ?? 0, noreply: options.noReply ?? false },
      },
      parameter: JSON.stringify(parameter),
      binary: [],
    });

  return {
    post: (service, apiId, parameter, options) => send(service, apiId, nextId(), parameter, options),

    call: (service, apiId, parameter, { priority, timeoutMs = REPLY_TIMEOUT_MS, signal } = {}) =>
      new Promise((resolve) => {
        const id = nextId();
        const key = keyOf(service, apiId, id);
        const giveUp = (): void => settle({ code: STATUS.timedOut, data: '' });
        const timer = clock.setTimeout(giveUp, timeoutMs);
        function settle(reply: Reply): void {
          clock.clearTimeout(timer);
          signal?.removeEventListener('abort', giveUp);
          waiting.delete(key);
          resolve(reply);
        }
        waiting.set(key, settle);
        signal?.addEventListener('abort', giveUp);
        try {
          if (!send(service, apiId, id, parameter, { priority })) settle({ code: STATUS.notSent, data: '' });
        } catch {
          // It may have left, so only a reply or the time-out can say more.
        }
      }),

    receive(service, message) {
      const response = responseSchema.safeParse(message).data;
      // A reply proves that the request left, whatever it says, and "not sent" would get it sent again.
      if (!response || response.header.status.code === STATUS.notSent) return;
      const { identity, status } = response.header;
      waiting.get(keyOf(service, identity.api_id, identity.id))?.({ code: status.code, data: response.data });
    },
  };
}
