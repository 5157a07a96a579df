import * as z from 'zod';
import { rules } from '../../../guards/desktop/rules.js';
import { type DesktopState, desktopStateSchema } from '../../../guards/desktop/state.js';
import type { DesktopStep } from '../../../guards/desktop/steps.js';
import { parseOrThrow } from '../../../guards/explain.js';
import { defineBody } from '../../body/define.js';
import type { DriverSource } from '../../body/driver.js';
import { actions, type DesktopActions } from './actions.js';
import { messages } from './messages.js';
import { plan } from './planner.js';
import { SAMPLE_DESKTOP } from './sample.js';
import { parseChanges, simulatedDesktop } from './simulator.js';
import { narrow, targets } from './targets.js';
import { words } from './words/index.js';

export type { DesktopElement, DesktopState, DesktopWindow } from '../../../guards/desktop/state.js';
export type { DesktopStep };

export interface DesktopOptions {
  /** By default, the simulator. */
  driver?: DriverSource<DesktopState, DesktopStep>;
  /** Laid over the simulator's sample desktop, key by key. */
  state?: Partial<z.input<typeof desktopStateSchema>>;
}

const optionsSchema = z
  .strictObject({ driver: z.custom((driver) => driver instanceof Object).optional(), state: z.unknown().optional() })
  .refine(({ driver, state }) => !driver || state === undefined, {
    path: ['state'],
    message: 'is only for the simulator',
  });

/** An agent that works in the windows that the user has connected, beside the user, who stays in charge. */
export function desktop(options: DesktopOptions = {}) {
  parseOrThrow(optionsSchema, options, 'desktop options');
  const start = { ...SAMPLE_DESKTOP, ...parseChanges(options.state ?? {}) };
  return defineBody<DesktopState, DesktopActions, undefined>({
    name: 'desktop',
    description: 'Clicks, types, presses keys and scrolls in the windows that the user has connected.',
    actions,
    words,
    messages,
    rules,
    plan,
    targets,
    narrow,
    state: desktopStateSchema,
    driver: options.driver ?? (({ clock }) => simulatedDesktop(start, clock)),
  });
}
