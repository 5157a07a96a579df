import { randomBytes } from 'node:crypto';
import * as z from 'zod';
import { LinkError } from '../link-error.js';
import { COMMON_KEY, openGreeting, seal, unseal, wrapKey } from './ciphers.js';

const ENCRYPTED_PORT = 9991;
/** Before firmware 1.1.11. */
const PLAIN_PORT = 8081;
/** On its own Wi-Fi network. */
const ACCESS_POINT_ADDRESS = '192.168.12.1';
/** The greeting is the robot's public key between two tokens of this length. */
const TOKEN_LENGTH = 10;
const LARGEST_REPLY_BYTES = 100_000;

/** `data2` says how `data1` is encrypted: 1 not at all, 2 with the common key, 3 with the device's own. */
const greetingSchema = z.object({ data1: z.string(), data2: z.literal([1, 2, 3]).default(1) });
const answerSchema = z.object({ sdp: z.string().min(1) });

interface Robot {
  address: string;
  port?: number | undefined;
  deviceKey?: string | undefined;
}

/** Hands the robot an SDP offer over HTTP, in whichever way its firmware takes one, and returns its answer. */
export async function exchangeOffer(robot: Robot, sdp: string, signal: AbortSignal): Promise<string> {
  const id = robot.address === ACCESS_POINT_ADDRESS ? '' : 'STA_localNetwork';
  const offer = JSON.stringify({ id, sdp, type: 'offer', token: '' });
  const ports = robot.port ?? `${ENCRYPTED_PORT} or ${PLAIN_PORT}`;

  let answer: string;
  try {
    const reply = (await offerEncrypted(robot, offer, signal)) ?? (await offerPlain(robot, offer, signal));
    if (reply === undefined) {
      throw new LinkError(
        `Nothing at ${robot.address} took a WebRTC offer on port ${ports}.`,
        "Check that the robot is on, that this computer is on its network, and the robot's address in the Unitree app.",
      );
    }
    answer = answerSchema.parse(JSON.parse(reply)).sdp;
  } catch (error) {
    if (error instanceof LinkError) throw error;
    throw new LinkError(
      `The handshake from ${robot.address} could not be read.`,
      'It is not a Go2, or its firmware has a handshake that this version of Reins does not know.',
    );
  }
  if (answer !== 'reject') return answer;
  throw new LinkError(
    'The robot turned the connection down.',
    'It takes one client at a time: close the Unitree app and any other program, and try again in 20 seconds.',
  );
}

function offerPlain({ address, port = PLAIN_PORT }: Robot, offer: string, signal: AbortSignal) {
  return post(`http://${address}:${port}/offer`, signal, offer, 'application/json');
}

async function offerEncrypted(
  { address, port = ENCRYPTED_PORT, deviceKey }: Robot,
  offer: string,
  signal: AbortSignal,
) {
  const reply = await post(`http://${address}:${port}/con_notify`, signal);
  if (reply === undefined) return undefined;
  const greeting = readGreeting(reply, deviceKey);
  // Every second character of the closing token is a digit of the path, written A for 0 to J for 9.
  const path = greeting.slice(-TOKEN_LENGTH).replace(/.(.)/gs, (_pair, letter: string) => {
    const digit = 'ABCDEFGHIJ'.indexOf(letter);
    return digit < 0 ? '' : String(digit);
  });
  const sessionKey = randomBytes(16).toString('hex');
  const body = JSON.stringify({
    data1: seal(offer, sessionKey),
    data2: wrapKey(sessionKey, greeting.slice(TOKEN_LENGTH, -TOKEN_LENGTH)),
  });
  const sealed = await post(
    `http://${address}:${port}/con_ing_${path}`,
    signal,
    body,
    'application/x-www-form-urlencoded',
  );
  return sealed && unseal(sealed, sessionKey);
}

function readGreeting(reply: string, deviceKey: string | undefined): string {
  const { data1, data2 } = greetingSchema.parse(JSON.parse(Buffer.from(reply, 'base64').toString()));
  if (data2 === 1) return data1;
  if (data2 === 2) return openGreeting(data1, COMMON_KEY);
  if (deviceKey === undefined) {
    throw new LinkError(
      'This firmware (1.1.15 or later) needs the device key.',
      "Set UNITREE_AES_128_KEY, or the deviceKey option, to the 32 hexadecimal digits from the owner's Unitree account.",
    );
  }
  try {
    return openGreeting(data1, deviceKey);
  } catch {
    throw new LinkError(
      'The device key does not fit this robot.',
      "Each robot has its own: check the key's serial number.",
    );
  }
}

/** Gives undefined where nothing serves the URL. A redirect is not followed: only the named robot is spoken to. */
async function post(url: string, signal: AbortSignal, body?: string, type?: string): Promise<string | undefined> {
  try {
    const headers = { connection: 'close', ...(type && { 'content-type': type }) };
    const response = await fetch(url, { method: 'POST', body, headers, signal, redirect: 'error' });
    let reply = Buffer.alloc(0);
    for await (const chunk of response.body ?? []) {
      reply = Buffer.concat([reply, chunk]);
      if (reply.length > LARGEST_REPLY_BYTES) return undefined;
    }
    return response.ok ? reply.toString() : undefined;
  } catch {
    return undefined;
  }
}
