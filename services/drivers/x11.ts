import * as z from 'zod';
import { parseOrThrow } from '../../guards/explain.js';
import { type DesktopDriver, drive } from './desktop/driver.js';
import { openX11 } from './desktop/x11/screen.js';

export type { DesktopDriver };

const optionsSchema = z.strictObject({
  /** `DISPLAY` by default. */
  display: z.string().optional(),
  /** The windows to connect, each by id or title. */
  windows: z.array(z.string()).default([]),
});
export type DesktopX11Options = z.input<typeof optionsSchema>;

/** Works in X11 windows with a pointer and a keyboard of its own. Needs the packages x11 and dbus-next. */
export async function desktopX11(options: DesktopX11Options = {}): Promise<DesktopDriver> {
  const { display, windows } = parseOrThrow(optionsSchema, options, 'X11 driver options');
  return drive(await openX11(display), windows);
}
