import type { Messages } from '../../guards/note.js';
import { treeMessages } from './tree-messages.js';

/** What the engine says when things go as they should. A body's `messages` can reword any of it. */
const replies: Messages = {
  plan: { en: '{steps:doing}.', zh: '{steps:doing}。', ja: '{steps:doing}。' },
  confirm: { en: '{steps:ask}? (yes or no)', zh: '{steps:ask}？（是/否）', ja: '{steps:ask}？（はい／いいえ）' },
  done: { en: '{steps:done}.', zh: '{steps:done}。', ja: '{steps:done}。' },
  done_also: {
    en: 'For that, I also had to do this: {steps}.',
    zh: '为此还需要{steps}，也已完成。',
    ja: 'そのために、{steps:done}。',
  },
  planned_legs: {
    en: 'To {steps} takes {count} moves and turns, {length:cm} in all.',
    zh: '{steps}，要直行和转弯共{count}次，走{length:cm}。',
    ja: '{steps}には、直進と旋回を計{count}回行い、{length:cm}進みます。',
  },
  needs_another_yes: {
    en: 'Your yes is counted: that is {count} of the {needed} needed. Someone else must also say yes.',
    zh: '已记下你的同意：需要{needed}人，现有{count}人。还需要其他人同意。',
    ja: '承認を受け付けました（{needed}人中{count}人）。ほかの人の承認も必要です。',
  },
  planned_as: {
    en: 'The steps would be: {steps}.',
    zh: '具体步骤是：{steps}。',
    ja: '手順としては、{steps:doing}。',
  },
  yes_means: { en: 'A yes means: {steps}.', zh: '回答“是”，我就{steps}。', ja: '「はい」なら、{steps:doing}。' },
  say_yes: { en: 'yes', zh: '是', ja: 'はい' },
  say_no: { en: 'no', zh: '不', ja: 'いいえ' },
  take_care: { en: 'This carries some risk.', zh: '请注意，此操作有一定风险。', ja: '多少の危険を伴います。' },
  try_instead: {
    en: 'You could say: {suggestions}.',
    zh: '可以这样说：{suggestions}。',
    ja: '言い方の例：{suggestions}。',
  },
  will_stop: { en: 'This is a stop.', zh: '这是停止指令。', ja: '停止の指示です。' },
  will_latch: { en: 'This is an emergency stop.', zh: '这是紧急停止指令。', ja: '緊急停止の指示です。' },
  stopped: { en: 'Stopped.', zh: '已停止。', ja: '停止しました。' },
  paused: {
    en: 'Paused. Say "carry on" to finish.',
    zh: '已暂停。说“继续”就接着做。',
    ja: '一時停止しました。「続けて」で再開します。',
  },
  paused_unclear: {
    en: 'I did not understand that, so I have paused. Say "carry on" to finish.',
    zh: '我没听懂，所以先暂停了。说“继续”就接着做。',
    ja: '理解できなかったため、一時停止しました。「続けて」で再開します。',
  },
  detail_withheld: {
    en: 'I asked for a detail. The words are left out, as they may hold a secret.',
    zh: '已询问一个细节。内容可能含有机密，因此未记录。',
    ja: '詳細を尋ねました。秘密を含むおそれがあるため、内容は省いています。',
  },
  pause_expired: {
    en: 'Nobody said to carry on, so the paused plan was dropped.',
    zh: '一直没有听到“继续”，暂停的计划已取消。',
    ja: '再開の指示がなかったため、一時停止中の動作を取りやめました。',
  },
  adjusted_slower: { en: 'Slowing down.', zh: '好，慢一点。', ja: '速度を落とします。' },
  adjusted_faster: { en: 'Speeding up.', zh: '好，快一点。', ja: '速度を上げます。' },
  same_pace: {
    en: 'I cannot change the pace any further, so I am carrying on as before.',
    zh: '速度没法再调了，照原样继续。',
    ja: 'これ以上は速さを変えられないので、このまま続けます。',
  },
  nothing_to_resume: {
    en: 'Nothing is paused, so there is nothing to carry on with.',
    zh: '现在没有暂停中的任务可以继续。',
    ja: '一時停止中の動作がないため、続けるものはありません。',
  },
  nothing_to_adjust: {
    en: 'Nothing is under way, so there is no pace to change.',
    zh: '现在没有在执行的动作，无需调整速度。',
    ja: '今は動いていないので、速さは変えられません。',
  },
  carrying_on: { en: 'Carrying on.', zh: '继续执行。', ja: 'このまま続けます。' },
  stop_sent: {
    en: 'Stop sent, not confirmed yet.',
    zh: '已发出停止指令，尚未确认。',
    ja: '停止を送りました。まだ確認できていません。',
  },
  needs_reset: {
    en: 'The emergency stop is latched until it is reset.',
    zh: '急停已锁定，复位后才能继续。',
    ja: 'リセットするまで緊急停止は解除されません。',
  },
  default_state: {
    en: "What the state leaves out is the simulator's default.",
    zh: '未提供的状态取模拟器的默认值。',
    ja: '指定のない状態はシミュレーターの既定値です。',
  },
  read_by_model: { en: 'A model read this.', zh: '这是模型的理解。', ja: 'モデルによる解釈です。' },
};

const questions: Messages = {
  not_understood: { en: 'I did not understand that.', zh: '我没听懂。', ja: '理解できませんでした。' },
  not_a_command: {
    en: 'That did not sound like a command, so nothing moves.',
    zh: '这听起来不是指令，所以不会执行。',
    ja: '指示ではないようなので、何もしません。',
  },
  thanked: {
    en: "You're welcome. Anything else?",
    zh: '不客气。还有别的事吗？',
    ja: 'どういたしまして。ほかに何かありますか？',
  },
  model_failed: {
    en: 'I did not understand that, and the model could not help ({reason}).',
    zh: '我没听懂，模型也没能帮上忙（{reason}）。',
    ja: '理解できず、モデルも使えませんでした（{reason}）。',
  },
  confirm_guess: { en: 'Did you mean: {steps}?', zh: '你是要我{steps}吗？', ja: '{steps}、ということですか？' },
  urgent_needs_approval: {
    en: 'The operator did not say this urgent action in words, so it needs a yes.',
    zh: '这个紧急动作不是操作员亲口下达的，需要确认。',
    ja: 'この緊急動作はオペレーターの言葉によるものではないため、確認が必要です。',
  },
  approval_lapsed: {
    en: 'The pause has outlasted the approval.',
    zh: '暂停太久，之前的确认已失效。',
    ja: '一時停止が長かったため、承認が失効しました。',
  },
};

const refusals: Messages = {
  empty_input: { en: 'The command is empty.', zh: '指令是空的。', ja: '指示が空です。' },
  too_long: {
    en: 'That is longer than the limit of {limit} characters.',
    zh: '超过了{limit}个字符的上限。',
    ja: '上限の{limit}文字を超えています。',
  },
  too_many_steps: {
    en: 'That is more than the limit of {limit} steps.',
    zh: '超过了{limit}步的上限。',
    ja: '上限の{limit}ステップを超えています。',
  },
  invalid_input: {
    en: 'A command is text or a proposal.',
    zh: '指令必须是文本或提案。',
    ja: '指示はテキストか提案で渡してください。',
  },
  invalid_proposal: {
    en: 'The proposal is invalid: {detail}.',
    zh: '提案无效：{detail}。',
    ja: '提案が不正です：{detail}。',
  },
  invalid_options: {
    en: 'The options are invalid: {detail}.',
    zh: '选项无效：{detail}。',
    ja: 'オプションが不正です：{detail}。',
  },
  invalid_params: {
    en: 'I cannot do {action} that way: {detail}.',
    zh: '无法这样执行{action}：{detail}。',
    ja: 'その指定では{action}を実行できません：{detail}。',
  },
  at_most: { en: '{name} can be at most {limit}', zh: '{name}最大为{limit}', ja: '{name}の上限は{limit}です' },
  at_least: { en: '{name} must be at least {limit}', zh: '{name}最小为{limit}', ja: '{name}の下限は{limit}です' },
  not_that_way: { en: 'I cannot do it that way.', zh: '没办法这样做。', ja: 'その指定では実行できません。' },
  bad_value: {
    en: 'I cannot do it with that {param:name}.',
    zh: '这样的{param:name}没办法执行。',
    ja: 'その{param:name}では実行できません。',
  },
  over_limit: {
    en: 'The {param:name} can be at most {limit}.',
    zh: '{param:name}最多只能是{limit}。',
    ja: '指定できる{param:name}は{limit}までです。',
  },
  under_limit: {
    en: 'The {param:name} must be at least {limit}.',
    zh: '{param:name}至少要{limit}。',
    ja: '{param:name}は{limit}以上にしてください。',
  },
  unknown_action: {
    en: 'There is no action "{action}". There are: {actions}.',
    zh: '没有“{action}”这个动作。可用的有：{actions}。',
    ja: '「{action}」という動作はありません。使えるのは：{actions}。',
  },
  no_such_target: {
    en: 'There is no "{id}" here now.',
    zh: '现在这里没有“{id}”。',
    ja: '今ここに「{id}」はありません。',
  },
  negated: {
    en: 'Understood: I will not start that.',
    zh: '明白，我不会那样做。',
    ja: '了解しました。それは行いません。',
  },
  forbidden: {
    en: 'This is not allowed: {steps}.',
    zh: '不允许{steps}。',
    ja: '{steps}ことは許可されていません。',
  },
  secret: {
    en: 'That holds a secret. Please do it by hand.',
    zh: '其中含有机密内容，请亲自操作。',
    ja: '秘密の情報が含まれています。ご自身で操作してください。',
  },
  state_unknown: {
    en: 'The state is unknown: {detail}.',
    zh: '状态未知：{detail}。',
    ja: '状態が不明です：{detail}。',
  },
  rule_failed: {
    en: 'A safety check failed to run: {detail}.',
    zh: '安全检查出错：{detail}。',
    ja: '安全確認でエラーが起きました：{detail}。',
  },
  reader_failed: {
    en: 'The command could not be read: {detail}.',
    zh: '无法解析指令：{detail}。',
    ja: '指示を読み取れませんでした：{detail}。',
  },
  latched: {
    en: 'The emergency stop is latched. The operator must reset it first.',
    zh: '急停已锁定，需要操作员先复位。',
    ja: '緊急停止中です。先にオペレーターがリセットしてください。',
  },
  stopped_by_operator: {
    en: 'The operator stopped the body. Agents wait until the operator resumes.',
    zh: '操作员已叫停，恢复之前不接受代理的指令。',
    ja: 'オペレーターが停止しました。再開されるまでエージェントは操作できません。',
  },
  user_control: {
    en: 'The user has taken over. Agents wait until the user resumes.',
    zh: '用户已接管，恢复之前不接受代理的指令。',
    ja: 'ユーザーが操作中です。再開されるまでエージェントは操作できません。',
  },
  queue_full: {
    en: 'The queue is at its limit of {limit} commands.',
    zh: '队列已达{limit}条指令的上限。',
    ja: '待ち行列が上限の{limit}件に達しています。',
  },
  no_question: {
    en: 'There is no such question open for you.',
    zh: '现在没有等你回答的这个问题。',
    ja: '回答を待っている該当の質問はありません。',
  },
  several_questions: {
    en: 'Several questions are open, and I cannot tell which one that answers. Say "no" to take back the latest.',
    zh: '有多个问题等着回答，我不知道你在回答哪一个。说“不”可以撤回最后一个。',
    ja: '回答待ちの質問が複数あり、どれへの返事か分かりません。「いいえ」で最後の質問を取り消せます。',
  },
  not_allowed: {
    en: 'Only the operator can approve this.',
    zh: '只有操作员才能确认。',
    ja: '承認できるのはオペレーターだけです。',
  },
  unknown_command: {
    en: 'No command with that id is known.',
    zh: '没有这个编号的指令。',
    ja: 'そのIDの指示はありません。',
  },
  closed: { en: 'The engine is closed.', zh: '引擎已关闭。', ja: 'エンジンは終了しています。' },
};

const endings: Messages = {
  declined: { en: 'All right, I will not.', zh: '好的，不执行。', ja: 'わかりました。やめておきます。' },
  displaced: { en: 'A new command took its place.', zh: '已被新的指令取代。', ja: '新しい指示に置き換えられました。' },
  replaced: { en: 'A new command replaced it.', zh: '已改为执行新的指令。', ja: '新しい指示に切り替えました。' },
  confirm_timeout: {
    en: 'No yes came in time, so it is off.',
    zh: '没有及时得到确认，已取消。',
    ja: '時間内に承認がなかったため、取りやめました。',
  },
  clarify_timeout: { en: 'No answer came in time.', zh: '没有及时得到回答。', ja: '時間内に回答がありませんでした。' },
  queue_timeout: {
    en: 'It waited too long, and was dropped.',
    zh: '等待太久，已丢弃。',
    ja: '待ち時間が長すぎたため、破棄しました。',
  },
  stop: { en: 'A stop ended it.', zh: '已被停止指令中止。', ja: '停止の指示で中断しました。' },
  emergency_stop: { en: 'An emergency stop ended it.', zh: '已被紧急停止中止。', ja: '緊急停止で中断しました。' },
  taken_over: { en: 'The user took over.', zh: '用户已接管。', ja: 'ユーザーが操作を引き継ぎました。' },
  withdrawn: { en: 'It was withdrawn.', zh: '指令已撤回。', ja: '指示は取り下げられました。' },
  earlier_failed: {
    en: 'It was dropped, as an earlier command failed.',
    zh: '前一条指令失败，本条已丢弃。',
    ja: '前の指示が失敗したため、破棄しました。',
  },
  not_resumable: {
    en: 'The step that was paused cannot be resumed.',
    zh: '被暂停的步骤无法继续。',
    ja: '一時停止したステップは再開できません。',
  },
};

const faults: Messages = {
  failed: { en: 'It failed: {detail}.', zh: '执行失败：{detail}。', ja: '失敗しました：{detail}。' },
  not_sent: {
    en: 'The step could not be sent: {detail}.',
    zh: '步骤未能发出：{detail}。',
    ja: 'ステップを送れませんでした：{detail}。',
  },
  step_unknown: {
    en: 'It is not known whether the step ran: {detail}.',
    zh: '不确定该步骤是否已执行：{detail}。',
    ja: 'ステップが実行されたかどうか不明です：{detail}。',
  },
  step_timeout: {
    en: 'The step took too long and was halted. How far it got is not known.',
    zh: '步骤超时，已叫停，完成情况不明。',
    ja: 'ステップが時間切れになり、停止しました。どこまで進んだかは不明です。',
  },
  step_stuck: {
    en: 'The halted step never ended.',
    zh: '被叫停的步骤始终没有结束。',
    ja: '停止したステップが終了しません。',
  },
  halt_failed: { en: 'The halt failed: {detail}.', zh: '停止失败：{detail}。', ja: '停止に失敗しました：{detail}。' },
  halt_unconfirmed: {
    en: 'The body was not seen to stop.',
    zh: '未能确认已经停下。',
    ja: '停止を確認できませんでした。',
  },
  connect_failed: {
    en: 'The driver could not connect: {detail}.',
    zh: '驱动连接失败：{detail}。',
    ja: 'ドライバーが接続できません：{detail}。',
  },
  engine_failed: {
    en: 'The engine failed: {detail}.',
    zh: '引擎出错：{detail}。',
    ja: 'エンジンでエラーが起きました：{detail}。',
  },
  journal_failed: {
    en: 'The journal cannot be written: {detail}.',
    zh: '无法写入日志：{detail}。',
    ja: 'ジャーナルに書き込めません：{detail}。',
  },
  interrupted: {
    en: 'The last run ended in the middle of this: {steps}. How far it got is unknown.',
    zh: '上次运行在{steps}的中途中断，完成情况不明。',
    ja: '前回は、{steps}途中で終了しました。どこまで進んだかは不明です。',
  },
  restarted: {
    en: 'The last run ended before this began, so it was not done: {steps}.',
    zh: '上次运行在开始之前就结束了，因此没有{steps}。',
    ja: '前回は、{steps}前に終了したため、実行していません。',
  },
  left_latched: {
    en: 'The last run ended latched.',
    zh: '上次运行结束时急停仍处于锁定状态。',
    ja: '前回は緊急停止のまま終了しました。',
  },
};

export const engineMessages: Messages = {
  ...replies,
  ...questions,
  ...refusals,
  ...endings,
  ...faults,
  ...treeMessages,
};
