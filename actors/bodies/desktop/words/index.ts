import type { DesktopStep } from '../../../../guards/desktop/steps.js';
import type { Phrases } from '../../../body/definition.js';
import * as en from './en.js';
import * as ja from './ja.js';
import * as zh from './zh.js';

export const phrasesFor = (action: DesktopStep['action']): Phrases => ({
  en: en.say[action],
  zh: zh.say[action],
  ja: ja.say[action],
});

export const words = { en: en.words, zh: zh.words, ja: ja.words };
