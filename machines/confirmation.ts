import { and, assertEvent, assign, setup } from 'xstate';
import { mayAnswer, mayApprove, type Ending } from '../guards/command.js';
import { present } from '../guards/explain.js';
import { post, type Inboxes, type Mailer } from '../guards/mail.js';
import type { Policy } from '../guards/policy.js';

export interface ConfirmationPorts extends Mailer {
  policy: Policy;
}

interface Context {
  ports: ConfirmationPorts;
  request?: Extract<Inboxes['confirmation'], { type: 'ASK' }>;
}

const serialOf = ({ request }: Context): number => present(request).command.serial;

/** One approval, for one frozen plan, for a while. Silence is no. */
export const confirmationMachine = setup({
  types: { context: {} as Context, events: {} as Inboxes['confirmation'], input: {} as ConfirmationPorts },
  delays: { confirmTimeout: ({ context }) => context.ports.policy.confirmTimeoutMs },
  guards: {
    isAboutThisPlan: ({ context, event }) =>
      event.type === 'ANSWERED' && event.serial === serialOf(context) && event.round === context.request?.round,
    approves: ({ context, event }) =>
      event.type === 'ANSWERED' && event.yes && mayApprove(event.vote, present(context.request).command),
    declines: ({ context, event }) =>
      event.type === 'ANSWERED' && !event.yes && mayAnswer(event.vote, present(context.request).command),
  },
  actions: {
    keepRequest: assign(({ event }) => {
      assertEvent(event, 'ASK');
      return { request: event };
    }),
    ask: post(({ context }) => {
      const { round, plan } = present(context.request);
      return { to: 'host', type: 'ASKED', serial: serialOf(context), round, plan, wanted: 'approval' };
    }),
    approve: post(({ context }) => ({ to: 'command', type: 'APPROVED', serial: serialOf(context) })),
    giveUp: post(({ context }, ending: Ending) => ({
      to: 'command',
      type: 'UNANSWERED',
      serial: serialOf(context),
      ending,
    })),
    forget: assign({ request: undefined }),
  },
}).createMachine({
  id: 'confirmation',
  context: ({ input }) => ({ ports: input }),
  initial: 'idle',
  states: {
    idle: { entry: 'forget', on: { ASK: { target: 'asking', actions: 'keepRequest' } } },
    asking: {
      entry: 'ask',
      after: { confirmTimeout: 'expired' },
      on: {
        ANSWERED: [
          { guard: and(['isAboutThisPlan', 'approves']), target: 'approved' },
          { guard: and(['isAboutThisPlan', 'declines']), target: 'declined' },
        ],
        CANCEL: 'idle',
      },
    },
    approved: { entry: 'approve', always: 'idle' },
    declined: { entry: { type: 'giveUp', params: { status: 'declined', code: 'declined' } }, always: 'idle' },
    expired: { entry: { type: 'giveUp', params: { status: 'expired', code: 'confirm_timeout' } }, always: 'idle' },
  },
});
