import type { Language } from '../../../guards/language.js';
import { button, byId, redraw } from './dom.js';
import type { Page } from './model.js';

const LANGUAGE_NAMES: [Language, string][] = [
  ['en', 'English'],
  ['zh', '中文'],
  ['ja', '日本語'],
];
/** The key code of every key that an input method has taken. Safari gives no other sign of the Enter that ends it. */
const TAKEN_BY_INPUT_METHOD = 229;

const box = byId<HTMLInputElement>('command');
const form = byId<HTMLFormElement>('say');
const languages = byId('languages');

export function listenForCommands(send: Page['send']): void {
  let last = '';
  box.addEventListener('keydown', (event) => {
    if (event.isComposing || event.keyCode === TAKEN_BY_INPUT_METHOD) {
      if (event.key === 'Enter') event.preventDefault();
    } else if (event.key === 'ArrowUp' && box.value === '') box.value = last;
  });
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    if (box.value.trim() === '') return;
    send({ type: 'submit', text: (last = box.value) });
    box.value = '';
  });
}

export const sayButton = (text: string, lang: Language, { send }: Page): HTMLElement =>
  button({ class: 'chip', lang }, () => send({ type: 'submit', text }), text);

export function drawCommandBox(page: Page): void {
  const { model, language, canAct, change } = page;
  const examples = model.setup.body.examples[language];
  form.hidden = byId('examples').hidden = model.setup.watchOnly;
  form.querySelector('button')!.disabled = byId('examples').inert = !canAct;
  redraw(byId('examples'), examples, () => examples.map((text) => sayButton(text, language, page)));
  redraw(languages, 'once', () =>
    LANGUAGE_NAMES.map(([lang, name]) => button({ lang }, () => change({ language: lang }), name)),
  );
  for (const choice of languages.querySelectorAll('button')) choice.ariaPressed = String(choice.lang === language);
}
