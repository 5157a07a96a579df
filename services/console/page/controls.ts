import type { Status } from '../../../actors/engine/status.js';
import type { Control } from '../protocol.js';
import { byId, setText } from './dom.js';
import type { Page } from './model.js';

const buttons = [...document.querySelectorAll<HTMLButtonElement>('[data-control]')];
const emergency = byId('emergency');
const controlOf = (element: HTMLElement): Control => element.dataset.control as Control;

const WORDS: Record<Status['control'], [words: string, tone: string]> = {
  idle: ['Ready', 'done'],
  active: ['Working', 'running'],
  yielding: ['Giving way to the user', 'asked'],
  paused: ['Paused', 'asked'],
  userControl: ['You have control', 'asked'],
  fault: ['Fault', 'failed'],
};

const HALTS = {
  halting: 'The body is being stopped.',
  confirmed: 'The body was seen to stop.',
  unconfirmed: 'The body has NOT been seen to stop.',
};

function summaryOf({ control, latched, question, agentsBarred }: Status): [words: string, tone: string] {
  if (latched && control !== 'fault') return ['Latched', 'failed'];
  if (question && control === 'active') return ['Waiting for an answer', 'asked'];
  return control === 'idle' && agentsBarred ? ['Ready · agents barred', 'done'] : WORDS[control];
}

function alarmOf({ latched, fault, halt }: Status): string {
  if (!latched) return '';
  return [fault?.message ?? 'Emergency stop.', halt && HALTS[halt], 'Nothing moves until Reset.'].join(' ');
}

export function listenToControls(send: Page['send'], isMoving: () => boolean): void {
  const press = (element: HTMLElement): void => {
    if (element.ariaDisabled !== 'true') send({ type: 'control', control: controlOf(element) });
  };
  for (const element of buttons) {
    // A pointer's click comes only when it lifts, and not at all if it slides off: too late for an emergency.
    element.addEventListener('pointerdown', () => element === emergency && press(element));
    element.addEventListener('click', ({ detail }) => (element !== emergency || detail === 0) && press(element));
  }
  addEventListener('keydown', ({ key, code, isComposing, repeat }) => {
    // An input method uses Esc to drop a candidate. That is let pass, but only while the body is at rest.
    if ((key === 'Escape' || code === 'Escape') && !repeat && (!isComposing || isMoving())) press(emergency);
  });
}

export function drawControls(page: Page | undefined, lost: string | undefined): void {
  const status = lost === undefined ? page?.model.status : undefined;
  const [words, tone] = status ? summaryOf(status) : ['No engine', 'failed'];
  const warning = `The engine is lost. ${lost} What you see is old, and nothing here can stop the body. This page keeps trying.`;
  setText(byId('status'), page?.model.setup.watchOnly && status ? `Watching · ${words}` : words);
  setText(byId('alarm'), status ? alarmOf(status) : warning);
  byId('status').dataset.tone = tone;
  document.body.classList.toggle('lost', !status);

  const isHeld = status?.control === 'paused' || status?.control === 'yielding';
  const applies: Partial<Record<Control, boolean>> = {
    pause: status?.control !== 'paused' && !status?.latched,
    resume: isHeld || status?.agentsBarred,
    reset: status?.latched,
  };
  for (const element of buttons) {
    // Not `disabled`, which would throw the keyboard's focus away when a button has done its work.
    element.ariaDisabled = String(!page?.canAct || applies[controlOf(element)] === false);
  }
}
