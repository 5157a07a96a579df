import type { OpenQuestion } from '../../fleet/protocol.js';
import { badge, html, redraw, setText } from '../dom.js';
import { risks } from '../common-texts.js';
import { choicesOf, LINGER_MS, t as words } from '../question.js';

interface Slot {
  element: HTMLElement;
  parts: Record<'about' | 'countdown' | 'asked' | 'choices', HTMLElement>;
  question?: OpenQuestion;
  closedAt?: number;
}

type Answering = (question: OpenQuestion, answer: boolean | string) => void;

const keyOf = ({ name, id }: OpenQuestion): string => `${name} ${id}`;

function newSlot(): Slot {
  const about = html('span');
  const countdown = html('span', { class: 'countdown' });
  const asked = html('div', { class: 'prompt', tabindex: 0 });
  const choices = html('div', { class: 'choices' });
  const element = html('li', {}, html('div', { class: 'about' }, about, countdown), asked, choices);
  return { element, parts: { about, countdown, asked, choices } };
}

/**
 * Every body's open questions. Each takes the first free slot, and all slots have one height. So no button moves when
 * another question comes or goes, and the gap that a question leaves stays until a new one fills it.
 */
export class QuestionList {
  readonly element = html('ul');
  #slots: Slot[] = [];

  constructor(private readonly answer: Answering) {}

  get isEmpty(): boolean {
    return this.#slots.length === 0;
  }

  clear(): void {
    this.#slots = [];
    this.element.replaceChildren();
  }

  draw(questions: readonly OpenQuestion[]): void {
    const unplaced = new Map(questions.map((question) => [keyOf(question), question]));
    for (const slot of this.#slots) {
      if (!slot.question) continue;
      const key = keyOf(slot.question);
      slot.question = unplaced.get(key) ?? slot.question;
      slot.closedAt = unplaced.delete(key) ? undefined : (slot.closedAt ?? performance.now());
      if (performance.now() - (slot.closedAt ?? Infinity) > LINGER_MS) slot.question = slot.closedAt = undefined;
    }
    for (const question of unplaced.values()) this.#freeSlot().question = question;
    if (this.#slots.every(({ question }) => !question)) this.clear();
    for (const slot of this.#slots) this.#drawSlot(slot);
  }

  #freeSlot(): Slot {
    const free = this.#slots.find(({ question }) => !question);
    if (free) return free;
    const slot = newSlot();
    this.#slots.push(slot);
    this.element.append(slot.element);
    return slot;
  }

  #drawSlot({ element, parts, question, closedAt }: Slot): void {
    element.dataset.state = question ? (closedAt === undefined ? 'open' : 'closed') : 'free';
    parts.choices.inert = element.dataset.state !== 'open';
    const key = question && keyOf(question);
    // Also for a free slot, so that a question which comes back gets new buttons, disabled at first.
    redraw(parts.choices, key, () => (question ? choicesOf(question, (answer) => this.answer(question, answer)) : []));
    if (!question) return;
    const { name, source, kind, prompt, decision, approvedBy, secondsLeft } = question;
    redraw(parts.about, key, () => [
      html('b', {}, name),
      kind === 'confirm' && badge(decision.risk, risks[decision.risk]),
      source !== 'operator' && html('span', {}, words.from(source)),
    ]);
    redraw(parts.asked, [key, approvedBy], () => [
      html('p', { lang: decision.language }, prompt),
      approvedBy?.length ? html('p', { class: 'hint' }, words.approvedBy(approvedBy.join(', '))) : undefined,
    ]);
    setText(parts.countdown, closedAt === undefined ? words.left(secondsLeft) : words.closed);
  }
}
