import { afterEach, expect, test, vi } from 'vitest';
import { cargo } from '../../actors/bodies/cargo/index.js';
import { cart } from '../../actors/bodies/cart/index.js';
import { desktop } from '../../actors/bodies/desktop/index.js';
import { go2 } from '../../actors/bodies/go2/index.js';
import { defineBody, grammarOf } from '../../actors/body/define.js';
import { compileGrammar } from '../../actors/language/index.js';
import { Lexicon } from '../../actors/language/lexicon.js';
import { prepareLanguages } from '../../actors/engine/reading/prepare-languages.js';
import { finish } from '../../guards/interruptible.js';
import { outline, scene, vocabulary } from './helper.js';

afterEach(() => void vi.restoreAllMocks().useRealTimers());

/** The languages whose templates `work` asks to have compiled. */
function compiledBy(work) {
  const actions = vi.spyOn(Lexicon.prototype, 'actions', 'get');
  work(compileGrammar(vocabulary));
  return [...new Set(actions.mock.contexts.map(({ language }) => language))];
}

test('defining a body and finding a stop compile no language', () => {
  expect(compiledBy((grammar) => expect(grammar.findStop('止まって')).toEqual({ emergency: false }))).toEqual([]);
});

test('reading a command compiles only its language', () => {
  expect(compiledBy((grammar) => grammar.read('open the locker', scene))).toEqual(['en']);
});

test('preparing for a text compiles only its language, and changes no reading', () => {
  const compiled = compiledBy((grammar) => {
    finish(grammar.prepare('sit down'));
    expect(outline(grammar.read('sit down', scene))).toBe('sit');
  });
  expect(compiled).toEqual(['en']);
});

test.each([
  [true, ['en', 'ja', 'zh']],
  [false, []],
])('later, and only while that is wanted (%s), every language is compiled unasked', (isWanted, languages) => {
  vi.useFakeTimers();
  const compiled = compiledBy((grammar) => {
    prepareLanguages(grammar, () => isWanted);
    expect(vi.getTimerCount()).toBe(1);
    vi.runAllTimers();
  });
  expect(new Set(compiled)).toEqual(new Set(languages));
});

test('a malformed template throws at once, though its language is never used', () => {
  expect(() => compileGrammar({ actions: { sit: { say: { ja: ['(座<る>'] } } } })).toThrow(/Invalid ja template/);
});

test('a bare stop is read without compiling its language', () => {
  expect(compiledBy((grammar) => expect(outline(grammar.read('Stop!', scene))).toBe('stop'))).toEqual([]);
});

test.each([cart(), go2(), cargo(), desktop()])('$name, which is not checked at a start, passes every check', (body) => {
  // With actions of its own it shares no grammar, so it is parsed afresh and its targets are inferred.
  const checked = defineBody({ ...body, actions: { ...body.actions } });
  const targetUses = (each) => Object.keys(body.actions).map(grammarOf(each).targetUse);
  expect(grammarOf(checked)).not.toBe(grammarOf(body));
  expect(targetUses(body)).toEqual(targetUses(checked));
});

test('a tested vocabulary is parsed only in the language that is read, and hears a stop in the others', () => {
  const actions = { sit: { say: { en: ['sit'], ja: ['(座<る>'] } } };
  const grammar = compileGrammar({ actions }, true);
  expect(outline(grammar.read('sit', scene))).toBe('sit');
  expect(grammar.findStop('止まって')).toEqual({ emergency: false });
  expect(() => grammar.read('座って', scene)).toThrow(/Invalid ja template/);
});
