import type { Messages } from '../../guards/note.js';

const unmet = {
  en: 'I was to go on until {condition}, but that had not happened by the end of round {rounds}.',
  zh: '本该做到{condition}为止，但做完{rounds}轮仍未达到。',
  ja: '{rounds}回行っても、{condition}状態になりませんでした。',
};

/** What the engine says of plans that branch, loop, run side by side or wait. A Japanese `{condition}` needs a noun after it. */
export const treeMessages: Messages = {
  plan_tree: { en: '{steps:doing}.', zh: '{steps:doing}。', ja: '{steps:doing}。' },
  confirm_tree: { en: '{steps:ask}? (yes or no)', zh: '{steps:ask}？（是/否）', ja: '{steps:ask}？（はい／いいえ）' },
  done_tree: { en: '{steps:done}.', zh: '{steps:done}。', ja: '{steps:done}。' },
  confirm_guess_tree: {
    en: 'Did you mean: {steps}?',
    zh: '你的意思是：{steps}，对吗？',
    ja: '{steps}、ということですか？',
  },
  planned_in_full: {
    en: 'With every branch and round written out, the steps could be: {steps}.',
    zh: '把所有分支和每一轮都算上，具体步骤可能是：{steps}。',
    ja: 'すべての分岐と繰り返しを書き出すと、{steps}ことになります。',
  },
  planned_also: {
    en: 'Where needed, I will also do this: {steps}.',
    zh: '需要时，我还会{steps}。',
    ja: '必要に応じて、{steps}こともあります。',
  },
  starts_after: {
    en: 'It starts after a wait of {delay}.',
    zh: '等待{delay}后开始。',
    ja: '{delay}待ってから始めます。',
  },
  started_after: { en: 'I waited {delay} first.', zh: '我先等了{delay}。', ja: 'まず{delay}待ちました。' },
  done_times: {
    en: '{steps:done} ({times} times).',
    zh: '{steps:done}（共{times}遍）。',
    ja: '{steps:done}（{times}回）。',
  },
  ended_early: {
    en: 'I ended this early: {steps}.',
    zh: '这一步提前结束了：{steps}。',
    ja: '{steps}途中で止めました。',
  },
  ended_early_as: {
    en: 'As {condition}, I ended this early: {steps}.',
    zh: '因为{condition}，这一步提前结束了：{steps}。',
    ja: '{condition}ため、{steps}途中で止めました。',
  },
  skipped_as: {
    en: 'I skipped a part, as {condition}.',
    zh: '因为{condition}，跳过了一部分。',
    ja: '{condition}ため、一部は行いませんでした。',
  },
  nothing_done: { en: 'There was nothing to do.', zh: '没有需要做的事。', ja: '行うことはありませんでした。' },
  nothing_done_as: {
    en: 'I did nothing, as {condition}.',
    zh: '因为{condition}，我什么也没做。',
    ja: '{condition}ため、何もしませんでした。',
  },
  unknown_condition: {
    en: 'There is no condition "{condition}". There are: {conditions}.',
    zh: '没有“{condition}”这个条件。可用的有：{conditions}。',
    ja: '「{condition}」という条件はありません。使えるのは：{conditions}。',
  },
  invalid_condition: {
    en: 'I cannot test {condition} that way: {detail}.',
    zh: '无法这样判断{condition}：{detail}。',
    ja: 'その指定では{condition}を判定できません：{detail}。',
  },
  condition_unknown: {
    en: 'I cannot tell whether {condition}, so I went no further.',
    zh: '无法判断是否{condition}，所以没有继续。',
    ja: '{condition}状態かどうか分からないため、中止しました。',
  },
  condition_unmet: unmet,
  rounds_used_up: unmet,
  shared_resources: {
    en: 'I cannot do those at the same time, as they need the same part of the body.',
    zh: '这些动作要用到同一个部位，不能同时进行。',
    ja: '同じ部位を使うため、同時には行えません。',
  },
  delay_too_long: {
    en: 'A delay can be at most {limit:s}.',
    zh: '延时最多只能是{limit:s}。',
    ja: '待ち時間は{limit:s}までです。',
  },
  new_step: {
    en: 'Things have changed, and the plan would now need a step that was not agreed to: {steps}.',
    zh: '情况变了，现在需要一个未经同意的步骤：{steps}。',
    ja: '状況が変わり、承認されていない手順（{steps}）が必要になりました。',
  },
};
