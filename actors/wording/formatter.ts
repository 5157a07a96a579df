import type { Language, PerLanguage } from '../../guards/language.js';
import type { Note, NoteValue } from '../../guards/note.js';
import { isStep, nodesIn, type PlanNode } from '../../guards/plan.js';
import type { Policy } from '../../guards/policy.js';
import type { CuedStep, Step } from '../../guards/step.js';
import { visible } from '../../guards/visible.js';
import type { Body } from '../body/define.js';
import type { Target } from '../body/definition.js';
import { readerMessages } from '../language/index.js';
import type { Form } from '../language/pack/saying.js';
import type { Grammar } from '../language/types.js';
import { modelMessages } from '../model/messages.js';
import { conversationMessages } from './conversation-messages.js';
import { SAYINGS } from './sayings.js';
import { engineMessages } from './messages.js';
import { parameterNames } from './parameter-names.js';
import { escaped, idInWords } from './quoting.js';
import { StepWording } from './step-wording.js';
import { treeInWords } from './tree-wording.js';

/** What is needed of an engine to put things into words. */
interface WordingContext {
  readonly body: Body;
  readonly grammar: Grammar;
  readonly policy: Pick<Policy, 'maxSuggestions'>;
  /** What can be named now, or nothing when that is unknown. */
  targetsInSight(): readonly Target[];
}

/** `{name}`, or `{name:how}` with a form for steps, a unit for a number, `the` for a target, or `name` for a parameter's id. */
const PLACEHOLDER = /(?<=(["“「])?)\{(\w+)(?::(\w+))?\}/g;
const FORMS: readonly Form[] = ['ask', 'doing', 'done'];

const inAnyLanguage = (words: PerLanguage<string> | undefined): string | undefined =>
  words?.en ?? words?.zh ?? words?.ja;

/** Puts notes and steps into words, in one language, for one command. */
export class Formatter {
  /** The targets are read once, so that a thing that the plan has used up still has its name. */
  readonly #scene: { targets(): readonly Target[] };
  readonly #steps: StepWording;

  constructor(
    protected readonly context: WordingContext,
    readonly language: Language,
  ) {
    let targets: readonly Target[] | undefined;
    this.#scene = { targets: () => (targets ??= context.targetsInSight()) };
    this.#steps = new StepWording({
      ...this.#scene,
      body: context.body,
      grammar: context.grammar,
      language,
      label: (param) => this.#label(param),
      yesOrNo: (value) => this.say({ code: value ? 'say_yes' : 'say_no' }),
    });
  }

  /** An unknown code is shown as it is, with its detail. Placeholders inside filled-in values are not expanded. */
  say({ code, values: given }: Note): string {
    const values = given ?? {};
    const wording = this.#wordingOf(code) ?? (values.detail && values.detail !== code ? `${code}: {detail}` : code);
    return (wording === code ? visible(code) : wording).replace(
      PLACEHOLDER,
      (_, quote: string | undefined, name: string, how?: string) => {
        try {
          return this.#value(values[name] ?? '', how, quote ? escaped : visible);
        } catch {
          // A body's note can hold anything, and an outcome must still be given.
          return '?';
        }
      },
    );
  }

  knows(code: string): boolean {
    return this.#wordingOf(code) !== undefined;
  }

  /** Steps as a phrase to build on, or as a sentence that asks, announces or reports, without its last punctuation. */
  steps(nodes: readonly PlanNode<CuedStep>[], form: Form = 'plain'): string {
    return this.#attempt(nodes, () =>
      nodes.every(isStep)
        ? this.#steps.sentence(nodes, form)
        : treeInWords(nodes, form, this.#steps, SAYINGS[this.language].tree),
    );
  }

  /** Steps as a command that the reader can read again. */
  command(steps: readonly Step[]): string {
    return this.#attempt(steps, () => this.context.grammar.say(steps, this.language, this.#scene));
  }

  /** What a command would be read as, if it is understood. */
  stepsIn(command: string): readonly CuedStep[] | undefined {
    const reading = this.context.grammar.read(command, { ...this.#scene, language: this.language, names: [] });
    return reading.kind === 'plan' ? reading.steps : undefined;
  }

  examples(action?: string): string[] {
    return this.context.grammar.examples(this.language, this.#scene, action);
  }

  /** One reply from several sentences, each said once. */
  join(sentences: readonly (string | false | undefined)[]): string {
    return [...new Set(sentences)].filter(Boolean).join(SAYINGS[this.language].space);
  }

  quoted(phrases: readonly string[]): string[] {
    const { quotes, otherQuotes } = SAYINGS[this.language];
    return phrases.map((phrase) => {
      const [open, close] = phrase.includes(quotes.charAt(1)) ? otherQuotes : quotes;
      return `${open}${phrase}${close}`;
    });
  }

  #wordingOf(code: string): string | undefined {
    const own = this.context.body.messages?.[code];
    const shared =
      engineMessages[code] ??
      conversationMessages[code] ??
      readerMessages[code] ??
      modelMessages[code] ??
      parameterNames[code];
    return own?.[this.language] ?? shared?.[this.language] ?? inAnyLanguage(own);
  }

  /** A refused proposal's steps can be anything, and still have to be named. */
  #attempt(nodes: readonly PlanNode[], inWords: () => string): string {
    try {
      return inWords();
    } catch {
      return this.#value(nodesIn(nodes).flatMap((node) => (isStep(node) ? node.action : [])));
    }
  }

  /** What a person calls a parameter: the message `param_distance` for `distance_cm`, or else the words of its id. */
  #label(param: string): string {
    const hasUnit = this.context.grammar.amount(param, 0, this.language) !== '0';
    const stem = hasUnit ? param.slice(0, param.lastIndexOf('_')) : param;
    return this.#wordingOf(`param_${stem}`) ?? escaped(idInWords(stem));
  }

  /** `shown` makes text from outside safe to show. */
  #value(value: NoteValue, how?: string, shown = visible): string {
    if (typeof value === 'number')
      return this.context.grammar.amount(`_${how}`, Math.round(value * 100) / 100, this.language);
    if (typeof value !== 'object') return how === 'name' ? this.#label(value) : shown(String(value));
    if (Array.isArray(value))
      return value.map((item: NoteValue) => this.#value(item, how, shown)).join(SAYINGS[this.language].comma);
    if ('code' in value) return this.say(value);
    if ('steps' in value)
      return this.steps(
        value.steps,
        FORMS.find((form) => form === how),
      );
    if ('condition' in value) return this.#steps.condition(value.condition);
    if ('target' in value) {
      const name = this.#nameOf(value.target);
      return shown((how === 'the' && SAYINGS[this.language].definite?.(name)) || name);
    }
    const words = value as PerLanguage<string>;
    return shown(words[this.language] ?? inAnyLanguage(words) ?? '');
  }

  #nameOf(id: string): string {
    const isIt = (target: Target): boolean => target.id === id;
    const target = this.#scene.targets().find(isIt) ?? this.context.targetsInSight().find(isIt);
    return target ? this.context.grammar.nameOf(target, this.language) : id;
  }
}
