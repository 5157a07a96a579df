import { FUNCTION_KEYS } from '../../../../guards/desktop/keys.js';

const each = (names: Iterable<string>, key = (name: string): string => name): string =>
  Array.from(names, (name) => `${name}{key=${key(name)}}`).join('|');

/**
 * What is printed on the keys, which people say in every language. Each language adds its own names in
 * `<ownModifier>`, `<ownKey>` and `<plus>`. Modifiers are cues, which the planner joins to the key.
 */
export const keyParts = {
  modifier: `(ctrl|control|ctl){#Control}|(alt|option){#Alt}|shift{#Shift}|(cmd|command|meta|win|windows|super|⌘){#Meta}|
    <ownModifier>`,
  namedKey: `(enter|return){key=Enter}|tab{key=Tab}|(escape|esc){key=Escape}|(space|spacebar|space bar){key=Space}|
    (backspace|back space){key=Backspace}|(delete|del){key=Delete}|insert{key=Insert}|home{key=Home}|end{key=End}|
    (page up|pageup|pgup){key=PageUp}|(page down|pagedown|pgdn){key=PageDown}|
    (arrowup|↑){key=ArrowUp}|(arrowdown|↓){key=ArrowDown}|(arrowleft|←){key=ArrowLeft}|(arrowright|→){key=ArrowRight}|
    ${each(FUNCTION_KEYS)}|<ownKey>`,
  characterKey: `${each('abcdefghijklmnopqrstuvwxyz')}|${each('0123456789', (digit) => `Digit${digit}`)}`,
  held: '<modifier> [+|-|<plus>]',
  chord: '<held> [<held> [<held>]] (<namedKey>|<characterKey>)',
};
