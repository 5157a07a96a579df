import type { Bounds, DesktopWindow } from '../../../../guards/desktop/state.js';
import { COLOURS, LAYOUT, type OverlayView, partsOf } from '../overlay.js';
import { type Connection, rectangleOf } from './connection.js';

/** The best first: only Unifont has all of Chinese and Japanese. */
const FONTS = ['-gnu-unifont-medium-r-normal-*-iso10646-1', '-misc-fixed-medium-r-normal-ja-18-*-iso10646-1', 'fixed'];
const SHAPE = { set: 0, bounding: 0, input: 2 };
const WHITE = 0xffffff;

export interface X11Overlay {
  show(view: OverlayView, windows: readonly DesktopWindow[]): void;
  owns(layer: number): boolean;
}

/** Windows that no manager sees, shaped like a frame, with no input region, so that every click goes through. */
export async function openOverlay(x: Connection): Promise<X11Overlay> {
  const shape = await x.extension('shape');
  const newId = (): number => x.display.client.AllocID();
  const [font, pen] = [newId(), newId()];
  const found = await Promise.all(FONTS.map((pattern) => x.ask('ListFonts', pattern, 1)));
  x.tell('OpenFont', font, found.flat()[0] ?? 'fixed');
  x.tell('CreateGC', pen, x.root, { font, foreground: WHITE });
  const panes = new Map<string, number>();

  function paneFor(id: string): number {
    const existing = panes.get(id);
    if (existing !== undefined) return existing;
    const pane = newId();
    x.tell('CreateWindow', pane, x.root, 0, 0, 1, 1, 0, 0, 0, 0, { overrideRedirect: 1, backingStore: 2 });
    shape.Rectangles(SHAPE.set, SHAPE.input, pane, 0, 0, []);
    panes.set(id, pane);
    return pane;
  }

  function draw(pane: number, view: OverlayView, bounds: Bounds): void {
    const { frame, banner, bar } = partsOf(view, bounds);
    x.tell('MoveResizeWindow', pane, ...rectangleOf(bounds));
    shape.Rectangles(SHAPE.set, SHAPE.bounding, pane, 0, 0, [...frame, banner].map(rectangleOf));
    x.tell('ChangeWindowAttributes', pane, { backgroundPixel: COLOURS[view.tone] });
    x.tell('RaiseWindow', pane);
    x.tell('MapWindow', pane);
    x.tell('ClearArea', pane, 0, 0, 0, 0, 0);
    x.tell('PolyText16', pane, pen, LAYOUT.margin, banner.y + LAYOUT.banner - LAYOUT.margin, [view.text]);
    x.tell('PolyFillRectangle', pane, pen, rectangleOf(bar));
  }

  return {
    owns: (layer) => [...panes.values()].includes(layer),
    show(view, windows) {
      for (const [id, pane] of panes) if (!windows.some((window) => window.id === id)) x.tell('UnmapWindow', pane);
      for (const { id, bounds } of windows) if (bounds) draw(paneFor(id), view, bounds);
    },
  };
}
