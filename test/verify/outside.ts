import { isUrgent } from '../../actors/engine/grounding.js';
import { hear } from '../../actors/engine/hearing.js';
import { stopOrder, THE_OPERATOR } from '../../actors/engine/stops.js';
import { DRAFTS } from './body.js';

export interface Bounds {
  name: string;
  /** Submitted in this order, each at any moment. */
  commands: { text: string; source?: string; confidence?: number }[];
  /** What else the outside may do, and how many times in all. */
  events?: string[];
  mostEvents?: number;
  /** Answers, to any question that was ever asked, from those who may give them and those who may not. */
  mostAnswers?: number;
  /** Steps that fail or never leave, and halts that fail. */
  mostMishaps?: number;
  /** Halts are confirmed by a later reply, not at once. */
  slowHalts?: boolean;
  /** The driver connects at any moment, not before all else. */
  slowConnect?: boolean;
  model?: boolean;
  /**
   * Letters arrive as the real router delivers them: in order, with no timer or reply in between, though a listener
   * may call the engine between any two. That leaves room for wider bounds. Otherwise, every order is tried.
   */
  inOrder?: boolean;
}

const speakerOf = (source = 'operator') => ({ source, can: [] });
const gate = (call: string, ...args: unknown[]) => ({ part: 'gate', input: { call, args } });
const letter = (from: string, input) => ({ from, input });

const EVENTS = {
  stop: [gate('stop', stopOrder(THE_OPERATOR, { emergency: false }))],
  agentStop: [gate('stop', stopOrder(speakerOf('bot'), { emergency: false }))],
  emergencyStop: [gate('stop', stopOrder(THE_OPERATOR, { emergency: true }))],
  fault: [gate('fault', { code: 'overheated' })],
  reset: [gate('reset')],
  pause: [gate('suspend', 'pause')],
  userInput: [gate('suspend', 'user_input')],
  resume: [gate('resume')],
  takeOver: [gate('takeOver')],
  withdrawFirst: [gate('withdraw', 1)],
  withdrawSecond: [gate('withdraw', 2)],
};

function submissions(world, { commands }: Bounds, setting) {
  const next = commands[world.commands.length];
  if (!next) return [];
  const speaker = speakerOf(next.source);
  const urgent = isUrgent(setting, speaker, hear(setting, next.text, { language: 'en' }).heard);
  const priority = next.text === 'ring' ? 5 : 0;
  const admit = gate('admit', { ...speaker, input: next.text, priority, urgent, confidence: next.confidence });
  const halt = gate('stop', stopOrder(speaker, { emergency: false, reason: 'urgent' }));
  return [{ did: { act: 'submit', ...next, urgent }, inputs: urgent ? [halt, admit] : [admit] }];
}

function events(world, { events = [], mostEvents = 0 }: Bounds) {
  if (world.spent.events >= mostEvents) return [];
  const withdrawable = (serial) => world.commands[serial - 1] && !world.commands[serial - 1].ended;
  return events
    .filter(
      (act) =>
        act !== world.hazard &&
        (act !== 'withdrawFirst' || withdrawable(1)) &&
        (act !== 'withdrawSecond' || withdrawable(2)),
    )
    .map((act) =>
      act in EVENTS
        ? { did: { act, cost: 'events' }, inputs: EVENTS[act] }
        : { did: { act: 'hazard', hazard: act, cost: 'events' }, inputs: [] },
    );
}

function answers(world, { mostAnswers = 0 }: Bounds, setting) {
  if (world.spent.answers >= mostAnswers) return [];
  return world.questions.flatMap(({ serial, round, wanted, doubt }, question) => {
    const answer = (text, to, details, entitled = true) => ({
      did: { act: 'answer', question, text, entitled, cost: 'answers' },
      inputs: [letter('gate', { to, type: 'ANSWERED', serial, round, ...details })],
    });
    if (wanted !== 'approval') {
      const texts = { detail: ['the second', 'no'], guess: ['yes', 'no'], anything: ['no'] }[wanted];
      return texts.map((text) =>
        answer(text, 'interpretation', {
          heard: hear(setting, text, { language: 'en' }, wanted === 'detail' ? doubt : undefined).heard,
        }),
      );
    }
    const { source } = world.commands[serial - 1];
    const byId = { by: THE_OPERATOR, spoken: false };
    const impostors = source === 'operator' ? ['bot'] : [source, 'operator'];
    return [
      answer('yes', 'confirmation', { yes: true, vote: byId }),
      answer('no', 'confirmation', { yes: false, vote: byId }),
      ...impostors.map((name) =>
        answer('yes', 'confirmation', { yes: true, vote: { by: speakerOf(name), spoken: true } }, false),
      ),
    ];
  });
}

function replies(world, { mostMishaps = 0 }: Bounds) {
  const { step, halts, draft } = world;
  const mayGoWrong = world.spent.mishaps < mostMishaps;
  const ends = !step ? [] : step.aborted || !mayGoWrong ? ['done'] : ['done', 'unsent', 'unknown'];
  const codes = { unsent: 'not_sent', unknown: 'step_unknown' };
  const drafted = (name, details) => ({
    did: { act: 'draft', name },
    inputs: [letter('author', { to: 'review', serial: draft.serial, round: draft.round, ...details })],
  });
  return [
    ...ends.map((status) => ({
      did: { act: 'endStep', status, cost: status === 'done' ? undefined : 'mishaps' },
      inputs: [gate('stepSettled', step.call, { status, why: { code: codes[status] } })],
    })),
    ...halts.flatMap(({ call }, halt) => [
      { did: { act: 'confirmHalt', halt }, inputs: [gate('haltSettled', call)] },
      ...(mayGoWrong
        ? [{ did: { act: 'failHalt', halt, cost: 'mishaps' }, inputs: [gate('haltSettled', call, 'staged')] }]
        : []),
    ]),
    ...(draft ? Object.entries(DRAFTS).map(([name, given]) => drafted(name, { type: 'DRAFTED', draft: given })) : []),
    ...(draft ? [drafted('failure', { type: 'DRAFT_FAILED', failure: 'staged' })] : []),
  ].map((move) => ({ ...move, isBound: true }));
}

/**
 * All that people, the driver and the model may do next. `did` goes to the promises, and `inputs` to the engine. A move
 * that `isBound` to come is one that the engine may wait for.
 */
export function outsideMoves(world, bounds: Bounds, setting) {
  const connecting = world.connected
    ? []
    : [{ did: { act: 'connect' }, inputs: [letter('gate', { to: 'control', type: 'CONNECTED' })], isBound: true }];
  return [
    ...connecting,
    ...submissions(world, bounds, setting),
    ...events(world, bounds),
    ...answers(world, bounds, setting),
    ...replies(world, bounds),
  ];
}
