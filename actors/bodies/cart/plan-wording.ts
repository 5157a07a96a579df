import { isTurn, roomNeeded, type CartStep, type Movement } from '../../../guards/cart/steps.js';
import type { Language } from '../../../guards/language.js';
import { messages } from './messages.js';

/** The prose in a plan 1.0, which says what is to happen and never that it has. `{}` is the step's own field. */
const PHRASES = {
  move_forward: { en: 'move forward {} cm', zh: '前进{}厘米', ja: '{}センチ前進' },
  move_backward: { en: 'move backward {} cm', zh: '后退{}厘米', ja: '{}センチ後退' },
  strafe_left: { en: 'strafe left {} cm', zh: '向左平移{}厘米', ja: '左へ{}センチ平行移動' },
  strafe_right: { en: 'strafe right {} cm', zh: '向右平移{}厘米', ja: '右へ{}センチ平行移動' },
  turn_left: { en: 'turn left {}°', zh: '左转{}度', ja: '左へ{}度旋回' },
  turn_right: { en: 'turn right {}°', zh: '右转{}度', ja: '右へ{}度旋回' },
  wait: { en: 'wait {} s', zh: '等待{}秒', ja: '{}秒待機' },
  sense: { en: 'check for {} cm of room {way}', zh: '确认{way}有{}厘米空间', ja: '{way}に{}センチの空きがあるか確認' },
  stop: { en: 'stop', zh: '停止', ja: '停止' },
  until: {
    en: ', or until {} cm from an obstacle',
    zh: '（距障碍物{}厘米时提前结束）',
    ja: '（障害物まで{}センチになれば終了）',
  },
  next: { en: ', then ', zh: '，然后', ja: '、次に' },
  stay: { en: 'stay in place', zh: '保持原位', ja: 'その場にとどまる' },
  asked: { en: 'The request is to {}', zh: '按请求{}', ja: '依頼により{}' },
  added: { en: 'For safety, {}', zh: '为安全起见，{}', ja: '安全のため{}' },
  travelled: { en: 'When odometry shows {} cm', zh: '里程计达到{}厘米时', ja: '走行距離が{}センチに達したとき' },
  turned: { en: 'When the heading differs by {}°', zh: '航向改变{}度时', ja: '向きが{}度変わったとき' },
  sensed: {
    en: ', or the range falls to {} cm',
    zh: '，或测距降至{}厘米时',
    ja: '、または測距値が{}センチになったとき',
  },
} as const;

export function planWording(language: Language) {
  const phrase = (key: keyof typeof PHRASES, value?: number | string): string =>
    PHRASES[key][language].replace('{}', String(value));
  const condition = (key: 'until' | 'sensed', cm: number | undefined): string => (cm ? phrase(key, cm) : '');

  function describe(step: CartStep): string {
    if (step.action === 'stop') return phrase('stop');
    if (step.action === 'wait') return phrase('wait', step.params.duration_s);
    if (isTurn(step)) return phrase(step.action, step.params.angle_deg);
    if (step.action !== 'sense') {
      return phrase(step.action, step.params.distance_cm) + condition('until', step.params.until_clearance_cm);
    }
    const { direction, clearance_required_cm } = roomNeeded(step);
    return phrase('sense', clearance_required_cm).replace('{way}', messages[`way_${direction}`][language]);
  }

  return {
    goal: (steps: readonly CartStep[]): string => steps.map(describe).join(phrase('next')) || phrase('stay'),
    reason: (step: CartStep): string => phrase(step.inserted ? 'added' : 'asked', describe(step)),
    completion: (step: Movement): string =>
      isTurn(step)
        ? phrase('turned', step.params.angle_deg)
        : phrase('travelled', step.params.distance_cm) + condition('sensed', step.params.until_clearance_cm),
  };
}
