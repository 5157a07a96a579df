import {
  countdownOf,
  isRefused,
  needsApproval,
  withConcerns,
  type Assessment,
  type RaisedConcern,
} from '../../guards/assessment.js';
import type { Ending } from '../../guards/command.js';
import { plainDecision, type Decision, type Finding, type StepOutcome } from '../../guards/decision.js';
import type { Note } from '../../guards/note.js';
import { isStep, publicPlan, type PlanNode } from '../../guards/plan.js';
import type { Doubt } from '../../guards/reading.js';
import { refuses } from '../../guards/rule.js';
import { withoutCues, type CuedStep } from '../../guards/step.js';
import { visible } from '../../guards/visible.js';
import { actionOf } from '../body/define.js';
import { Formatter } from './formatter.js';
import { SAYINGS } from './sayings.js';
import { riskyAdditions, shownOf, stepsToAsk, stepsToTell } from './shown-steps.js';
import { shownTree } from './shown-tree.js';
import { doneSoFar, whatRan } from './what-ran.js';

/** A plan that is refused before any rule has seen it. */
export const refusedFor = (plan: Assessment, { code, values }: Note): Assessment =>
  withConcerns(plan, [{ code, values, tier: 'state', severity: 'none', blocks: true }]);

/** Turns what the charts hold into Decisions and replies, for one command. */
export class Replies extends Formatter {
  decision(plan: Assessment): Decision {
    const facts = this.#commonFields(plan);
    if (isRefused(plan)) {
      const causes = facts.findings.filter(refuses);
      const reply = this.join([...causes.map(({ message }) => message), this.#offer(facts.suggestions)]);
      return { verdict: 'refuse', ...facts, reply };
    }
    const asks = needsApproval(plan);
    const asides = this.#warningsAndAssumptions(facts);
    return {
      verdict: asks ? 'confirm' : 'execute',
      ...facts,
      reply: this.join(asks ? [...asides, ...this.#asking('confirm', plan)] : [...this.#announcing(plan), ...asides]),
    };
  }

  /** The decision to ask, and the answers to choose from. */
  question(plan: Assessment, doubt: Doubt): { decision: Decision; options: string[] } {
    const { code } = doubt.question;
    const isGuess = code === 'confirm_guess';
    const asked = isGuess ? this.join(this.#asking(code, plan)) : this.say(this.#forAction(doubt));
    const offered = doubt.suggestions.map((steps) => this.command(steps));
    const options = (doubt.options.length > 0 ? doubt.options : offered).map(visible);
    const isLost = options.length === 0 && doubt.steps.length === 0;
    const suggestions = (isLost ? this.examples() : offered).slice(0, this.context.policy.maxSuggestions);
    const unsaid = suggestions.filter((phrase) => !asked.includes(phrase));
    // A yes takes the only plan of a rule's question, so that plan is shown in full.
    const [only, another] = plan.concerns.some((concern) => concern.asks && concern.code === code)
      ? doubt.suggestions
      : [];
    const hint = only && !another ? this.#about('yes_means', only) : this.#offer(unsaid);
    const reply = this.join([asked, !isGuess && doubt.options.length === 0 && hint]);

    const facts = this.#commonFields(plan);
    const finding: Finding = { code, tier: 'syntax', severity: 'none', blocks: false, message: asked, suggestions };
    const findings = facts.findings.some((other) => other.code === code)
      ? facts.findings
      : [finding, ...facts.findings];
    return {
      options,
      decision: { verdict: 'clarify', ...facts, findings, suggestions, reply },
    };
  }

  stop(emergency: boolean): Decision {
    const reply = this.say({ code: emergency ? 'will_latch' : 'will_stop' });
    return { ...plainDecision('stop', reply, this.language), emergency };
  }

  stopped({ emergency, seen }: { emergency: boolean; seen: boolean }): string {
    return this.join([
      this.say({ code: seen ? 'stopped' : 'stop_sent' }),
      emergency && this.say({ code: 'needs_reset' }),
    ]);
  }

  /** Replies come from outcomes: "done" is said only of steps that were seen done. */
  done(plan: Assessment, decision: Decision, steps: readonly StepOutcome[]): string {
    const reports = steps.map((step) => step.status === 'done' && this.#report(step));
    // A confirmation has already given the warnings and assumptions. They go before a step's own report, but after "done".
    const unreported = steps.filter((step, index) => step.status === 'done' && !reports[index]);
    const added = this.#aside('done_also', riskyAdditions(unreported, this.context.body));
    const asides = decision.verdict === 'confirm' ? [] : [added, ...this.#warningsAndAssumptions(decision, 'done')];
    const waited = this.#delay('started_after', plan);
    if (plan.tree) {
      const ran = whatRan(plan, steps, (step) => Boolean(reports[steps.indexOf(step)]));
      return this.join([waited, this.#inOrder(ran), ...reports, ...asides]);
    }
    const allReported = reports.some(Boolean) && steps.every((step, index) => step.inserted || reports[index]);
    const gist = !allReported && this.#about('done', stepsToTell(plan));
    return this.join([waited, ...(allReported ? [...asides, ...reports] : [gist, ...reports, ...asides])]);
  }

  /** What was got done, if anything was, and then why the rest was not. */
  unfinished(ending: Ending, steps: readonly StepOutcome[], plan?: Assessment): string {
    const isDone = ({ status, inserted }: StepOutcome): boolean => status === 'done' && !inserted;
    const reports = steps.map((step) => isDone(step) && this.#report(step));
    const isTold = (step: StepOutcome): boolean => isDone(step) && !reports[steps.indexOf(step)];
    const causes = ending.because?.filter(refuses);
    return this.join([
      this.#inOrder(doneSoFar(plan, steps, isTold)),
      ...reports,
      ...(causes?.map((concern) => this.#finding(concern).message) ?? [this.say(this.#cause(ending))]),
    ]);
  }

  #cause(ending: Ending): Note {
    // A body's rules may use this code too, for something else.
    if (ending.code === 'condition_unmet' && ending.values?.rounds) return { ...ending, code: 'rounds_used_up' };
    return this.knows(ending.code) ? ending : { code: 'failed', values: { detail: ending } };
  }

  /** A body may word a question for one of its actions, in a message `<code>_<action>`. */
  #forAction({ question, steps: [step, another] }: Doubt): Note {
    const code = `${question.code}_${step?.action}`;
    return step && !another && this.knows(code) ? { ...question, code } : question;
  }

  #about(code: string, steps: readonly PlanNode<CuedStep>[]): string {
    // A tree has its own messages, since a body's wording may expect the steps to begin with a verb.
    return this.say({ code: steps.every(isStep) ? code : `${code}_tree`, values: { steps: { steps } } });
  }

  /** Two sentences that are alike may tell of two things that were done, so neither is dropped. */
  #inOrder(notes: readonly Note[]): string {
    return notes.map((note) => this.say(note)).join(SAYINGS[this.language].space);
  }

  #delay(code: string, { delayMs }: Assessment): string | undefined {
    if (!delayMs) return undefined;
    return this.say({ code, values: { delay: this.context.grammar.amount('_s', delayMs / 1_000, this.language) } });
  }

  #announcing(plan: Assessment): (string | undefined)[] {
    const steps = plan.tree ? shownTree(plan.tree, plan.steps).tree : stepsToTell(plan);
    const added = this.#aside('planned_also', riskyAdditions(plan.steps, this.context.body));
    return [this.#about('plan', steps), added, this.#delay('starts_after', plan)];
  }

  /** The sentences that ask for a yes to a plan. Between them they show all that the yes would release. */
  #asking(code: string, plan: Assessment): (string | undefined)[] {
    const { requested, steps, routes } = stepsToAsk(plan, this.context.body);
    const route = this.#inOrder(routes);
    const delay = this.#delay('starts_after', plan);
    if (plan.tree) {
      const { tree, added, planned } = shownTree(plan.tree, steps);
      const details = [this.#aside('planned_in_full', planned), this.#aside('planned_also', added)];
      return [route, ...details, delay, this.#about(code, tree)];
    }
    const { gist, planned } = shownOf(requested, steps);
    return [route, this.#aside('planned_as', planned), delay, this.#about(code, gist)];
  }

  #aside(code: string, steps: readonly CuedStep[] = []): string | undefined {
    return steps.length > 0 ? this.#about(code, steps) : undefined;
  }

  #commonFields(plan: Assessment): Omit<Decision, 'verdict' | 'reply'> {
    // A rule's block is reported once. Its figures for later steps describe a state that will never be reached.
    const isRepeat = (concern: RaisedConcern): boolean =>
      concern.blocks &&
      plan.concerns.find(
        ({ code, target, severity }) =>
          code === concern.code && target === concern.target && severity === concern.severity,
      ) !== concern;
    const all = plan.concerns
      .filter((concern) => !isRepeat(concern))
      .map((concern) => this.#finding(concern, plan.proposed));
    const findings = [...new Map(all.map((finding) => [`${finding.severity}${finding.message}`, finding])).values()];
    const steps = [...countdownOf(plan), ...plan.steps.map(withoutCues)];
    return {
      steps,
      plan: plan.tree ? [...countdownOf(plan), ...publicPlan(plan.tree)] : steps,
      risk: plan.risk,
      confidence: plan.confidence,
      findings,
      assumptions: [...new Set(plan.assumptions.map((note) => this.say(note)))],
      suggestions: [...new Set(findings.flatMap(({ suggestions }) => suggestions))].slice(
        0,
        this.context.policy.maxSuggestions,
      ),
      language: this.language,
    };
  }

  #finding(concern: RaisedConcern, proposed = false): Finding {
    const { code, tier, severity, blocks, message } = concern;
    const offered = (concern.suggestions ?? []).map((steps) => this.command(steps));
    const words =
      code === 'invalid_params' && message === undefined
        ? this.#invalidParams(concern, offered, proposed)
        : { message: message === undefined ? this.say(concern) : visible(message), suggestions: offered };
    return { code, tier, severity, blocks, ...words };
  }

  /** A program is told the action and the field. A person is told what is wrong, in words. */
  #invalidParams(
    { values = {} }: Note,
    offered: readonly string[],
    proposed: boolean,
  ): Pick<Finding, 'message' | 'suggestions'> {
    const { action, param, bound, limit } = values;
    const usable = offered.filter((command) => this.stepsIn(command));
    const suggestions = usable.length === 0 && typeof action === 'string' ? this.examples(action) : usable;
    if (proposed) return { message: this.say({ code: 'invalid_params', values }), suggestions };
    if (typeof param !== 'string') return { message: this.say({ code: 'not_that_way' }), suggestions };
    const amount = typeof limit === 'number' ? this.context.grammar.amount(param, limit, this.language) : '';
    const code = typeof bound === 'string' ? bound : 'bad_value';
    return { message: this.say({ code, values: { param, limit: amount } }), suggestions };
  }

  /**
   * What goes with a plan that may run: its warnings, and what was assumed. Once the plan has run, a warning that has a
   * message `<code>_done` is worded by that.
   */
  #warningsAndAssumptions(
    { findings, assumptions, risk }: Pick<Decision, 'findings' | 'assumptions' | 'risk'>,
    when?: 'done',
  ): string[] {
    const warnings = findings
      .filter(({ severity }) => severity !== 'none')
      .map(({ code, message }) =>
        when && this.knows(`${code}_${when}`) ? this.say({ code: `${code}_${when}` }) : message,
      );
    const notice = risk === 'medium' && warnings.length === 0 ? [this.say({ code: 'take_care' })] : [];
    return [...warnings, ...notice, ...assumptions];
  }

  #offer(suggestions: readonly string[]): string | false {
    return (
      suggestions.length > 0 && this.say({ code: 'try_instead', values: { suggestions: this.quoted(suggestions) } })
    );
  }

  #report({ status: _status, result, ...step }: StepOutcome): string {
    try {
      const notes = actionOf(this.context.body, step.action)?.report?.(step, result) ?? [];
      return this.join([notes].flat().map((note) => this.say(note)));
    } catch {
      // The step is done all the same, and is then said in the plain way.
      return '';
    }
  }
}
