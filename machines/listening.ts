import { assign, emit, raise, setup, stateIn } from 'xstate';

/** A stop listener that takes so long over one look at the audio can no longer be relied on. */
const STOP_LISTENER_MS = 2_000;
/** A command that ran so long after it was said would be a surprise. */
export const TRANSCRIBER_MS = 10_000;
const MOST_WAITING = 6;
/** Audio that breaks off for so long ends the utterance. */
const GAP_MS = 1_000;

export type ListeningEvent = {
  type:
    | ('VOICE' | 'SOUND' | 'LULL' | 'QUIET' | 'OVERLONG' | 'AUDIO_ENDED')
    | ('MUTE' | 'UNMUTE' | 'REPLY_STARTED' | 'REPLY_ENDED')
    | ('UTTERED' | 'TRANSCRIBED' | 'MISSED' | 'UNCHECKED' | 'CHECKED')
    | ('FAILED' | 'CLOSE');
};

const FINISH = ['queueUtterance', 'countOneMore', 'announceUtterance'] as const;
const GIVE_UP = { target: 'idle', actions: ['haltIfMoving', 'dropUtterances', 'countNone'] } as const;

/** One microphone. It holds no audio and no words, so that an inspector sees none. */
export const listeningMachine = setup({
  types: {
    context: {} as { waiting: number },
    events: {} as ListeningEvent,
    emitted: {} as { type: 'HALT' },
    tags: {} as 'busy' | 'deaf',
  },
  delays: { transcriberTimeout: TRANSCRIBER_MS },
  guards: {
    isReplying: stateIn({ open: { reply: 'speaking' } }),
    isAnotherWaiting: ({ context }) => context.waiting > 1,
    areTooManyWaiting: ({ context }) => context.waiting >= MOST_WAITING,
    isNoneWaiting: ({ context }) => context.waiting === 0,
  },
  actions: {
    announceUtterance: raise({ type: 'UTTERED' }),
    haltIfMoving: emit({ type: 'HALT' }),
    countOneMore: assign({ waiting: ({ context }) => context.waiting + 1 }),
    countOneLess: assign({ waiting: ({ context }) => context.waiting - 1 }),
    countNone: assign({ waiting: 0 }),
    queueUtterance: () => {},
    splitUtterance: () => {},
    markInterrupted: () => {},
    discardEcho: () => {},
    transcribeAhead: () => {},
    cancelAhead: () => {},
    transcribeNext: () => {},
    dropUtterances: () => {},
    checkForStop: () => {},
    reportBehind: () => {},
  },
}).createMachine({
  id: 'listening',
  context: { waiting: 0 },
  initial: 'open',
  states: {
    open: {
      type: 'parallel',
      on: { FAILED: { target: 'failed', actions: 'haltIfMoving' }, CLOSE: 'closed' },
      states: {
        audio: {
          initial: 'silence',
          states: {
            muted: { tags: 'deaf', on: { UNMUTE: 'silence', AUDIO_ENDED: 'ended' } },
            silence: {
              id: 'silence',
              on: { VOICE: [{ guard: 'isReplying', target: 'echo' }, 'speech'], MUTE: 'muted', AUDIO_ENDED: 'ended' },
            },
            speech: {
              initial: 'talking',
              on: {
                OVERLONG: { actions: ['splitUtterance', 'countOneMore', 'announceUtterance'] },
                REPLY_STARTED: { target: 'silence', actions: ['markInterrupted', ...FINISH] },
                MUTE: { target: 'muted', actions: FINISH },
                AUDIO_ENDED: { target: 'ended', actions: FINISH },
              },
              states: {
                talking: {
                  after: { [GAP_MS]: { target: '#silence', actions: FINISH } },
                  on: {
                    SOUND: { target: 'talking', reenter: true },
                    LULL: { target: 'lull', actions: 'transcribeAhead' },
                  },
                },
                lull: {
                  description: 'It may be over, so the transcriber starts',
                  after: { [GAP_MS]: { target: '#silence', actions: FINISH } },
                  on: {
                    VOICE: { target: 'talking', actions: 'cancelAhead' },
                    QUIET: { target: '#silence', actions: FINISH },
                  },
                },
              },
            },
            echo: {
              description: "It may be the body's own voice, so only the stop listener gets it",
              on: {
                LULL: { target: 'silence', actions: 'discardEcho' },
                OVERLONG: { target: 'silence', actions: 'discardEcho' },
                MUTE: { target: 'muted', actions: 'discardEcho' },
                AUDIO_ENDED: { target: 'ended', actions: 'discardEcho' },
              },
            },
            ended: { tags: 'deaf', always: { guard: 'isNoneWaiting', target: '#listening.closed' } },
          },
        },
        reply: {
          initial: 'quiet',
          states: { quiet: { on: { REPLY_STARTED: 'speaking' } }, speaking: { on: { REPLY_ENDED: 'quiet' } } },
        },
        transcriber: {
          initial: 'idle',
          states: {
            idle: { on: { UTTERED: 'transcribing' } },
            transcribing: {
              tags: 'busy',
              entry: 'transcribeNext',
              after: { transcriberTimeout: GIVE_UP },
              on: {
                UTTERED: { guard: 'areTooManyWaiting', ...GIVE_UP },
                MISSED: GIVE_UP,
                TRANSCRIBED: [
                  { guard: 'isAnotherWaiting', target: 'transcribing', reenter: true, actions: 'countOneLess' },
                  { target: 'idle', actions: 'countNone' },
                ],
              },
            },
          },
        },
        stopListener: {
          initial: 'idle',
          states: {
            idle: { on: { UNCHECKED: 'checking' } },
            checking: {
              tags: 'busy',
              entry: 'checkForStop',
              after: { [STOP_LISTENER_MS]: { target: 'behind', actions: 'reportBehind' } },
              on: { CHECKED: 'idle' },
            },
            behind: {
              description: 'Its operator believes that the body can hear, so it may not move',
              tags: 'busy',
              entry: 'haltIfMoving',
              on: { UNCHECKED: { actions: 'haltIfMoving' }, CHECKED: 'idle' },
            },
          },
        },
      },
    },
    failed: { type: 'final', tags: 'deaf' },
    closed: { type: 'final', tags: 'deaf' },
  },
});
