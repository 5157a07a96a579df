import { beforeOrAfter, type Saying, type TreeSaying } from '../pack/saying.js';

const PREDICATE = /^([^“不没]*?)([有是在])/;

const negated = (words: string): string =>
  PREDICATE.test(words)
    ? words.replace(PREDICATE, (_, subject: string, verb: string) => `${subject}${verb === '有' ? '没' : '不'}${verb}`)
    : `并非${words}`;

const tree: TreeSaying = {
  statement: (words, not) => (not ? negated(words) : words),
  group: (block) => `（${block}）`,
  sequence: (items) => items.join('；然后'),
  repeat: (block, times) => `${block}，共做${times}遍`,
  branch: (condition, block, otherwise) => `如果${condition}，就${block}${otherwise ? `，否则${otherwise}` : ''}`,
  until: (condition, block, atMost) =>
    atMost === 1 ? `${block}，一旦${condition}就停下` : `反复${block}，直到${condition}，最多${atMost}次`,
  together: (branches) => (branches.length > 1 ? branches.join('，同时') : `单独${branches.join('')}`),
  sentence: (plan, form) =>
    ({ plain: plan, ask: `计划是：${plan}。要执行吗`, doing: `计划是：${plan}`, done: `已完成：${plan}` })[form],
};

export const saying: Saying = {
  quotes: '“”',
  otherQuotes: '「」',
  comma: '、',
  space: '',
  within: (name, place) => `${place}里的${name}`,
  inflect: beforeOrAfter,
  detail: (clause, details) => `${clause}（${details.map((detail) => detail.join('：')).join('，')}）`,
  sentence(clauses, form) {
    const last = clauses.length - 1;
    const link = (at: number): string =>
      at === 0 ? '' : at === last && at > 1 ? '，最后' : at % 2 ? '，然后' : '，再';
    const all = clauses.map(({ text }, at) => link(at) + text).join('');
    if (form === 'done') return (clauses.some(({ command }) => command) ? '已完成：' : '我') + all;
    return { plain: all, ask: `要${all}吗`, doing: `我将${all}` }[form];
  },
  tree,
};
