import type { Command, Heard } from '../../guards/command.js';
import { explain } from '../../guards/explain.js';
import type { Language } from '../../guards/language.js';
import { LIMITS } from '../../guards/limits.js';
import type { Note } from '../../guards/note.js';
import { frozenCopy, isRecord } from '../../guards/plain-data.js';
import type { Doubt } from '../../guards/reading.js';
import { proposalSchema } from '../../guards/step.js';
import { actionOf } from '../body/define.js';
import { REDACTED, withoutSecrets } from './secrets.js';
import { once, StateUnknownError, type Conversation, type Setting } from './setting.js';

/** What an input means, and the input as it may be kept: copied, cut short, or blanked. */
export interface Hearing {
  heard: Heard;
  input: unknown;
  redacted?: boolean;
}

const KEPT_OF_OVERLONG_TEXT = 80;

export const refusal = (language: Language, code: string, values?: Note['values']): Heard => ({
  kind: 'refused',
  note: { code, values },
  critical: false,
  language,
  basis: 'grammar',
});

const isOverlong = (text: string): boolean =>
  text.length > LIMITS.utteranceCharacters &&
  (text.length > 2 * LIMITS.utteranceCharacters || Array.from(text).length > LIMITS.utteranceCharacters);

function hearText(setting: Setting, text: string, conversation: Conversation, pending?: Doubt): Hearing {
  const { body, grammar, names, policy } = setting;
  const unreadable = (input: string, code: string, values?: Note['values']): Hearing => {
    const stop = grammar.findStop(text);
    const language = grammar.languageOf(input, conversation.language);
    return {
      input,
      heard: stop ? { kind: 'stop', ...stop, language, basis: 'grammar' } : refusal(language, code, values),
    };
  };
  if (isOverlong(text)) {
    // Through an array, as a slice of a string would keep all of it in memory.
    const start = Array.from(text.slice(0, KEPT_OF_OVERLONG_TEXT)).join('');
    return { ...unreadable(`${start}…`, 'too_long', { limit: LIMITS.utteranceCharacters }), redacted: true };
  }
  if (text.trim() === '') return unreadable(text, 'empty_input');

  const state = once(() => setting.look());
  try {
    const reading = grammar.read(text, {
      ...conversation,
      names,
      pending,
      similarFrom: policy.similarFrom,
      targets: once(() => body.targets?.(state()) ?? []),
      narrow: body.narrow && ((candidates, step) => body.narrow?.(candidates, step, state()) ?? candidates),
    });
    return { input: text, heard: { ...reading, basis: 'grammar' } };
  } catch (error) {
    return unreadable(text, error instanceof StateUnknownError ? 'state_unknown' : 'reader_failed', {
      detail: explain(error),
    });
  }
}

/** Looks only at the actions' names, so that a stop is found in a proposal that is malformed or too large. */
function stopIn({ body }: Setting, input: object): 'stop' | 'emergency' | undefined {
  const actions = (): unknown[] => {
    const steps = 'steps' in input && Array.isArray(input.steps) ? input.steps.slice(0, LIMITS.dataBytes) : [input];
    return steps.map((step: unknown) => (isRecord(step) ? step.action : undefined));
  };
  const plain = (): 'stop' | 'emergency' | undefined => {
    const names = actions();
    if (names.includes('emergency_stop')) return 'emergency';
    return names[0] === 'stop' || (names[0] === 'cancel' && !actionOf(body, 'cancel')) ? 'stop' : undefined;
  };
  const found = [plain, () => body.native?.stop?.(input)].map((look) => {
    try {
      return look();
    } catch {
      return undefined;
    }
  });
  return found.includes('emergency') ? 'emergency' : found.find((stop) => stop === 'stop');
}

function hearProposal(setting: Setting, proposal: object, { language }: Conversation): Hearing {
  const basis = 'proposal';
  const stop = stopIn(setting, proposal);
  if (stop) {
    const emergency = stop === 'emergency';
    const input = { steps: [{ action: emergency ? 'emergency_stop' : 'stop' }] };
    return { input, heard: { kind: 'stop', emergency, language, basis } };
  }
  let input: object | null = null;
  try {
    input = frozenCopy(proposal);
    const read = setting.body.native?.read?.(input) ?? proposalSchema.parse(input);
    if ('ask' in read) {
      return {
        input,
        heard: { kind: 'doubt', question: read.ask, steps: [], options: [], suggestions: [], language, basis },
      };
    }
    const steps = read.steps.map((step) => ({ ...step, params: step.params ?? {} }));
    return { input, heard: { kind: 'plan', steps, assumptions: [], confidence: read.confidence, language, basis } };
  } catch (error) {
    return {
      input,
      redacted: input === null,
      heard: refusal(language, 'invalid_proposal', { detail: explain(error) }),
    };
  }
}

/** Reads any input at all, synchronously and without throwing. It changes nothing. */
export function hear(setting: Setting, input: unknown, conversation: Conversation, pending?: Doubt): Hearing {
  const hearing =
    typeof input === 'string'
      ? hearText(setting, input, conversation, pending)
      : typeof input === 'object' && input !== null
        ? hearProposal(setting, input, conversation)
        : { input: null, heard: refusal(conversation.language, 'invalid_input') };
  const blanked = withoutSecrets(setting, hearing.heard);
  return blanked ? { heard: blanked, input: REDACTED, redacted: true } : hearing;
}

/** What a bare "wait" means while the body is at rest. */
export const atRest = (heard: Heard): Heard =>
  heard.kind === 'wait' ? { ...heard.otherwise, language: heard.language, basis: heard.basis } : heard;

/** Reads a command that has waited. It was no stop and no answer when it came in, and does not become one now. */
export function hearAgain(setting: Setting, { input, source }: Command): Heard {
  const heard = atRest(hear(setting, input, setting.conversationWith(source)).heard);
  return heard.kind === 'stop'
    ? { kind: 'unread', suggestions: [], language: heard.language, basis: heard.basis }
    : heard;
}
