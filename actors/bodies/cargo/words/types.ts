import type { CargoActions } from '../../../../guards/cargo/steps.js';
import type { Words } from '../../../body/definition.js';

/** All that Jack understands of one language. */
export interface Phrasebook {
  say: Record<keyof CargoActions, readonly string[]>;
  words: Words;
}
