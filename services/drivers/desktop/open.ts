import type { DesktopWindow } from '../../../guards/desktop/state.js';
import { attachToBrowser } from './chromium/attach.js';
import { type DesktopDriver, drive } from './driver.js';
import type { Screen } from './screen.js';
import { openWindows } from './windows/screen.js';
import { openX11 } from './x11/screen.js';

const FORMS =
  'x11:[?display=:0], chromium://HOST:PORT or windows:, each with window=ID_OR_TITLE for every window to connect';

function parse(text: string): { open: () => Promise<Screen>; windows: string[] } {
  const refuse = (why: string): never => {
    throw new Error(`The desktop has no driver "${text}": ${why}. Use ${FORMS}.`);
  };
  if (!URL.canParse(text)) refuse('it is not a URL');
  const { protocol, host, pathname, searchParams } = new URL(text);
  const options = protocol === 'x11:' ? ['window', 'display'] : ['window'];
  const openers: Record<string, () => Promise<Screen>> = {
    'x11:': () => openX11(searchParams.get('display') ?? undefined),
    'chromium:': () => attachToBrowser(`http://${host}`),
    'windows:': openWindows,
  };
  const open = openers[protocol] ?? refuse('there is no such scheme');
  for (const name of searchParams.keys()) if (!options.includes(name)) refuse(`it takes no option "${name}"`);
  if (pathname.length > 1 || (protocol === 'chromium:') !== (host !== '')) refuse('what follows the scheme is wrong');
  return { open, windows: searchParams.getAll('window') };
}

/** For `--driver URL`. */
export async function openDriver(url: string): Promise<DesktopDriver> {
  const { open, windows } = parse(url);
  return drive(await open(), windows);
}

/** Only reads titles and places: it adds no device, hook or overlay. */
export async function listWindows(url: string): Promise<DesktopWindow[]> {
  const screen = await parse(url).open();
  try {
    return await screen.survey(() => false);
  } finally {
    await screen.close();
  }
}

/** The URL that connects these windows as well. */
export function urlConnecting(url: string, ids: readonly string[]): string {
  return ids.reduce((built, id) => `${built}${built.includes('?') ? '&' : '?'}window=${id}`, url);
}
