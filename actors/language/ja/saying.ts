import { beforeOrAfter, type Position, type Saying, type TreeSaying } from '../pack/saying.js';

/** For each kind of verb, named as in templates: its dictionary form, its stem, and its て form. */
const ENDINGS = new Map(
  Object.entries({
    う: 'う い って',
    く: 'く き いて',
    ぐ: 'ぐ ぎ いで',
    す: 'す し して',
    つ: 'つ ち って',
    ぶ: 'ぶ び んで',
    む: 'む み んで',
    る: 'る り って',
    一段: 'る  て',
    する: 'する し して',
    行く: '行く 行き 行って',
    来る: '来る 来 来て',
  }).map(([kind, forms]) => [kind, forms.split(' ')]),
);

const POLITE = { ask: 'ますか', doing: 'ます', done: 'ました' };

/** The kind of verb that a て form shows by itself. って and んで could each be of several. */
const TE_FORMS: readonly (readonly [RegExp, string])[] = [
  [/(?<=\p{sc=Han}{2}|[\p{sc=Katakana}ーをにとく\w])して$/u, 'する'],
  [/して$/, 'す'],
  [/行って$/, '行く'],
  [/いて$/, 'く'],
  [/いで$/, 'ぐ'],
  [/(?<=[\p{sc=Han}えけげせぜてでねべめれきぎちびみり])て$/u, '一段'],
];

function inflect(ending: string, position: Position): string {
  if (ending.includes('|')) return beforeOrAfter(ending, position);
  const { form, linking } = position;
  const [plain, stem, te = ''] = ENDINGS.get(ending) ?? [];
  if (plain === undefined) throw new Error(`<${ending}> is not a verb's ending`);
  return linking ? te : form === 'plain' ? plain : stem + POLITE[form];
}

/** A command in the て form is conjugated, where its templates or its shape tell how. Any other is quoted. */
function adapt(command: string, position: Position, templates: readonly string[]): string {
  for (const [kind, [, , te = '']] of ENDINGS) {
    const stem = command.slice(0, -te.length);
    if (command.endsWith(te) && templates.some((template) => template.includes(`${stem.at(-1)}<${kind}>`)))
      return stem + inflect(kind, position);
  }
  const [shape, kind] = TE_FORMS.find(([pattern]) => pattern.test(command)) ?? [];
  if (shape && kind) return command.replace(shape, inflect(kind, position));
  if (/(って|んで)$/.test(command)) return position.linking ? command : `${command}お${inflect('く', position)}`;
  return `${command.includes('「') ? command : `「${command}」`}を実行${inflect('する', position)}`;
}

const COPULA = /(だ|です|である)$/;
/** A verb or an adjective, which can stand before a noun as it is. */
const INFLECTED = /[うくぐすつぬぶむるいた]$/;

function negated(words: string): string {
  if (/(いる|える)$/.test(words)) return words.replace(/る$/, 'ない');
  if (words.endsWith('ある')) return words.replace(/ある$/, 'ない');
  return `${words}${INFLECTED.test(words) ? 'わけ' : ''}ではない`;
}

/** A block as a noun. A group is one already. */
const asNoun = (block: string): string => (block.endsWith('）') ? block : `${block}こと`);

const tree: TreeSaying = {
  /** It is given in the form that stands before a noun: 場合, ため, 状態. */
  statement(words, not) {
    const plain = words.replace(COPULA, '');
    return not ? negated(plain) : INFLECTED.test(plain) ? plain : `${plain}の`;
  },
  group: (block) => `（${block}）`,
  sequence: (items) => items.join('。その後、'),
  repeat: (block, times) => `${asNoun(block)}を${times}回繰り返す`,
  branch: (condition, block, otherwise) =>
    `${condition}場合は${block}${otherwise ? `。そうでなければ${otherwise}` : ''}`,
  until: (condition, block, atMost) =>
    atMost === 1
      ? `${condition}状態になったら止まるようにして、${block}`
      : `${condition}状態になるまで、${asNoun(block)}を最大${atMost}回繰り返す`,
  together: (branches) => `${branches.map(asNoun).join('と、')}を${branches.length > 1 ? '同時に' : '単独で'}行う`,
  sentence: (plan, form) => (form === 'plain' ? plan : `${plan}。この手順で進め${POLITE[form]}`),
};

export const saying: Saying = {
  quotes: '「」',
  otherQuotes: '『』',
  comma: '、',
  space: '',
  within: (name, place) => `${place}の${name}`,
  inflect,
  verbLast: true,
  adapt,
  detail: (clause, details) => `${details.map((detail) => detail.join('は')).join('、')}で、${clause}`,
  sentence: (clauses) =>
    clauses.map(({ text }, at) => text + (['', 'から、'][clauses.length - 1 - at] ?? '、')).join(''),
  tree,
};
