import * as z from 'zod';
import { desktopRules } from '../../../guards/desktop/rules.js';
import { type DesktopState, desktopStateSchema } from '../../../guards/desktop/state.js';
import type { DesktopStep } from '../../../guards/desktop/steps.js';
import { defineBuiltInBody } from '../../body/define.js';
import type { DriverSource } from '../../body/driver.js';
import { readSettings, type BodyOptions } from '../shared/options.js';
import { actions, type DesktopActions } from './actions.js';
import { conditions } from './conditions.js';
import { answers, queries } from './conversation.js';
import { messages } from './messages.js';
import { planDesktop } from './planner.js';
import { SAMPLE_DESKTOP } from './sample.js';
import { readDesktopChanges, simulatedDesktop } from './simulator.js';
import { narrow, targets } from './targets.js';
import { words } from './words/index.js';

export type { DesktopElement, DesktopState, DesktopWindow } from '../../../guards/desktop/state.js';
export type { DesktopStep };

export type DesktopOptions = BodyOptions<
  DriverSource<DesktopState, DesktopStep>,
  Partial<z.input<typeof desktopStateSchema>>
>;

const NO_SETTINGS = z.strictObject({});

/** An agent that works in the windows that the user has connected, beside the user, who stays in charge. */
export function desktop(options: DesktopOptions = {}) {
  readSettings(NO_SETTINGS, options, 'desktop');
  const start = { ...SAMPLE_DESKTOP, ...readDesktopChanges(options.state ?? {}) };
  return defineBuiltInBody<DesktopState, DesktopActions, undefined>({
    name: 'desktop',
    description: 'Clicks, types, presses keys and scrolls in the windows that the user has connected.',
    actions,
    conditions,
    words,
    queries,
    messages: { ...messages, ...answers },
    rules: desktopRules,
    plan: planDesktop,
    targets,
    narrow,
    state: desktopStateSchema,
    driver: options.driver ?? (({ clock }) => simulatedDesktop(start, clock)),
  });
}
