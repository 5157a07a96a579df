import type { Reply } from '../protocol.js';
import { ALL } from '../subjects.js';
import type { Session } from './session.js';

const REPEAT_MS = 250;

interface Gathering {
  /** A body's name, or `ALL`. */
  to: string;
  verb: string;
  payload?: string;
  timeoutMs: number;
  /** Whose replies are awaited. It may grow meanwhile. */
  expected(): readonly string[];
  /** It does not end early before this, since more bodies may yet become known. */
  known?: Promise<unknown>;
  onReply?(reply: Reply, body: string): void;
}

/**
 * Sends a request that is safe to repeat, such as a stop, and repeats it to each body that has not replied. It has been
 * sent when this returns. `replies` resolves when all have replied or the time is up.
 */
export function gather(
  session: Session,
  gathering: Gathering,
): { number: number; replies: Promise<Map<string, Reply>> } {
  const { to, verb, payload, timeoutMs, known } = gathering;
  const replies = new Map<string, Reply>();
  const silent = (): string[] => gathering.expected().filter((name) => !replies.has(name));
  let awaited = new Set(silent());
  let isKnown = known === undefined;
  let finish = (): void => {};
  // The whole list is gone through only when the last of it has replied, which keeps a large fleet's cost linear.
  const finishIfComplete = (): void => {
    if (awaited.size === 0 && isKnown && (awaited = new Set(silent())).size === 0) finish();
  };

  const number = session.open((reply, body) => {
    if (reply.problem === 'rate_limited' || replies.has(body) || (to !== ALL && body !== to)) return;
    replies.set(body, reply);
    awaited.delete(body);
    gathering.onReply?.(reply, body);
    finishIfComplete();
  });
  session.send(number, to, verb, payload);

  // While replies still pour in, the rest are more likely queued than lost.
  let repliedBefore = 0;
  const repeats = setInterval(() => {
    if (session.isClosed) return finish();
    if (replies.size === 0) session.send(number, to, verb, payload);
    else if (replies.size === repliedBefore) for (const name of silent()) session.send(number, name, verb, payload);
    repliedBefore = replies.size;
  }, REPEAT_MS);
  const deadline = setTimeout(() => finish(), timeoutMs);
  void known?.then(() => {
    isKnown = true;
    finishIfComplete();
  });
  return {
    number,
    replies: new Promise((resolve) => {
      finish = () => {
        clearInterval(repeats);
        clearTimeout(deadline);
        session.forget(number);
        resolve(replies);
      };
    }),
  };
}

/** The same, of one body. */
export async function ask(session: Session, to: string, verb: string, timeoutMs: number): Promise<Reply | undefined> {
  return (await gather(session, { to, verb, timeoutMs, expected: () => [to] }).replies).get(to);
}
