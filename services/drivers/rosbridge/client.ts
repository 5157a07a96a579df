import type { Socket } from 'node:net';
import { WebSocket } from 'ws';
import * as z from 'zod';
import { jsonOrUndefined } from '../../../guards/untrusted.js';

const HANDSHAKE_MS = 3_000;
const RECONNECT_MS = 500;
const PING_MS = 500;
const MOST_UNANSWERED_PINGS = 4;
/** With this many pings unanswered, the oldest was sent at least a second ago. */
const PINGS_BEHIND = 3;
const CALL_MS = 2_000;
const GOODBYE_MS = 1_000;
/** Room for the densest scan. A message is parsed in one go, and a stop must not wait long for that. */
const LARGEST_MESSAGE_BYTES = 400_000;

const resultSchema = z.object({
  op: z.literal('action_result'),
  id: z.string(),
  /** False when rosbridge itself failed. It is true for a goal that was cancelled or aborted. */
  result: z.boolean(),
  status: z.number().default(0),
  values: z.unknown().optional(),
});
export type ActionResult = z.infer<typeof resultSchema>;

interface GoalListener {
  feedback(values: unknown): void;
  result(result: ActionResult): void;
}

const incomingSchema = z.discriminatedUnion('op', [
  z.object({ op: z.literal('publish'), topic: z.string(), msg: z.unknown() }),
  z.object({ op: z.literal('service_response'), id: z.string(), result: z.boolean(), values: z.unknown().optional() }),
  z.object({ op: z.literal('action_feedback'), id: z.string(), values: z.unknown().optional() }),
  resultSchema,
]);

type Declaration = { op: 'advertise' | 'subscribe'; topic: string } & Record<string, unknown>;

interface LinkListener {
  /** The link is up, for the first time or again. The topics have been advertised and subscribed to. */
  up?(): void;
  /** A link that was up is lost. Not called by `close`. */
  down?(cause: string): void;
}

/**
 * The rosbridge protocol on a plain WebSocket. It reconnects by itself and declares its topics again, but keeps no
 * message for later: a command that arrives late is worse than one that is lost.
 *
 * Name types as `geometry_msgs/Twist`, without `/msg/`: ROS 1 and ROS 2 both take that.
 */
export class RosbridgeClient {
  /** Settles with the first attempt to connect. The client goes on trying either way, until it is closed. */
  readonly ready: Promise<void>;
  private socket!: WebSocket;
  private reconnection?: NodeJS.Timeout;
  private closing?: Promise<void>;
  private readonly declarations: Declaration[] = [];
  /** The topics on which something has come over this connection. */
  private readonly heard = new Set<string>();
  private readonly goals = new Map<string, GoalListener>();
  private readonly subscribers = new Map<string, (message: unknown) => void>();
  private readonly callers = new Map<string, (result: boolean, values: unknown) => void>();
  private callCount = 0;
  private hasPublished = false;
  /** The numbers of the last ping, and of the last one that was answered. */
  private pings = { sent: 0, answered: 0 };

  constructor(
    private readonly socketUrl: string,
    private readonly listener: LinkListener = {},
  ) {
    this.ready = new Promise((resolve, reject) => this.open(resolve, reject));
    this.ready.catch(() => {});
  }

  get isUp(): boolean {
    return this.socket.readyState === WebSocket.OPEN;
  }

  /** Whether what arrives has been on its way for about a second or more. A pong waits in line with the rest. */
  get isBehind(): boolean {
    return this.pings.sent - this.pings.answered >= PINGS_BEHIND;
  }

  advertise(topic: string, type: string): void {
    this.declare({ op: 'advertise', topic, type, latch: false });
  }

  /** One listener a topic. By default the server keeps only the newest message for a reader that falls behind. */
  subscribe(topic: string, type: string, listener: (message: unknown) => void, queueLength = 1): void {
    this.subscribers.set(topic, listener);
    this.declare({ op: 'subscribe', topic, type, queue_length: queueLength });
  }

  /**
   * Subscribes afresh to each topic that has been silent. ROS 2's rosbridge picks a subscription's quality of service by
   * the publishers that exist at the time, and one that it picked with none may never hear those that come later.
   */
  renewSilentSubscriptions(): void {
    for (const declaration of this.declarations) {
      if (declaration.op !== 'subscribe' || this.heard.has(declaration.topic)) continue;
      this.send({ op: 'unsubscribe', topic: declaration.topic });
      this.send(declaration);
    }
  }

  /** Nothing says that a goal was accepted, and one that was rejected may get no reply. ROS 1 has no goals. */
  sendGoal(id: string, action: string, type: string, args: object, listener: GoalListener): void {
    this.goals.set(id, listener);
    this.send({ op: 'send_action_goal', id, action, action_type: type, feedback: true, args });
  }

  /** The goal may be another client's. Only its result shows that this was heard. */
  cancelGoal(id: string, action: string): void {
    this.send({ op: 'cancel_action_goal', id, action });
  }

  /** False when the link is down, and the message dropped. True says only that it left: nothing acknowledges it. */
  publish(topic: string, msg: unknown): boolean {
    const hasLeft = !this.closing && this.send({ op: 'publish', topic, msg });
    this.hasPublished ||= hasLeft;
    return hasLeft;
  }

  call(service: string, args: object = {}): Promise<unknown> {
    const id = `call-${++this.callCount}`;
    return new Promise((resolve, reject) => {
      const settle = (result: boolean, values: unknown): void => {
        clearTimeout(timer);
        this.callers.delete(id);
        if (result) resolve(values);
        else reject(new Error(`${service} failed: ${String(values)}`));
      };
      const timer = setTimeout(settle, CALL_MS, false, 'no answer');
      this.callers.set(id, settle);
      if (!this.send({ op: 'call_service', id, service, args })) settle(false, 'the link is down');
    });
  }

  /** What was published before this is handled first. */
  close(): Promise<void> {
    clearTimeout(this.reconnection);
    return (this.closing ??= this.drain().then(() => this.hangUp()));
  }

  /**
   * The server works through a client's messages in order, and throws away the rest when the client leaves. So any
   * answer to a call, even "no such service", shows that all before it was handled. A pong does not.
   */
  private async drain(): Promise<void> {
    if (this.hasPublished) await this.call('/rosapi/get_time').catch(() => {});
  }

  private hangUp(): Promise<void> {
    return new Promise((resolve) => {
      if (this.socket.readyState === WebSocket.CLOSED) return resolve();
      const deadline = setTimeout(() => this.socket.terminate(), GOODBYE_MS);
      this.socket.once('close', () => {
        clearTimeout(deadline);
        resolve();
      });
      this.socket.close();
    });
  }

  private open(opened?: () => void, failed?: (error: Error) => void): void {
    const options = {
      handshakeTimeout: HANDSHAKE_MS,
      maxPayload: LARGEST_MESSAGE_BYTES,
      perMessageDeflate: false,
      // One message to a turn of the event loop, so that a burst holds nothing else up.
      allowSynchronousEvents: false,
    };
    const socket = (this.socket = new WebSocket(this.socketUrl, options));
    let cause = 'the server closed the connection';
    let wire: Socket | undefined;
    let heartbeat: NodeJS.Timeout | undefined;
    const pings = (this.pings = { sent: 0, answered: 0 });

    socket.on('upgrade', (response) => (wire = response.socket));
    socket.on('open', () => {
      heartbeat = setInterval(() => {
        if (pings.sent - pings.answered < MOST_UNANSWERED_PINGS) return socket.ping(String(++pings.sent));
        cause = 'the server stopped answering, or has fallen far behind';
        // A reset, unlike a close, throws away the commands that the kernel still holds for a dead link.
        if (this.socketUrl.startsWith('ws:')) wire?.resetAndDestroy();
        socket.terminate();
      }, PING_MS);
      this.heard.clear();
      for (const declaration of this.declarations) this.send(declaration);
      opened?.();
      this.listener.up?.();
    });
    socket.on('pong', (data) => (pings.answered = Math.max(pings.answered, Number(data.toString()) || 0)));
    socket.on('message', (data: Buffer) => this.receive(data.toString()));
    socket.on('error', (error: NodeJS.ErrnoException) => (cause = error.message || String(error.code)));
    socket.on('close', () => {
      clearInterval(heartbeat);
      for (const settle of this.callers.values()) settle(false, cause);
      failed?.(new Error(`Cannot reach rosbridge at ${this.socketUrl}: ${cause}`));
      if (this.closing) return;
      this.reconnection = setTimeout(() => this.open(), RECONNECT_MS);
      if (heartbeat) this.listener.down?.(cause);
    });
  }

  private declare(declaration: Declaration): void {
    this.declarations.push(declaration);
    this.send(declaration);
  }

  private send(operation: object): boolean {
    if (this.isUp) this.socket.send(JSON.stringify(operation));
    return this.isUp;
  }

  private receive(text: string): void {
    // What cannot be read is no telemetry, and the drivers' checks on its age deal with that.
    const { data } = incomingSchema.safeParse(jsonOrUndefined(text));
    if (data?.op === 'publish' && this.subscribers.has(data.topic)) this.heard.add(data.topic);
    if (data?.op === 'publish') this.subscribers.get(data.topic)?.(data.msg);
    if (data?.op === 'action_feedback' && !this.closing) this.goals.get(data.id)?.feedback(data.values);
    if (data?.op === 'action_result' && !this.closing) this.goals.get(data.id)?.result(data);
    if (data?.op === 'service_response') this.callers.get(data.id)?.(data.result, data.values);
  }
}
