import { beforeOrAfter, type Saying, type TreeSaying } from '../pack/saying.js';

const OPENINGS = { plain: '', ask: 'Go ahead and ', doing: 'I will ', done: 'Done: ' };
/** A command need not begin with a verb ("lights on"), so a colon sets it off. */
const COMMAND_OPENINGS = { ...OPENINGS, ask: 'Go ahead with this: ', doing: 'Plan: ' };

const AUXILIARY = /^[^"]*?\b(is|are|am|was|were)\b(?! not?\b)/;

const tree: TreeSaying = {
  statement: (words, not) =>
    !not ? words : AUXILIARY.test(words) ? words.replace(AUXILIARY, '$& not') : `it is not true that ${words}`,
  group: (block) => `(${block})`,
  sequence: (items) => items.join('; then '),
  repeat: (block, times) => `${block} ${times === 1 ? 'once' : `${times} times over`}`,
  branch: (condition, block, otherwise) => `if ${condition}, ${block}${otherwise ? `, otherwise ${otherwise}` : ''}`,
  until: (condition, block, atMost) =>
    atMost === 1
      ? `${block}, stopping as soon as ${condition}`
      : `${block} until ${condition}, at most ${atMost} times`,
  together: (branches) =>
    branches.length > 1 ? branches.join(' and at the same time ') : `${branches.join('')} alone`,
  sentence: (plan, form) => COMMAND_OPENINGS[form] + plan,
};

export const saying: Saying = {
  quotes: '""',
  otherQuotes: '“”',
  comma: ', ',
  space: ' ',
  definite: (name) => (/^(?!the |home$)[a-z]/.test(name) ? `the ${name}` : name),
  within: (name, place) => `${name} in ${place}`,
  inflect: beforeOrAfter,
  detail: (clause, details) => `${clause} (${details.map((detail) => detail.join(': ')).join(', ')})`,
  sentence: (clauses, form) =>
    (clauses.some(({ command }) => command) ? COMMAND_OPENINGS : OPENINGS)[form] +
    clauses.map(({ text }) => text).join(', then '),
  tree,
};
