import type { Question } from '../../../guards/decision.js';
import { badge, button, byId, html, redraw, setText, type Child } from './dom.js';
import type { Page } from './model.js';
import { stepWords } from './steps.js';

/** A question can take another's place under the pointer, and a press meant for the old one must not approve it. */
const SETTLING_MS = 400;

const card = byId('question');
const countdown = html('span', { class: 'countdown', 'aria-hidden': true });

function choicesOf({ id, kind, options, decision }: Question, { send }: Page): HTMLElement[] {
  const reply = (answer: boolean | string) => (): void => send({ type: 'answer', questionId: id, answer });
  if (kind === 'clarify') {
    const choices = options.map((text) => button({ class: 'chip', lang: decision.language }, reply(text), text));
    return [...choices, button({ class: 'chip quiet' }, reply(false), 'Never mind')];
  }
  const approve = button({ class: 'primary', disabled: true }, reply(true), 'Approve');
  setTimeout(() => (approve.disabled = false), SETTLING_MS);
  return [approve, button({}, reply(false), 'Decline')];
}

function cardOf(question: Question, page: Page): Child[] {
  const { source, prompt, decision } = question;
  return [
    html('div', { class: 'about' }, badge(decision.risk, `risk: ${decision.risk}`), `asked by ${source}`, countdown),
    html(
      'div',
      { class: 'plan', tabindex: 0 },
      html('p', { lang: decision.language }, prompt),
      html('ol', {}, ...decision.steps.map((step) => html('li', {}, ...stepWords(step)))),
    ),
    html('div', { class: 'choices' }, ...choicesOf(question, page)),
  ];
}

export function drawQuestion(page: Page): void {
  const { status, now } = page.model;
  const { question } = status;
  const hadFocus = card.contains(document.activeElement);
  redraw(card, [question?.id, question?.expiresAt], () => (question ? cardOf(question, page) : []));
  if (hadFocus && !card.contains(document.activeElement)) byId('command').focus({ preventScroll: true });
  if (!question) return;
  card.dataset.kind = question.kind;
  card.querySelector<HTMLElement>('.choices')!.inert = !page.canAct;
  setText(countdown, `${Math.max(0, Math.ceil((question.expiresAt - now) / 1_000))} s left`);
}
