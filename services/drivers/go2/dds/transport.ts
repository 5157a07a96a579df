import * as z from 'zod';
import type { Go2Listener, Go2Service, Go2Transport } from '../../../../actors/bodies/go2/sport/transport.js';
import { LinkError } from '../link-error.js';
import { topics } from '../topics.js';
import { Domain } from './domain.js';
import { loadCyclone } from './library.js';
import { lowStateType, requestType, responseType, sportStateType } from './messages.js';
import { networkConfig } from './network.js';

export const ddsLinkSchema = z.strictObject({
  /** This computer's interface to the robot, by name or by address. */
  interface: z.string().min(1),
  /** A Go2 is on domain 0. Simulators often use 1. */
  domain: z.int().min(0).max(232).default(0),
  /** The robot's address. With it, multicast is off. */
  peer: z.ipv4().optional(),
  connectTimeoutMs: z.int().min(1).max(600_000).default(10_000),
});

const POLL_MS = 10;
/** The robot discovers us a moment after we discover it, and drops what we send before. */
const SETTLE_MS = 200;
/** Every client's responses come to every client. */
const RESPONSES_KEPT = 64;

/** A `Response_` can carry an id past 2^53, which comes as a bigint. It is another client's. */
const ownResponse = z.object({ header: z.object({ identity: z.object({ id: z.number() }) }) });

function joinTopics(domain: Domain) {
  const service = (name: Go2Service) => ({
    name,
    requests: domain.writer(topics.request(name), requestType),
    responses: domain.reader(topics.response(name), responseType, RESPONSES_KEPT),
  });
  return {
    sport: service('sport'),
    vui: service('vui'),
    sportState: domain.reader(topics.sportState, sportStateType, 1),
    lowState: domain.reader(topics.lowState, lowStateType, 1),
  };
}

type Endpoints = ReturnType<typeof joinTopics>;

function deliver({ sport, vui, sportState, lowState }: Endpoints, listener: Go2Listener): void {
  // All is taken first, as a listener may close the domain.
  const responses = [sport, vui].flatMap(({ name, responses }) =>
    responses.take().map((message) => ({ name, message })),
  );
  const [sportStates, lowStates] = [sportState.take(), lowState.take()];
  for (const message of lowStates) listener.lowState(message);
  for (const message of sportStates) listener.sportState(message);
  for (const { name, message } of responses)
    if (ownResponse.safeParse(message).success) listener.response(name, message);
}

/** The link is up while the robot's sport service is matched both ways. */
export function ddsTransport(link: z.output<typeof ddsLinkSchema>): Go2Transport {
  const closing = new AbortController();
  let endpoints: Endpoints | undefined;

  const notFound = (): LinkError =>
    new LinkError(
      `No sport service appeared on ${link.interface}, DDS domain ${link.domain}, in ${link.connectTimeoutMs} ms.`,
      'The robot may be off, still starting or on another interface, or a firewall may block UDP. Only a Go2 EDU speaks DDS: use webrtc:// for an Air or a Pro.',
    );

  /** Polls until closed. Settles when the service is first found, or is not in time. */
  const watch = (watched: Endpoints, listener: Go2Listener): Promise<void> =>
    new Promise((resolve, reject) => {
      const deadline = setTimeout(() => reject(notFound()), link.connectTimeoutMs);
      let state: 'searching' | 'up' | 'down' = 'searching';
      let matchedMs = 0;
      const poll = setInterval(() => {
        matchedMs = watched.sport.requests.matched() && watched.sport.responses.matched() ? matchedMs + POLL_MS : 0;
        deliver(watched, listener);
        const before = state;
        if (matchedMs >= SETTLE_MS && state !== 'up') {
          state = 'up';
          clearTimeout(deadline);
          if (before === 'searching') resolve();
          else listener.link(true);
        } else if (matchedMs === 0 && state === 'up') {
          state = 'down';
          listener.link(false, 'The sport service left the DDS network');
        }
      }, POLL_MS);
      closing.signal.addEventListener('abort', () => {
        clearTimeout(deadline);
        clearInterval(poll);
        reject(closing.signal.reason);
      });
    });

  const close = (): void => {
    endpoints = undefined;
    closing.abort(new Error('The DDS link was closed'));
  };

  return {
    async open(listener) {
      const config = networkConfig(link.interface, link.peer);
      const dds = await loadCyclone();
      closing.signal.throwIfAborted();
      const domain = new Domain(dds, link.domain, config);
      closing.signal.addEventListener('abort', domain.close);
      try {
        endpoints = joinTopics(domain);
        await watch(endpoints, listener);
      } catch (error) {
        close();
        throw error;
      }
    },

    send(service, { header, parameter, binary }) {
      const requests = endpoints?.[service].requests;
      if (!requests?.matched()) return false;
      requests.write({ header, parameter, binary: { length: binary.length, buffer: Buffer.from(binary) } });
      return true;
    },

    close,
  };
}
