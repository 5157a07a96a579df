import type { Command, Heard } from '../../guards/command.js';
import type { Adviser } from '../../guards/review.js';
import type { Setting } from './setting.js';

export function adviserFor(_setting: Setting, _about: { command: Command; heard: Heard }): Adviser {
  throw new Error('this build cannot consult a model');
}
