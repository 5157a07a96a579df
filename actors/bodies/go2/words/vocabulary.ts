import type { Go2Action } from '../../../../guards/go2/actions.js';
import type { Words } from '../../../body/definition.js';

/** All of the Go2's words in one language. */
export interface Go2Words extends Words {
  say: Record<Go2Action, readonly string[]>;
}

/** Templates that may have the language's `<manner>` before them: "gently", "for everyone". It changes nothing. */
export const inAnyManner = (...templates: string[]): string[] => templates.map((template) => `[<manner>](${template})`);
