import type { Go2Action } from '../../../../guards/go2/actions.js';
import type { Phrases } from '../../../body/definition.js';
import { en } from './en.js';
import { ja } from './ja.js';
import { zh } from './zh.js';

export const words = { zh, ja, en };

export const phrasesFor = (action: Go2Action): Phrases => ({
  zh: zh.say[action],
  ja: ja.say[action],
  en: en.say[action],
});
