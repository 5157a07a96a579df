import { describe, expect, test } from 'vitest';
import { classify } from '../../guards/desktop/classify.js';
import { questions } from '../../guards/desktop/questions.js';
import { carriesSecret, desktopRules } from '../../guards/desktop/rules.js';
import { ask, block, warn } from '../../guards/rule.js';
import { rulesFind, step, type Row } from './findings.js';

const bounds = { x: 0, y: 0, width: 50, height: 50 };
const link = { id: 'it', role: 'link', name: 'Inbox', bounds };
const field = { ...link, role: 'textbox', name: 'Subject' };
const button = { ...link, role: 'button', name: 'Frob' };
const [terminal, password] = ['terminal', 'password'].map((role) => ({ ...field, role }));

const windowWith = (element?: object, more = {}): any => ({
  id: 'mail',
  title: 'Mail',
  connected: true,
  focused: 'it',
  bounds: { x: 500, y: 500, width: 100, height: 100 },
  elements: element ? [element] : [],
  ...more,
});
const at = (one: object, element?: object, more = {}) => ({
  plan: [one],
  state: { windows: [windowWith(element, more)] },
});
const usual = { state: {} };

const click = (params = {}, target: string | undefined = 'it') => step('click', params, target);
const clickAt = (x: number, y: number) => step('click', { x, y });
const type = (text: string, target?: string) => step('type', { text }, target);
const press = (key: string) => step('press_key', { key });
const scroll = (target?: string) => step('scroll', { direction: 'down' }, target);
const amountsTo = (operation: string, name: string, severity: string) => ({
  code: `operation_${operation}`,
  values: { name },
  severity,
  blocks: severity === 'critical',
});

describe('what a step amounts to', () => {
  const operationOf = (one: any, element?: any, more = {}) =>
    classify(one, { window: windowWith(element, more), element });

  test.each(
    Object.entries({
      admin_operation: 'Control+Alt+Backspace Control+Alt+F1 Control+Alt+F12 Control+Shift+Escape',
      run_command: 'Control+Alt+t Alt+F2 Meta+r F12 Control+Shift+i Control+Shift+j',
      send_email: 'Control+Enter Meta+Shift+Enter Alt+s',
      delete: 'Control+d Meta+Shift+Delete Delete Meta+Backspace',
      close: 'Alt+F4 Control+w Meta+Shift+q',
      save: 'Control+s Meta+Shift+s',
      edit: 'Control+v Meta+Shift+z Shift+Insert',
      copy: 'Control+c Meta+Insert',
      select: 'Control+a',
      navigate: 'Tab Shift+Tab Control+Tab Escape F5 Control+f ArrowDown Enter Space',
      unknown:
        'a Backspace Control+k Shift+F12 Shift+F5 Alt+Escape Alt+Tab Control+Alt+s Alt+Meta+r Alt+Meta+w Alt+Meta+s Alt+Meta+d Alt+Meta+v Alt+Meta+c Alt+Meta+a Alt+Meta+f Control+Shift+Insert',
    }),
  )('on a link, %s is %s', (operation, keys) => {
    for (const key of keys.split(' ')) expect([key, operationOf(press(key), link)]).toEqual([key, operation]);
  });

  test.each([
    ...['a', 'Space', 'Backspace', 'Delete', 'Enter'].map((key) => [press(key), field, 'edit']),
    [press('Control+k'), field, 'unknown'],
    [press('Control+j'), field, 'unknown'],
    [press('Control+d'), field, 'delete'],
    [press('Control+Alt+Delete'), field, 'admin_operation'],
    [press('Enter'), { ...field, submits: 'Delete' }, 'delete'],
    [press('Space'), { ...field, submits: 'Delete' }, 'edit'],
    [press('Enter'), undefined, 'unknown'],
    [press('a'), undefined, 'unknown'],
    ...['Enter', 'Control+j', 'Control+Shift+v', 'Meta+v', 'Shift+Insert'].map((key) => [
      press(key),
      terminal,
      'run_command',
    ]),
    ...['Control+v', 'Control+Shift+Insert', 'Control+Alt+m'].map((key) => [press(key), terminal, 'run_command']),
    [press('a'), terminal, 'edit'],
    ...['Control+k', 'Alt+v'].map((key) => [press(key), terminal, 'unknown']),
    [press('a'), password, 'input_password'],
    [press('Tab'), password, 'navigate'],
    [type('ls'), { ...terminal, name: 'Password' }, 'edit'],
    [type('ls\n'), terminal, 'run_command'],
    [type('x'), { ...field, name: 'Password' }, 'input_password'],
    [type('x'), { ...link, name: 'Password' }, 'edit'],
    [click({ button: 'right' }), terminal, 'run_command'],
    [click(), terminal, 'select'],
    [click({ button: 'right' }), field, 'select'],
    [press('Enter'), { ...field, maySubmit: [] }, 'unseen_button'],
    [press('Frob'), field, 'unknown'],
    [click(), field, 'select'],
    [click(), link, 'navigate'],
    [click(), button, 'unknown'],
    [click(), { ...link, name: 'OK' }, 'unknown'],
    [click(), { ...link, name: 'Delete' }, 'delete'],
    [click(), undefined, 'unknown'],
    [click({ intent: 'hover' }), link, 'navigate'],
    [click({ intent: 'send_email' }), link, 'send_email'],
    [click({ intent: 'delete the draft' }), link, 'delete'],
    [click({ intent: 'frob' }), link, 'unknown'],
    [scroll(), link, 'scroll'],
    [step('drag'), link, 'unknown'],
  ])('%j on %j is %s', (one, element, operation) => expect(operationOf(one, element)).toBe(operation));

  test.each([
    [press('Space'), undefined, 'delete'],
    [press('a'), undefined, 'unknown'],
    [type('a b'), undefined, 'delete'],
    [type('ab'), undefined, 'edit'],
    [type('a b'), { ...field, submits: 'Delete' }, 'edit'],
  ])('where a Delete button may have the focus, %j on %j is %s', (one, element, operation) =>
    expect(operationOf(one, element, { maySubmit: ['Delete'] })).toBe(operation),
  );

  test('an OK means what its window asks', () => {
    expect(operationOf(click(), { ...button, name: 'OK' }, { title: 'Delete this file?' })).toBe('delete');
  });
});

rulesFind(desktopRules.syntax, usual, [
  ['a known key is pressed', at(press('Enter'))],
  ['an unknown key is not', at(press('Frob')), block('unknown_key')],
  ['lines may be typed', at(type('a\r\nb\nc'))],
  ['a tab may not', at(type('a\tb')), block('control_character')],
  ['a click takes a target', at(click())],
  ['a click takes a point', at(clickAt(1, 1))],
  ['a click needs one of them', at(step('click')), block('click_where')],
  ...['x', 'y'].map((half): Row => [`${half} alone is no point`, at(click({ [half]: 1 })), block('click_where')]),
  ['a double click may count two', at(click({ double: true, count: 2 }))],
  ['a plain click may count three', at(click({ count: 3 }))],
  ['a double click may not', at(click({ double: true, count: 3 })), block('click_count')],
  ['a scroll takes a point', at(step('scroll', { x: 1, y: 1 }))],
  ['a scroll needs none', at(scroll())],
  ...['x', 'y'].map((half): Row => [
    `nor is ${half} one to scroll at`,
    at(step('scroll', { [half]: 1 })),
    block('scroll_where'),
  ]),
]);

const COVERED = {
  covers: [
    { ...bounds, x: 900 },
    { ...bounds, width: 100, height: 100 },
  ],
};
const TWO = {
  windows: [
    windowWith(),
    windowWith(undefined, { id: 'chat' }),
    windowWith(undefined, { id: 'bank', connected: false }),
  ],
};

rulesFind(desktopRules.state, usual, [
  ['a link is just clicked', at(click(), link)],
  ['an action that has nothing to do with windows needs none', { plan: [step('beep')], state: { windows: [] } }],
  ['an element that has gone is not clicked', at(click()), block('element_gone')],
  [
    'a window that is not connected is left alone',
    at(click(), link, { connected: false }),
    block('window_not_connected'),
  ],
  [
    'so is the console',
    at(click(), link, { title: 'Reins console' }),
    block('own_console', {}, { severity: 'critical' }),
  ],
  ['a point may be on its target', at(click({ x: 5, y: 5 }), link)],
  ['a point needs no target', at(clickAt(5, 5), link)],
  [
    'a point may not have left its target',
    at(click({ x: 60, y: 5 }), link),
    amountsTo('unknown', 'Mail', 'medium'),
    block('target_changed'),
  ],
  [
    'a point is not outside its window',
    at(clickAt(100, 5), link),
    amountsTo('unknown', 'Mail', 'medium'),
    block('outside_window'),
  ],
  ['an unreadable window is left alone', at(scroll(), link, { unreadable: true }), block('unreadable')],
  ['so is a frame', at(scroll('it'), { ...link, role: 'frame' }), block('unreadable')],
  ['a covered element is not clicked', at(click(), { ...link, covered: true }), block('target_covered')],
  ['a covered window is not scrolled', at(scroll(), link, COVERED), block('target_covered')],
  ['keys reach a covered focus', at(press('Tab'), link, COVERED)],
  ['they do not reach a covered target', at({ ...press('Tab'), target: 'it' }, link, COVERED), block('target_covered')],
  ['a disabled element is not clicked', at(click(), { ...link, disabled: true }), block('target_disabled')],
  ['it can be scrolled', at(scroll('it'), { ...link, disabled: true })],
  ['text does not go into a link', at(type('a'), link), amountsTo('edit', 'Inbox', 'medium'), block('not_a_field')],
  ['a password is never typed', at(type('a'), password), amountsTo('input_password', 'Subject', 'critical')],
  ['physical input is confirmed when asked for', at(click({ physical: true }), link), warn('physical_input', 'high')],
  ['and when the window takes no other', at(click(), link, { physical: 'all' }), warn('physical_input', 'high')],
  [
    'and for a shortcut, where those need it',
    at(press('Control+a'), link, { physical: 'shortcuts' }),
    warn('physical_input', 'high'),
  ],
  ['a plain key there needs none', at(press('Tab'), link, { physical: 'shortcuts' })],
  ['a click there needs none', at(click(), link, { physical: 'shortcuts' })],
  ['a shortcut elsewhere needs none', at(press('Control+a'), link)],
  [
    'with two windows, each connected one is offered',
    { plan: [scroll(), step('beep')], state: TWO },
    ask(
      'which_window',
      {},
      ['mail', 'chat'].map((window) => [step('scroll', { direction: 'down', window }), step('beep')]),
    ),
  ],
]);

describe('questions', () => {
  const said = (cues: string, situation: object) => ({ ...situation, cues: cues.split(' ') }) as Row[1];
  const literally = (text: string, target?: string) => ask('literal_text', { text }, [[type(text, target)]]);
  const MEANT = (name: string) => ask('click_meant', { name }, [[click()]]);
  const box = (checked: boolean) => ({ ...link, role: 'checkbox', checked });
  const DOUBTFUL = ['a"b', 'hi THEN send', '你好然后发送', 'あ、それから'];
  const deleteButton = { ...button, id: 'bin', name: 'Delete thread' };
  const FULL = { ...field, value: 'Hi' };
  rulesFind(questions, usual, [
    ...DOUBTFUL.map((text): Row => [
      `unquoted ${text} is asked about`,
      said('bare', at(type(text, 'it'), field)),
      literally(text, 'it'),
    ]),
    ...['hi in there', 'key is broken', 'faster', '错了', 'こちらへ', 'hi SUBJECT'].flatMap((text): Row[] => [
      [
        `${text} may hold its own place`,
        said('bare', at(type(text), field, { elements: [field, { ...link, id: 'other' }] })),
        literally(text),
      ],
      [`${text} is dictated once a field is named`, said('bare', at(type(text, 'it'), field))],
    ]),
    [
      'text that the reader found vague is asked about',
      said('bare vague', at(type('my address', 'it'), field)),
      literally('my address', 'it'),
    ],
    ['plain words are dictated', said('bare', at(type('inbox inside pinto'), link))],
    ['so is an object, once a field is named', said('bare object', at(type('会議', 'it'), field))],
    ['with no field, an object is a mere noun', said('bare object', at(type('会議'), field)), literally('会議')],
    ['a field with no name is named by nothing', said('bare', at(type('hello'), { ...field, name: '' }))],
    [
      'a phrase as an object is a description',
      said('bare object', at(type('会議の件', 'it'), field)),
      literally('会議の件', 'it'),
    ],
    ['elsewhere it is dictated', said('bare', at(type('会議の件', 'it'), field))],
    ['quoted text is not asked about', at(type('my address'), field)],
    ['nor is what a pause left', { ...said('bare vague whole', at(type('my address'), FULL)), phase: 'recheck' }],
    [
      'nor is text that will be refused for its window',
      said('bare vague', at(type('my address'), field, { connected: false })),
    ],
    ['or for its field', said('bare vague', at(type('my address'), password))],
    ['or for having no place', said('bare vague whole visit', at(type('my address', 'gone'), field))],
    [
      'a secret by its name is refused',
      said('bare vague', at(type('password'), field)),
      block('operation_input_password', {}, { severity: 'critical' }),
    ],
    [
      'a field that holds text is not set unasked',
      said('whole', at(type('x'), FULL)),
      ask('field_not_empty', {}, [[type('x')]]),
    ],
    ['it can be added to', at(type('x'), FULL)],
    ['an unknown focus can be set', said('whole', at(type('x')))],
    [
      '"press Delete" may mean a button',
      said(
        'bare',
        at(press('Delete'), undefined, {
          elements: [link, deleteButton, { ...button, id: 'no', name: 'Do not delete' }],
        }),
      ),
      ask('key_or_button', {}, [[press('Delete')], [click({}, 'bin')]]),
    ],
    ['not in a field', said('bare', at(press('Delete'), undefined, { elements: [field, deleteButton] }))],
    ['not when that button is its target', said('bare', at({ ...press('Delete'), target: 'bin' }, deleteButton))],
    ['not when the key is named as one', at(press('Delete'), deleteButton)],
    ['not on a recheck', { ...said('bare', at(press('Delete'), deleteButton)), phase: 'recheck' }],
    ['not for another key', said('bare', at(press('Tab'), deleteButton))],
    ['not with no window', said('bare', { plan: [press('Delete')], state: { windows: [] } })],
    ...[link, field].map((element): Row => [
      `to go to a ${element.role} is to click it`,
      said('visit', at(click(), element)),
    ]),
    ['to go to a button need not be', said('visit', at(click(), button)), MEANT('Frob')],
    ['nor need going to a check box', said('visit', at(click(), box(false))), MEANT('Inbox')],
    ['nothing is asked of a window that is not connected', said('visit', at(click(), button, { connected: false }))],
    ['a link is not unticked', said('untick', at(click(), link)), MEANT('Inbox')],
    ['a button is not ticked', said('tick', at(click(), button)), MEANT('Frob')],
    ['an empty box is ticked', said('tick', at(click(), box(false)))],
    ['a ticked one is not', said('tick', at(click(), box(true))), block('already_so')],
    ['an empty one is not unticked', said('untick', at(click(), box(false))), block('already_so')],
  ]);
});

test.each([
  ['text for a secret field', type('x'), [windowWith(password)], true],
  ['a character for one', press('a'), [windowWith(password)], true],
  ['a key that cannot be read', press('hunter2'), [windowWith(password)], true],
  ['a key that types nothing', press('Tab'), [windowWith(password)], false],
  ['text for a plain field', type('x'), [windowWith(field), windowWith(password, { connected: false })], false],
  ['text that is declared a password', step('type', { intent: 'input_password' }), [windowWith(field)], true],
  [
    'text that is declared otherwise',
    step('type', { intent: 'save', window: 7 }),
    [windowWith(field), windowWith(password, { connected: false })],
    false,
  ],
  [
    'text for a named window',
    step('type', { window: 'b' }),
    [windowWith(password), windowWith(field, { id: 'b' })],
    false,
  ],
  ['text for an unknown focus', type('x'), [windowWith(), windowWith(password, { connected: false })], false],
  [
    'text with no clear window, where one has a secret field',
    type('x'),
    [windowWith(field), windowWith(password, { elements: [{ ...link, id: 'other' }, password] })],
    true,
  ],
  ['text with no clear window, where none has', type('x'), [windowWith(field), windowWith(field)], false],
  [
    'text for a secret field, in the wrong window',
    step('type', { window: 'b' }, 'it'),
    [windowWith(password), windowWith(undefined, { id: 'b', connected: false })],
    true,
  ],
])('whether there is a secret in %s', (_, one, windows, isSecret) => {
  expect(carriesSecret(one, { windows })).toBe(isSecret);
});
