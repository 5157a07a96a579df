import { FLEET, OVERVIEW, type FleetOrder, type FleetView, type Report } from '../../fleet/protocol.js';
import { actionButton, badge, button, byId, fill, html, redraw, setText, translate } from '../dom.js';
import type { ModuleMaker } from '../module.js';
import { BodyCards } from './bodies.js';
import { QuestionList } from './questions.js';
import { t } from './texts.js';

function wordsOf(report: Report): [words: string, tone: string] {
  if (report.kind !== 'stop')
    return [report.kind === 'late' ? t.late : `${t.failed} ${report.names.join(', ')}`, 'failed'];
  const { stopped, unconfirmed, isOver, notStored } = report;
  const words = [
    t.stopped(stopped.length, stopped.length + unconfirmed.length),
    unconfirmed.length > 0 && `${isOver ? t.unreached : t.awaited} ${unconfirmed.join(', ')}`,
    notStored && t.notStored,
  ];
  const isGood = stopped.length > 0 && unconfirmed.length === 0 && !notStored;
  return [words.filter(Boolean).join(' '), isOver ? (isGood ? 'done' : 'failed') : 'asked'];
}

/** A fleet: a bar with the stop for all, and under it either every body and question, or one body's own view. */
export const fleet: ModuleMaker = ({ send, order }) => {
  let view: FleetView | undefined;
  const give = (given: FleetOrder): void => void send(given);

  const cards = new BodyCards((body) => order({ type: 'switch', body }));
  const questions = new QuestionList(({ name, id }, answer) => give({ type: 'answer', name, questionId: id, answer }));
  const [title, lifts] = [html('h2'), html('div', { class: 'choices in-overview' })];
  const report = html('p', { id: 'fleet-report', role: 'status', tabindex: 0 });
  const noBodies = html('p', { class: 'hint', 'data-text': 'noBodies' });
  const noQuestions = html('p', { class: 'hint', 'data-text': 'noQuestions' });
  const stopAll = (emergency: boolean): HTMLElement => {
    const press = (): void => give({ type: 'stopAll', emergency });
    const element = html(
      'button',
      emergency ? { class: 'danger in-body', 'data-text': 'emergencyStopAll' } : { 'data-text': 'stopAll' },
    );
    // On the way down, as the emergency stop is. A key makes a click with no pointer.
    element.addEventListener('pointerdown', press);
    element.addEventListener('click', ({ detail }) => detail === 0 && press());
    return element;
  };
  const section = (id: string, name: keyof typeof t, ...children: HTMLElement[]): HTMLElement =>
    html('div', { id, role: 'group', tabindex: 0, 'data-label': name }, html('h3', { 'data-text': name }), ...children);
  const back = button({ class: 'in-body', 'data-text': 'toFleet' }, () => order({ type: 'switch', body: OVERVIEW }));
  const parts = [
    html(
      'div',
      { id: 'fleet-bar' },
      back,
      title,
      lifts,
      html('div', { class: 'choices' }, stopAll(false), stopAll(true)),
    ),
    report,
    html(
      'div',
      { id: 'fleet-all', class: 'in-overview' },
      section('fleet-questions', 'allQuestions', noQuestions, questions.element),
      section('fleet-bodies', 'allBodies', noBodies, cards.element),
    ),
  ];

  return {
    name: FLEET,
    receive(data) {
      if (!view) fill(byId('fleet'), ...parts);
      view = data as FleetView;
    },
    draw({ model: { setup }, canAct }) {
      if (!view) return;
      const { bodies } = view;
      const isOverview = setup.name === OVERVIEW;
      document.body.dataset.fleet = isOverview ? 'overview' : 'body';
      byId('fleet').inert = !canAct;
      translate(byId('fleet'), t);
      const online = bodies.filter((body) => body.online).map(({ name }) => name);
      const isOld = !isOverview && !online.includes(setup.name);
      redraw(title, [setup.name, online.length, bodies.length, isOld], () =>
        isOverview
          ? [t.fleet, ' ', html('small', {}, t.online(online.length, bodies.length))]
          : [setup.name, ' ', isOld && badge('failed', t.old)],
      );
      // Buttons that come into view are made anew, so that each is disabled for a moment.
      redraw(lifts, [isOverview, canAct], () =>
        (['resetAll', 'resumeAll'] as const).map((type) => actionButton({}, () => give({ type }), t[type])),
      );
      const [words, tone] = view.report ? wordsOf(view.report) : [isOverview ? t.stopsAll : t.stopsOne, 'hint'];
      setText(report, words);
      report.dataset.tone = tone;
      if (!isOverview || !canAct) return questions.clear();
      cards.draw(view);
      questions.draw(view.questions);
      noBodies.hidden = bodies.length > 0;
      noQuestions.hidden = !questions.isEmpty;
    },
  };
};
