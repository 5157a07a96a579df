import type { Phrases } from '../../../body/definition.js';
import { en } from './en.js';
import { ja } from './ja.js';
import { zh } from './zh.js';

const inEveryLanguage = (...templates: string[]): Phrases => ({ en: templates, zh: templates, ja: templates });

/** Each part is defined in all three languages. A spoken "…then stop" is the reader's, and adds no step. */
export const say = {
  move_forward: inEveryLanguage('<moveForward>', '<forwardUntil>{distance_cm~1000}'),
  move_backward: inEveryLanguage('<moveBackward>', '<backwardUntil>{distance_cm~1000}'),
  strafe_left: inEveryLanguage('<moveLeft>', '<leftUntil>{distance_cm~1000}'),
  strafe_right: inEveryLanguage('<moveRight>', '<rightUntil>{distance_cm~1000}'),
  turn_left: inEveryLanguage('<turnLeft>'),
  turn_right: inEveryLanguage('<turnRight>'),
  move_for: inEveryLanguage(
    '<moveForward>{direction=forward}',
    '<moveBackward>{direction=backward}',
    '<moveLeft>{direction=left}',
    '<moveRight>{direction=right}',
  ),
  go_to: inEveryLanguage('<goTo>'),
  face: inEveryLanguage('<face>'),
  wait: inEveryLanguage('<pause>'),
  sense: inEveryLanguage('<sense>'),
  stop: inEveryLanguage('<rest>{#rest}'),
};

export const words = { en, zh, ja };
