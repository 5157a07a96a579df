export type { Journal } from '../../actors/engine/options.js';
export type { Entry, Run } from './format.js';
export { readJournal } from './read.js';
export { openJournal } from './write.js';
