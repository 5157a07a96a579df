import type { Assessment } from '../../guards/assessment.js';
import type { Note } from '../../guards/note.js';
import { isRiskier, type Risk } from '../../guards/risk.js';
import { round } from '../../guards/round.js';
import { LEG_CUE, type CuedStep, type Step } from '../../guards/step.js';
import { actionOf, type Body } from '../body/define.js';

/** The steps that a reply is about. */
interface Shown {
  gist: readonly CuedStep[];
  /** What would be sent, where the planner has made something else of what was asked for. */
  planned?: readonly CuedStep[];
}

/** A route with more legs than this could not be read out before its question lapsed. */
const MOST_LEGS_LISTED = 4;

export const stepKey = ({ action, target, params }: Step): string => JSON.stringify([action, target, params]);

export const onceEach = <S extends Step>(steps: readonly S[]): S[] => [
  ...new Map(steps.map((step) => [stepKey(step), step])).values(),
];

const isSame = (a: unknown, b: unknown): boolean => a === b || JSON.stringify(a) === JSON.stringify(b);

/** Whether a planned step still shows all that a requested one said, though perhaps with other values. */
const standsFor = (planned: CuedStep, asked: CuedStep): boolean =>
  planned.action === asked.action &&
  planned.target === (asked.target ?? planned.target) &&
  Object.keys(asked.params).every((param) => asked.params[param] === undefined || param in planned.params) &&
  (asked.cues ?? []).every((cue) => planned.cues?.includes(cue));

/** The step at `from` and those after it as one step, if they are the segments that `asked` was cut into. */
function rejoined(steps: readonly CuedStep[], from: number, asked: CuedStep): { step: CuedStep; count: number } {
  const first = steps[from] ?? asked;
  for (const [param, total] of Object.entries(asked.params)) {
    if (typeof total !== 'number') continue;
    const whole = ({ action, target, params, inserted }: CuedStep): CuedStep => ({
      action,
      target,
      params: { ...params, [param]: total },
      inserted,
    });
    let [sum, count] = [0, 0];
    for (const next of steps.slice(from)) {
      if (sum >= total || !isSame(whole(next), whole(first))) break;
      [sum, count] = [round(sum + Number(next.params[param]), 9), count + 1];
    }
    if (count > 1 && sum === total) return { step: { ...first, ...whole(first) }, count };
  }
  return { step: first, count: 1 };
}

/** The planned steps with their segments rejoined, and those of them that stand for the requested ones, in order. */
export function aligned(
  requested: readonly CuedStep[],
  planned: readonly CuedStep[],
): { steps: CuedStep[]; matches: CuedStep[] } {
  const steps: CuedStep[] = [];
  const matches: CuedStep[] = [];
  for (let at = 0; at < planned.length;) {
    const [next, asked] = [planned[at], requested[matches.length]];
    if (!next) break;
    const fits = asked !== undefined && standsFor(next, asked);
    const { step, count } = fits ? rejoined(planned, at, asked) : { step: next, count: 1 };
    steps.push(step);
    at += count;
    if (fits) matches.push(step);
  }
  return { steps, matches };
}

export function shownOf(given: readonly CuedStep[], planned: readonly CuedStep[]): Shown {
  const requested = withoutInserted(given);
  const { steps, matches } = aligned(requested, planned);
  return matches.length === requested.length ? { gist: steps } : { gist: requested, planned: steps };
}

const withoutInserted = (steps: readonly CuedStep[]): readonly CuedStep[] =>
  steps.every(({ inserted }) => inserted) ? steps : steps.filter(({ inserted }) => !inserted);

const riskOf = (body: Body, action: string): Risk => actionOf(body, action)?.risk ?? 'critical';

/** The inserted steps that are risky enough to be told of even when nobody is asked, once each. */
export const riskyAdditions = (steps: readonly Step[], body: Body): Step[] =>
  onceEach(steps.filter(({ action, inserted }) => inserted && isRiskier(riskOf(body, action), 'low')));

/** What to announce and report: the steps as planned, or as requested where those would not be recognised. */
export const stepsToTell = ({ requested, steps }: Assessment): readonly CuedStep[] =>
  shownOf(requested, withoutInserted(steps)).gist;

/** What a question must show. Only an inserted step that carries no risk at all, and that no finding is about, is left out. */
function stepsThatMatter({ requested, replaced = [], steps, concerns }: Assessment, body: Body): readonly CuedStep[] {
  // In mid-plan, what the planner made of a replaced step stands among the requested ones.
  const given = requested.filter(
    ({ origin, action }) => !replaced.some((old) => old.origin === origin && old.action !== action),
  );
  const matters = ({ action, target, inserted }: CuedStep): boolean =>
    !inserted ||
    // A proposal cannot hide a step by marking it `inserted`.
    given.some((asked) => asked.inserted && asked.action === action) ||
    isRiskier(riskOf(body, action), 'none') ||
    concerns.some((concern) => concern.action === action && concern.target === target);
  const shown = steps.filter(matters);
  return shown.length > 0 ? shown : steps;
}

/** The steps for a question, with each long route put back as the trip that it was made for, and a note of its size. */
export function stepsToAsk(plan: Assessment, body: Body): Pick<Assessment, 'requested' | 'steps'> & { routes: Note[] } {
  let [requested, steps] = [plan.requested, stepsThatMatter(plan, body)];
  const routes: Note[] = [];
  for (const whole of plan.replaced ?? []) {
    const isLeg = ({ origin, cues = [] }: CuedStep): boolean => origin === whole.origin && cues.includes(LEG_CUE);
    const legs = steps.filter(isLeg);
    if (legs.length <= MOST_LEGS_LISTED) continue;
    const trip = requested.find(({ origin, action }) => origin === whole.origin && action === whole.action) ?? whole;
    const withTrip = (all: readonly CuedStep[]): CuedStep[] =>
      all.flatMap((step, at) => (!isLeg(step) ? step : at === all.findIndex(isLeg) ? trip : []));
    // In mid-route, the legs that are left stand as what was requested.
    [requested, steps] = [withTrip(requested), withTrip(steps)];
    const length = legs.reduce((sum, { params }) => sum + Number(params.distance_cm ?? 0), 0);
    const values = { steps: { steps: [trip] }, count: legs.length, length: round(length, 0) };
    routes.push({ code: 'planned_legs', values });
  }
  return { requested, steps, routes };
}
