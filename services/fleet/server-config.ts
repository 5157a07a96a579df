import { ALL, ROLES, STREAMS, subjects, type Role } from './subjects.js';

export interface User {
  name: string;
  role: Role | 'body';
  password: string;
}

interface ServerSettings {
  /** `HOST:PORT`. */
  listen: string;
  storeDir: string;
  tls?: { certFile: string; keyFile: string };
  users: readonly User[];
}

const api = (action: string, ...streams: string[]): string[] => streams.map((stream) => `$JS.API.${action}.${stream}`);
const EVERY_STREAM = Object.values(STREAMS);

function permissionsOf({ name, role }: User): { publish: string[]; subscribe: string[] } {
  const inbox = `${subjects.inbox(name)}.>`;
  const makeStreams = [...api('STREAM.INFO', ...EVERY_STREAM), ...api('STREAM.CREATE', ...EVERY_STREAM)];
  if (role === 'body') {
    return {
      publish: [
        subjects.reply(subjects.replyTo('*', '*', '*'), name),
        ...[subjects.heartbeat, subjects.event, subjects.storedEvent, subjects.storedStatus].map((subject) =>
          subject(name),
        ),
        ...makeStreams,
        ...api('STREAM.MSG.GET', STREAMS.status, STREAMS.stop),
      ],
      subscribe: [...[name, ALL].map((to) => subjects.request('*', '*', to, '*')), subjects.heartbeat(name), inbox],
    };
  }
  // An operator may be a caller too, so that a stop sent in the wrong role is not lost.
  const roles = role === 'operator' ? ROLES : [role];
  // A consumer delivers to any subject that its maker names, so only operators may make one.
  const operate = [
    ...makeStreams,
    ...api('STREAM.PURGE', STREAMS.status, STREAMS.stop),
    `$JS.API.CONSUMER.*.${STREAMS.events}.>`,
    `$JS.API.CONSUMER.MSG.NEXT.${STREAMS.events}.*`,
  ];
  return {
    publish: [
      ...roles.flatMap((each) => [subjects.request(each, name, '*', '*'), subjects.storedStop(each, name)]),
      ...(role === 'operator' ? operate : api('STREAM.INFO', STREAMS.status)),
      ...api('STREAM.MSG.GET', STREAMS.status),
    ],
    subscribe: [
      subjects.reply(subjects.replyTo(name, '*', '*'), '*'),
      subjects.heartbeat('*'),
      subjects.event('*'),
      inbox,
    ],
  };
}

const quoted = (text: string): string => JSON.stringify(text);

function userBlock(user: User): string {
  const list = (name: string, patterns: string[]): string =>
    `        ${name}: [\n${patterns.map((pattern) => `          ${quoted(pattern)}\n`).join('')}        ]`;
  const { publish, subscribe } = permissionsOf(user);
  return `    # ${user.role}
    {
      user: ${quoted(user.name)}
      password: ${quoted(user.password)}
      permissions: {
${list('publish', publish)}
${list('subscribe', subscribe)}
      }
    }`;
}

/** A configuration for nats-server, in which each user can speak only under its own name and in its own role. */
export function serverConfig({ listen, storeDir, tls, users }: ServerSettings): string {
  const tlsBlock = tls ? `tls { cert_file: ${quoted(tls.certFile)}, key_file: ${quoted(tls.keyFile)} }\n` : '';
  return `# Written by "reins fleet init". It holds passwords, so keep it private.
listen: ${quoted(listen)}
${tlsBlock}jetstream { store_dir: ${quoted(storeDir)} }

authorization {
  users: [
${users.map(userBlock).join('\n')}
  ]
}
`;
}
