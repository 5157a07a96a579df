import type { Input } from '../../../actors/engine/engine.js';
import type { Outcome } from '../../../guards/decision.js';
import type { Language } from '../../../guards/language.js';
import { bareDecision } from '../../bare-decision.js';
import { readyStopWords } from '../../inbox.js';
import { FLEET_LIMITS, type Answer, type Problem } from '../protocol.js';

const KILOBYTES = FLEET_LIMITS.requestBytes / 1_000;

const MESSAGES: Record<Problem | 'stopped_instead' | 'stop_unconfirmed', Record<Language, string>> = {
  unreachable: {
    en: '{body} could not be reached. Nothing was done.',
    zh: '无法联系到{body}，没有执行任何操作。',
    ja: '{body}に接続できませんでした。何も実行していません。',
  },
  late: {
    en: 'It reached {body} too late. Nothing was done.',
    zh: '指令到达{body}时已过期，没有执行。',
    ja: '{body}に届くのが遅すぎたため、実行していません。',
  },
  overtaken: {
    en: 'It was stopped or overtaken on its way to {body}. Nothing was done.',
    zh: '指令在到达{body}之前已被停止或取代，没有执行。',
    ja: '{body}に届く前に停止されたか、後の指示に追い越されたため、実行していません。',
  },
  rate_limited: {
    en: '{body} is getting too many requests. Nothing was done.',
    zh: '{body}收到的请求过多，没有执行。',
    ja: '{body}への要求が多すぎるため、実行していません。',
  },
  too_large: {
    en: `It is not JSON, or is larger than the limit of ${KILOBYTES} kB. Nothing was done.`,
    zh: `请求不是JSON，或超过了${KILOBYTES} kB的上限，没有执行。`,
    ja: `JSONではないか、上限の${KILOBYTES} kBを超えているため、実行していません。`,
  },
  invalid_request: { en: 'The request is not valid.', zh: '请求无效。', ja: '要求が正しくありません。' },
  not_permitted: {
    en: 'Only an operator may do that.',
    zh: '只有操作员可以这样做。',
    ja: 'それができるのは操作者だけです。',
  },
  link_lost: {
    en: 'No outcome came back from {body}. It may have run, in part or in full.',
    zh: '没有收到{body}的结果。指令可能已部分或全部执行。',
    ja: '{body}から結果が届きませんでした。一部または全部が実行された可能性があります。',
  },
  stopped_instead: {
    en: 'It has a stop word in it, so {body} was stopped.',
    zh: '其中含有停止指令，因此已让{body}停下。',
    ja: '停止の言葉が含まれていたため、{body}を止めました。',
  },
  stop_unconfirmed: {
    en: 'It has a stop word in it, so a stop was sent, but {body} has not confirmed it.',
    zh: '其中含有停止指令，因此已发出停止，但{body}尚未确认。',
    ja: '停止の言葉が含まれていたため停止を送りましたが、{body}からの確認がありません。',
  },
};

export function problemText(
  { problem = 'link_lost', detail }: Answer,
  body: string,
  language: Language = 'en',
): string {
  return MESSAGES[problem][language].replace('{body}', body) + (detail === undefined ? '' : ` (${detail})`);
}

/** Any stop word in a text, or among a proposal's actions. */
export function stopWordIn(input: Input): { emergency: boolean } | undefined {
  if (typeof input === 'string') return readyStopWords().findStop(input);
  const steps: unknown = (input as { steps?: unknown } | null | undefined)?.steps;
  const actions = (Array.isArray(steps) ? steps : [input]).map((step) => (step as { action?: unknown } | null)?.action);
  const emergency = actions.includes('emergency_stop');
  return emergency || actions.includes('stop') || actions.includes('cancel') ? { emergency } : undefined;
}

interface Undelivered {
  id: string;
  body: string;
  input?: unknown;
  answer: Answer;
  /** The stop that was sent in its place. */
  stop?: { emergency: boolean; isConfirmed: boolean };
}

/** The outcome of a command for which the engine gave none. */
export function outcomeOf({ id, body, input, answer, stop }: Undelivered): Outcome {
  const code = answer.problem ?? 'link_lost';
  const language = typeof input === 'string' ? readyStopWords().languageOf(input.slice(0, 200), 'en') : 'en';
  const more =
    stop && MESSAGES[stop.isConfirmed ? 'stopped_instead' : 'stop_unconfirmed'][language].replace('{body}', body);
  const reply = [problemText(answer, body, language), more].filter(Boolean).join(language === 'en' ? ' ' : '');
  const hasFailed = code === 'link_lost' || stop?.isConfirmed === false;
  const status = hasFailed ? 'failed' : (stop ?? code === 'overtaken') ? 'stopped' : 'refused';
  const decision = {
    ...bareDecision(stop ? 'stop' : 'refuse', reply, code),
    language,
    ...(stop && { emergency: stop.emergency }),
  };
  return { id, status, code, decision, steps: [], reply };
}
