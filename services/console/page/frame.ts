// What is around the modules: the page's language, and which pane is in view.
import type { Language } from '../../../guards/language.js';
import { byId, drawSwitch, html, translate } from './dom.js';
import { defineTexts, language, LANGUAGE_NAMES, setLanguage } from './texts.js';

const t = defineTexts({
  title: { en: 'Reins console', zh: 'Reins 控制台', ja: 'Reins コンソール' },
  language: { en: 'Language', zh: '语言', ja: '言語' },
  controls: { en: 'Controls', zh: '控制', ja: '操作' },
  conversation: { en: 'Conversation', zh: '对话', ja: '会話' },
  views: { en: 'View', zh: '视图', ja: '表示' },
  body: { en: 'Live', zh: '现场', ja: '現場' },
  checks: { en: 'Checks', zh: '检查', ja: '検査' },
  charts: { en: 'Charts', zh: '状态图', ja: '状態図' },
});

const PANES = ['body', 'checks', 'charts'] as const;
type Pane = (typeof PANES)[number];

const LANGUAGES = Object.keys(LANGUAGE_NAMES) as Language[];
const STORED_AS = 'reins.language';
/** From this width on, the checks are beside the body, and need no tab. The styles have the same number. */
const wide = matchMedia('(min-width: 1100px)');

let pane: Pane = 'body';

export const shownPane = (): Pane => (pane === 'checks' && wide.matches ? 'body' : pane);
export const showPane = (chosen: Pane): void => void (pane = chosen);

/** A browser may forbid storage, and the page must work all the same. */
function stored<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export function chooseFirstLanguage(): void {
  const wishes = [stored((storage) => storage.getItem(STORED_AS)), ...navigator.languages];
  const known = wishes.flatMap((wish) => LANGUAGES.filter((code) => code === wish?.split('-')[0]));
  setLanguage(known[0] ?? 'en');
}

export function drawFrame(drawAgain: () => void): void {
  document.documentElement.lang = language();
  document.title = t.title;
  document.body.dataset.pane = shownPane();
  translate(document.body, t);
  const names = LANGUAGES.map((lang) => {
    const [name, short] = LANGUAGE_NAMES[lang];
    return [lang, html('span', { lang, 'data-short': short }, html('span', {}, name))] as const;
  });
  drawSwitch(byId('languages'), names, language(), (chosen) => {
    setLanguage(chosen);
    stored((storage) => storage.setItem(STORED_AS, chosen));
    drawAgain();
  });
  drawSwitch(
    byId('panes'),
    PANES.map((name) => [name, t[name]]),
    shownPane(),
    (chosen) => {
      showPane(chosen);
      drawAgain();
    },
  );
}
