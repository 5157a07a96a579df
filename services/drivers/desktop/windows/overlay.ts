import type { Bounds, DesktopWindow } from '../../../../guards/desktop/state.js';
import { COLOURS, LAYOUT, type OverlayView, partsOf } from '../overlay.js';
import { integers, type Win32 } from './win32.js';

/** Topmost, click-through, off the taskbar, layered, and never active. */
const EXTENDED_STYLE = 0x8 | 0x20 | 0x80 | 0x80000 | 0x8000000;
const POPUP = 0x80000000;
const SHOW_WITHOUT_ACTIVATING = 4;
const ONE_CENTRED_LINE = 0x4 | 0x20 | 0x800;
const [BY_COLOUR_KEY, TRANSPARENT_TEXT, GUI_FONT, REMOVE] = [1, 1, 17, 1];
const [SEE_THROUGH, WHITE] = [0xff00ff, 0xffffff];
const PUMP_MS = 100;

const rectangle = ({ x, y, width, height }: Bounds): Buffer => integers(x, y, x + width, y + height);
const blueFirst = (rgb: number): number => ((rgb & 0xff) << 16) | (rgb & 0xff00) | (rgb >> 16);

export class WindowsOverlay {
  readonly #panes = new Map<string, number>();
  #pump: NodeJS.Timeout | undefined;

  constructor(private readonly win32: Win32) {}

  show(view: OverlayView, windows: readonly DesktopWindow[]): void {
    this.#keepOnly(windows);
    for (const { id, bounds } of windows) {
      if (!bounds) continue;
      const pane =
        this.#panes.get(id) ?? this.win32.CreateWindowExW(EXTENDED_STYLE, 'STATIC', '', POPUP, 0, 0, 1, 1, 0, 0, 0, 0);
      this.#panes.set(id, pane);
      this.#paint(pane, view, bounds);
      this.win32.ShowWindow(pane, SHOW_WITHOUT_ACTIVATING);
      this.#pump ??= setInterval(() => this.#takeMessages(), PUMP_MS);
    }
  }

  close(): void {
    this.#keepOnly([]);
  }

  #keepOnly(windows: readonly DesktopWindow[]): void {
    for (const [id, pane] of this.#panes) {
      if (windows.some((window) => window.id === id)) continue;
      this.win32.DestroyWindow(pane);
      this.#panes.delete(id);
    }
    if (this.#panes.size > 0) return;
    clearInterval(this.#pump);
    this.#pump = undefined;
  }

  /** A window that takes no messages counts as hung, and holds up every broadcast. */
  #takeMessages(): void {
    const message = Buffer.alloc(48);
    for (const pane of this.#panes.values())
      while (this.win32.PeekMessageW(message, pane, 0, 0, REMOVE)) this.win32.DispatchMessageW(message);
  }

  #paint(pane: number, view: OverlayView, bounds: Bounds): void {
    const { win32 } = this;
    const { x, y, width, height } = bounds;
    const { frame, banner, bar } = partsOf(view, bounds);
    const screen = win32.GetDC(0);
    const [canvas, bitmap] = [win32.CreateCompatibleDC(screen), win32.CreateCompatibleBitmap(screen, width, height)];
    const fill = (colour: number, ...parts: Bounds[]): void => {
      const brush = win32.CreateSolidBrush(blueFirst(colour));
      for (const part of parts) win32.FillRect(canvas, rectangle(part), brush);
      win32.DeleteObject(brush);
    };
    win32.SelectObject(canvas, bitmap);
    win32.SelectObject(canvas, win32.GetStockObject(GUI_FONT));
    fill(SEE_THROUGH, { x: 0, y: 0, width, height });
    fill(COLOURS[view.tone], ...frame, banner);
    fill(WHITE, bar);
    win32.SetBkMode(canvas, TRANSPARENT_TEXT);
    win32.SetTextColor(canvas, WHITE);
    win32.DrawTextW(canvas, view.text, -1, rectangle({ ...banner, x: LAYOUT.margin }), ONE_CENTRED_LINE);
    win32.UpdateLayeredWindow(
      pane,
      screen,
      integers(x, y),
      integers(width, height),
      canvas,
      integers(0, 0),
      SEE_THROUGH,
      null,
      BY_COLOUR_KEY,
    );
    win32.DeleteDC(canvas);
    win32.DeleteObject(bitmap);
    win32.ReleaseDC(0, screen);
  }
}
