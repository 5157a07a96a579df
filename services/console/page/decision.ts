import type { Decision, Finding } from '../../../guards/decision.js';
import type { CommandRecord } from '../protocol.js';
import { sayButton } from './command-box.js';
import { badge, byId, html, redraw, reveal, type Child } from './dom.js';
import type { Model, Page } from './model.js';
import { stepWords } from './steps.js';

const TIERS: [Finding['tier'], question: string][] = [
  ['syntax', 'Is it well formed?'],
  ['semantic', 'Does it make sense?'],
  ['state', 'Can it be done now?'],
];

const pane = byId('decision');

function resultOf(tier: Finding['tier'], { verdict }: Decision, model: Model): HTMLElement {
  const ran = model.path.some(({ after }) => after.includes(`safety.${tier}`));
  if (ran || verdict === 'execute' || verdict === 'confirm') return badge('done', 'passed');
  return badge('skipped', model.setup.traced ? 'not reached' : 'no findings');
}

function tierRow([tier, question]: (typeof TIERS)[number], decision: Decision | undefined, model: Model): HTMLElement {
  const findings = decision?.findings.filter((finding) => finding.tier === tier) ?? [];
  const found = findings.some(({ blocks }) => blocks)
    ? badge('refused', 'blocks')
    : badge('asked', decision?.verdict === 'clarify' ? 'asks' : 'warns');
  const result = findings.length > 0 ? found : decision && resultOf(tier, decision, model);
  return html(
    'li',
    { 'data-tier': tier },
    html('div', {}, html('b', {}, tier), html('small', {}, question), result),
    ...findings.map(({ code, severity, message }) =>
      html('p', { lang: decision?.language }, message, ' ', html('code', {}, `${code} · ${severity}`)),
    ),
  );
}

function sectionsOf(decision: Decision | undefined, page: Page): Child[] {
  const tiers = html('ul', { class: 'tiers' }, ...TIERS.map((tier) => tierRow(tier, decision, page.model)));
  if (!decision) return [tiers, html('p', { class: 'hint' }, "A command's checks and steps show here.")];
  const { verdict, risk, confidence, assumptions, suggestions, steps, language } = decision;
  const figure = (name: string, value: Child): HTMLElement =>
    html('div', {}, html('dt', {}, name), html('dd', {}, value));
  return [
    html(
      'dl',
      { class: 'verdict' },
      figure('Verdict', badge(verdict)),
      figure('Risk', badge(risk)),
      figure('Confidence', confidence.toFixed(2)),
    ),
    tiers,
    ...assumptions.map((text) => html('p', { class: 'hint', lang: language }, text)),
    page.canAct &&
      suggestions.length > 0 &&
      html('div', { class: 'choices' }, ...suggestions.map((text) => sayButton(text, language, page))),
    html(
      'ol',
      { class: 'steps' },
      ...steps.map((step) =>
        html('li', {}, html('div', {}, ...stepWords(step)), html('span'), html('progress', { value: 0 })),
      ),
    ),
  ];
}

function showProgress({ steps }: CommandRecord): void {
  for (const [index, row] of pane.querySelectorAll<HTMLElement>('.steps > li').entries()) {
    const { status = 'planned', fraction = 0 } = steps[index] ?? {};
    if (status === 'running' && row.dataset.status !== status) reveal(row.parentElement!, row);
    row.dataset.status = status;
    row.querySelector('progress')!.value = fraction;
    redraw(row.children[1]!, [status, fraction], () => [
      status === 'running' ? `${Math.round(fraction * 100)}%` : status === 'planned' ? undefined : status,
    ]);
  }
}

export function drawDecision(page: Page): void {
  const { shown } = page.model;
  const command = shown?.command;
  redraw(pane, [shown?.number, command?.decision, page.canAct], () => sectionsOf(command?.decision, page));
  if (command) showProgress(command);
}
