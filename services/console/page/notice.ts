import { CONTROL_NAMES } from '../controls.js';
import type { Notice, Order } from '../protocol.js';
import { byId, setText } from './dom.js';
import { defineTexts, language } from './texts.js';

const t = defineTexts({
  watchOnly: { en: 'This console only watches.', zh: '此控制台仅供查看。', ja: 'このコンソールは閲覧専用です。' },
  notOffered: { en: 'That cannot be done from here.', zh: '无法在这里执行此操作。', ja: 'ここからは操作できません。' },
  late: {
    en: 'That reached the engine too late, so it was not carried out.',
    zh: '指令到达引擎太晚，未被执行。',
    ja: 'エンジンに届くのが遅すぎたため、実行されませんでした。',
  },
  overtaken: {
    en: 'The body was stopped or paused while that was on its way, so it was not carried out.',
    zh: '操作送达之前设备已被停止或暂停，因此未执行。',
    ja: '届く前に停止または一時停止されたため、実行されませんでした。',
  },
  questionGone: {
    en: 'That question is no longer open, so your answer did nothing.',
    zh: '该问题已结束，你的回答没有生效。',
    ja: 'その質問は終了しているため、回答は反映されませんでした。',
  },
  stillHeld: {
    en: 'It cannot be reset yet: a stop button is still held.',
    zh: '暂时无法复位：急停按钮仍被按下。',
    ja: 'まだリセットできません。停止ボタンが押されたままです。',
  },
  nothingPaused: { en: 'Nothing is paused.', zh: '没有暂停中的任务。', ja: '一時停止中のものはありません。' },
  nothingLatched: {
    en: 'The emergency stop is not on.',
    zh: '当前未处于紧急停止状态。',
    ja: '非常停止はかかっていません。',
  },
  resetFirst: {
    en: 'The emergency stop is on. Press Reset first.',
    zh: '紧急停止尚未解除，请先按“复位”。',
    ja: '非常停止中です。先に「リセット」を押してください。',
  },
  wouldNotAsk: {
    en: 'This engine would run a press on the map without asking. Type the command instead.',
    zh: '此引擎会不经确认就执行地图点击，请改为输入指令。',
    ja: 'このエンジンは地図の操作を確認なしで実行してしまいます。指示を入力してください。',
  },
  failed: { en: 'That did not work.', zh: '操作未成功。', ja: '操作できませんでした。' },
  notSent: {
    en: 'Not sent: the engine is lost.',
    zh: '未发送：与引擎的连接已断开。',
    ja: '送信されていません。エンジンとの接続が切れています。',
  },
  unconfirmed: {
    en: 'The link dropped as this was sent. It may or may not have been carried out:',
    zh: '发送时连接中断，以下操作可能已执行，也可能未执行：',
    ja: '送信中に接続が切れました。次の操作は、実行されたかどうか分かりません：',
  },
  answer: { en: 'your answer', zh: '你的回答', ja: '質問への回答' },
});

type Shown = { code: Notice['code'] | 'notSent'; detail?: string };

let latest: Shown | undefined;
let unconfirmed: Order[] = [];

export const notify = (notice: Shown): void => void (latest = notice);

/** This stays after the link is back, until the next order is sent. */
export const notifyUnconfirmed = (orders: Order[]): void => void unconfirmed.push(...orders);

export function clearNotice(): void {
  [latest, unconfirmed] = [undefined, []];
}

function nameOf(order: Order): string[] {
  if (order.type === 'control') return [CONTROL_NAMES[order.control][language()]];
  return order.type === 'submit' ? [order.text] : order.type === 'answer' ? [t.answer] : [];
}

export function drawNotice(): void {
  const names = unconfirmed.flatMap(nameOf);
  const lines = [
    names.length > 0 && `${t.unconfirmed} ${names.join(' · ')}`,
    latest && [t[latest.code], latest.detail].join(' ').trim(),
  ];
  setText(byId('notice'), lines.filter(Boolean).join('\n'));
}
