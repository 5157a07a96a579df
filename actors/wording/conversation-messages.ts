import type { Messages } from '../../guards/note.js';

/** The wording of answers to queries, of follow-ups and of lessons. */
export const conversationMessages: Messages = {
  praised: { en: 'Thank you.', zh: '谢谢。', ja: 'ありがとうございます。' },
  cannot_tell: {
    en: 'I do not know: I have no way to tell.',
    zh: '不知道，我没有这项信息。',
    ja: 'わかりません。それを知る手段がありません。',
  },
  answer_unknown: {
    en: 'I do not know: that is unknown right now.',
    zh: '不知道，这项信息目前是未知的。',
    ja: '今はわかりません。その情報は不明です。',
  },
  abilities: {
    en: 'For example, I can: {abilities}.',
    zh: '比如我可以：{abilities}。',
    ja: 'たとえば、次のことができます：{abilities}。',
  },
  how_to_talk: {
    en: 'Say "stop" at any time. You can also ask what I am doing, what is left, or why I stopped.',
    zh: '随时可以说“停”。也可以问我在做什么、还剩什么、为什么停下。',
    ja: 'いつでも「止まって」と言えます。何をしているか、残りは何か、なぜ止まったかも聞けます。',
  },
  is_idle: { en: 'I am not doing anything.', zh: '我现在没有在做任何事。', ja: '今は何もしていません。' },
  is_starting: { en: 'I am about to start.', zh: '我正准备开始。', ja: 'これから始めるところです。' },
  is_paused: { en: 'I am paused.', zh: '我现在处于暂停状态。', ja: '一時停止中です。' },
  is_latched: {
    en: 'I am in an emergency stop, and wait for a reset.',
    zh: '我处于急停状态，正在等待复位。',
    ja: '緊急停止中で、リセットを待っています。',
  },
  doing_now: { en: 'I am in the middle of this: {steps}.', zh: '我正在执行：{steps}。', ja: '実行中の動作：{steps}。' },
  awaiting_answer: {
    en: 'I am waiting for the answer to a question.',
    zh: '我在等一个问题的回答。',
    ja: '質問への回答を待っています。',
  },
  starts_in: { en: 'In {seconds:s}: {steps}.', zh: '{seconds:s}后：{steps}。', ja: '{seconds:s}後に、{steps:doing}。' },
  still_to_do: { en: 'Still to do: {steps}.', zh: '还剩：{steps}。', ja: '残りの手順：{steps}。' },
  within_tree: {
    en: 'Steps done so far: {done}. The whole plan is: {steps}.',
    zh: '已完成{done}步。整个计划是：{steps}。',
    ja: '完了した手順は{done}件です。計画全体：{steps}。',
  },
  queued_next: { en: 'Waiting its turn: {steps}.', zh: '排队等待：{steps}。', ja: '順番待ち：{steps}。' },
  nothing_left: { en: 'Nothing is left to do.', zh: '没有剩下的事了。', ja: '残りの手順はありません。' },
  the_operator: { en: 'the operator', zh: '操作员', ja: 'オペレーター' },
  stopped_by: {
    en: 'I was told to stop by {who}.',
    zh: '是{who}让我停下的。',
    ja: '{who}から停止の指示がありました。',
  },
  latched_by: {
    en: 'An emergency stop was given by {who}.',
    zh: '是{who}发出了紧急停止。',
    ja: '{who}から緊急停止の指示がありました。',
  },
  reason_given: { en: 'The reason given was: {reason}.', zh: '给出的原因是：{reason}。', ja: '理由：{reason}。' },
  told_to_pause: {
    en: 'I was told to pause.',
    zh: '我收到了暂停指令。',
    ja: '一時停止の指示があったため止まりました。',
  },
  heard_unclear: {
    en: 'I heard something that I did not understand, so I paused.',
    zh: '我听到了没听懂的话，所以先停下了。',
    ja: '理解できない言葉があったため、一時停止しました。',
  },
  gave_way: {
    en: 'I gave way to the user.',
    zh: '用户在操作，所以我先让开了。',
    ja: 'ユーザーの操作を優先して止まりました。',
  },
  had_finished: {
    en: 'I had finished what I was asked to do.',
    zh: '要做的事已经做完了。',
    ja: '指示されたことが終わったからです。',
  },
  nothing_refused: {
    en: 'I have refused you nothing.',
    zh: '我没有拒绝过你的指令。',
    ja: 'お断りした指示はありません。',
  },
  in_words: { en: '{message}', zh: '{message}', ja: '{message}' },
  places_known: { en: 'Places: {names}.', zh: '地点：{names}。', ja: '場所：{names}。' },
  routines_known: { en: 'Routines: {names}.', zh: '例程：{names}。', ja: 'ルーチン：{names}。' },
  nothing_remembered: {
    en: 'I have not been taught anything.',
    zh: '我还没有记住任何东西。',
    ja: 'まだ何も覚えていません。',
  },

  nothing_before: {
    en: 'I have not done anything for you yet. What should I do?',
    zh: '我还没有执行过你的指令。要我做什么？',
    ja: 'まだ何も実行していません。何をしましょうか？',
  },
  cannot_undo: {
    en: 'This cannot be undone: {steps}.',
    zh: '这一步无法撤销：{steps}。',
    ja: 'これは元に戻せません：{steps}。',
  },
  cannot_nudge: {
    en: 'I cannot do a little more or less of this: {steps}.',
    zh: '这一步无法微调：{steps}。',
    ja: 'これは微調整できません：{steps}。',
  },
  nothing_changed: {
    en: 'The last command changed nothing.',
    zh: '上一条指令没有改变任何东西。',
    ja: '直前の指示では何も変わっていません。',
  },
  moved_since: {
    en: 'Someone else has given a command since yours, so say exactly what I should do.',
    zh: '在你之后还执行过别人的指令，请直接说要我做什么。',
    ja: 'その後に別の指示を実行したため、何をするか具体的に指示してください。',
  },
  way_unknown: {
    en: 'I cannot tell the way there. Where should I go?',
    zh: '我无法确定怎么过去。要我去哪里？',
    ja: 'そこへの行き方がわかりません。どこへ行きましょうか？',
  },
  there_already: { en: 'I am there already.', zh: '我已经在那里了。', ja: 'すでにその場所にいます。' },

  place_saved: {
    en: 'I will remember this place as “{name}”.',
    zh: '已把这里记为“{name}”。',
    ja: 'ここを「{name}」として覚えました。',
  },
  routine_saved: {
    en: '“{name}” now means: {what}',
    zh: '记住了，“{name}”就是：{what}',
    ja: '「{name}」を覚えました：{what}',
  },
  forgotten: { en: 'I have forgotten “{name}”.', zh: '已忘记“{name}”。', ja: '「{name}」を忘れました。' },
  not_remembered: {
    en: 'I was never taught “{name}”.',
    zh: '我没有记过“{name}”。',
    ja: '「{name}」は覚えていません。',
  },
  operator_teaches: {
    en: 'Only the operator can change what I remember.',
    zh: '只有操作员可以修改我记住的内容。',
    ja: '覚える内容を変更できるのはオペレーターだけです。',
  },
  lesson_doubtful: {
    en: 'I am not sure that I heard that rightly, so I have changed nothing. Please say it again.',
    zh: '我不确定是否听对了，所以没有改动。请再说一遍。',
    ja: '正しく聞き取れたか確かでないため、変更していません。もう一度お願いします。',
  },
  name_taken: {
    en: '“{name}” already means something. Choose another name.',
    zh: '“{name}”已经有别的含义了，请换个名字。',
    ja: '「{name}」にはすでに別の意味があります。別の名前にしてください。',
  },
  name_needed: {
    en: 'It needs a name. Say, for example: "remember this place as the bench".',
    zh: '需要一个名字。比如可以说：“把这里记为工作台”。',
    ja: '名前が必要です。例：「ここを作業台として覚えて」。',
  },
  bad_name: {
    en: 'A name must be plain words, of at most {limit} characters.',
    zh: '名字必须是普通的词语，最多{limit}个字符。',
    ja: '名前は{limit}文字以内の普通の言葉にしてください。',
  },
  no_places: {
    en: 'I have no position, so I cannot remember places.',
    zh: '我没有位置信息，无法记住地点。',
    ja: '位置の情報がないため、場所は覚えられません。',
  },
  place_unknown: {
    en: 'I do not know where I am, so I cannot remember this place.',
    zh: '我不知道自己在哪里，无法记住这个地点。',
    ja: '現在地が不明なため、この場所は覚えられません。',
  },
  nothing_to_save: {
    en: 'There is no plan to remember yet.',
    zh: '还没有可以记住的计划。',
    ja: '覚えられる手順がまだありません。',
  },
  words_unknown: {
    en: 'I know no command, routine or place that fits “{words}”.',
    zh: '我不知道“{words}”指的是哪个指令、流程或地点。',
    ja: '「{words}」に当たる指示、手順、場所を知りません。',
  },
  routine_unreadable: {
    en: 'I cannot make a plan of “{name}”. {why}',
    zh: '无法把“{name}”变成计划。{why}',
    ja: '「{name}」を手順にできません。{why}',
  },
  routine_withheld: {
    en: 'I cannot make a plan of that, so I have not saved it.',
    zh: '无法把它变成计划，所以没有保存。',
    ja: '手順にできないため、保存していません。',
  },
  routine_calls_itself: {
    en: '“{name}” would call itself, and never end.',
    zh: '“{name}”会调用自己，永远不会结束。',
    ja: '「{name}」は自分自身を呼び出すため、終わりません。',
  },
  routine_has_delay: {
    en: 'A routine that starts after a delay can only be run alone.',
    zh: '带延时的例程只能单独执行。',
    ja: '開始を遅らせるルーチンは単独でしか実行できません。',
  },
  too_many_routines: {
    en: 'One command can use at most {limit} short routines.',
    zh: '一条指令最多使用{limit}个简短的例程。',
    ja: '1つの指示で使える短いルーチンは{limit}個までです。',
  },
  memory_full: {
    en: 'I can remember at most {limit} of those. Tell me to forget one first.',
    zh: '这类内容最多只能记{limit}个，请先让我忘掉一个。',
    ja: '覚えられるのは{limit}個までです。先にどれかを忘れさせてください。',
  },
  memory_failed: {
    en: 'I could not save that: {detail}',
    zh: '没能保存：{detail}',
    ja: '保存できませんでした：{detail}',
  },
};
