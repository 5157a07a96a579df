import * as z from 'zod';
import { parseOrThrow } from '../../guards/explain.js';
import { type DesktopDriver, drive } from './desktop/driver.js';
import { openWindows } from './desktop/windows/screen.js';

export type { DesktopDriver };

const optionsSchema = z.strictObject({
  /** The windows to connect, each by id or title. */
  windows: z.array(z.string()).default([]),
});
export type DesktopWindowsOptions = z.input<typeof optionsSchema>;

/** Works in Microsoft Windows by posting messages to a window's controls. Needs the package koffi. */
export async function desktopWindows(options: DesktopWindowsOptions = {}): Promise<DesktopDriver> {
  const { windows } = parseOrThrow(optionsSchema, options, 'Windows driver options');
  return drive(await openWindows(), windows);
}
