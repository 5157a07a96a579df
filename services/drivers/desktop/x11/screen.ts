import { setTimeout as delay } from 'node:timers/promises';
import type { Input } from '../../../../actors/bodies/desktop/inputs.js';
import type { Aim, FocusRequest, Send } from '../../../../actors/bodies/desktop/surface.js';
import { StepFailedError } from '../../../../actors/body/driver.js';
import { pointerAt } from '../../../../guards/desktop/locate.js';
import { type DesktopWindow, isField, type Point } from '../../../../guards/desktop/state.js';
import type { OverlayView } from '../overlay.js';
import type { IsConnected, Screen, Watcher } from '../screen.js';
import { openAccessibilityBus } from './accessibility-bus.js';
import { Accessibility } from './accessibility.js';
import { Connection } from './connection.js';
import { Keymap } from './keymap.js';
import { listen } from './listen.js';
import { openOverlay, type X11Overlay } from './overlay.js';
import { openSeat, type Seat } from './seat.js';
import { Survey } from './survey.js';
import { belongsTo, frameOf, idOf, onScreen, takesCoreClicks, type Toplevel, unlessGone } from './toplevels.js';
import { keepingUsersFocus } from './users-focus.js';

const BUTTONS = { left: 1, right: 3 };
const WHEEL = { up: 4, down: 5, left: 6, right: 7 };
const FOCUS_LOOKS = 40;
const FOCUS_INTERVAL_MS = 25;

export async function openX11(display = process.env.DISPLAY): Promise<Screen> {
  if (!display) throw new Error('No X display is set. Set DISPLAY, or give one as x11:?display=:0');
  return new X11Screen(await Connection.open(display), display);
}

class X11Screen implements Screen {
  readonly ownWindow = process.env.WINDOWID && idOf(Number(process.env.WINDOWID));
  readonly #survey: Survey;
  readonly #undo: (() => unknown)[] = [];
  #started: { seat: Seat; quietSeat: Seat; keymap: Keymap; overlay: X11Overlay; accessibility: Accessibility } | undefined;

  constructor(
    private readonly x: Connection,
    private readonly display: string,
  ) {
    this.#survey = new Survey(x);
  }

  async start(watcher: Watcher): Promise<void> {
    const { x } = this;
    x.onEnd = (cause) => watcher.lost(cause);
    const bus = await openAccessibilityBus((await x.property(x.root, 'AT_SPI_BUS')).toString());
    this.#undo.push(() => bus.close());
    const seat = await openSeat(this.display, { core: true });
    const keymap = new Keymap(x, (keycode, keysyms) => seat.remap(keycode, keysyms));
    this.#undo.push(
      () => seat.close(),
      () => keymap.restore(),
    );
    const quietSeat = await openSeat(this.display, { core: false });
    this.#undo.push(() => quietSeat.close());
    const [overlay] = await Promise.all([openOverlay(x), keymap.read()]);
    const accessibility = new Accessibility(bus);
    this.#survey.accessibility = accessibility;
    this.#survey.isOverlay = (layer) => overlay.owns(layer);
    this.#started = { seat, quietSeat, keymap, overlay, accessibility };
    const isAgents = (deviceId: number): boolean => seat.owns(deviceId) || quietSeat.owns(deviceId);
    await listen({ x, isAgents, keymap, watcher, windowOf: (layer) => this.#windowOf(layer) });
  }

  survey(isConnected: IsConnected): Promise<DesktopWindow[]> {
    return this.#survey.read(isConnected);
  }

  async focus(aim: Aim, { atEnd, signal }: FocusRequest): Promise<void> {
    const { accessibility } = this.#parts;
    await this.#takeKeyboard(aim);
    await delay(FOCUS_INTERVAL_MS * 2, undefined, { signal });
    const { element, reference } = this.#survey.accessible(aim.window.id, aim.element?.id) ?? {};
    if (!element || !reference) return;
    if (!(await accessibility.hasFocus(reference))) {
      // Asked for the focus, a toolkit also brings its window to the front, so a field is clicked instead.
      const send = isField(element)
        ? await this.#prepareClick(aim, BUTTONS.left, 1)
        : () => keepingUsersFocus(this.x, () => accessibility.grabFocus(reference));
      signal.throwIfAborted();
      await send();
    }
    for (let looks = 0; !(await accessibility.hasFocus(reference)); looks += 1) {
      if (looks === FOCUS_LOOKS) throw new StepFailedError('focus_lost');
      await delay(FOCUS_INTERVAL_MS, undefined, { signal });
    }
    if (atEnd) await accessibility.moveCaretToEnd(reference);
  }

  async prepare(aim: Aim, input: Input): Promise<Send> {
    const { seat, keymap, accessibility } = this.#parts;
    if (input.kind === 'click' || input.kind === 'notch') {
      const [button, times] = input.kind === 'click' ? [BUTTONS[input.button], input.times] : [WHEEL[input.direction], 1];
      const click = await this.#prepareClick(aim, button, times);
      return () => click().then(() => true);
    }
    const keycodes = await keymap.keycodesFor(input);
    await this.#takeKeyboard(aim);
    const reference = this.#survey.accessible(aim.window.id, aim.element?.id)?.reference;
    if (reference && !(await accessibility.hasFocus(reference))) throw new StepFailedError('focus_lost');
    return () => seat.strike(keycodes).then(() => true);
  }

  show(view: OverlayView, windows: readonly DesktopWindow[]): void {
    this.#started?.overlay.show(view, windows);
  }

  async close(): Promise<void> {
    for (const undo of this.#undo.splice(0).reverse()) await undo();
    await this.x.close();
  }

  get #parts(): NonNullable<typeof this.#started> {
    if (!this.#started) throw new Error('The X11 screen has not been started');
    return this.#started;
  }

  #toplevel({ window }: Aim): Toplevel {
    const toplevel = this.#survey.toplevel(window.id);
    if (!toplevel) throw new StepFailedError('window_gone');
    return toplevel;
  }

  #windowOf(layer: number): string | undefined {
    const toplevel = this.#survey.toplevels.find(({ frame }) => frame === layer);
    return toplevel && idOf(toplevel.id);
  }

  async #takeKeyboard(aim: Aim): Promise<void> {
    const { seat } = this.#parts;
    const { id, frame } = this.#toplevel(aim);
    const isThere = async (): Promise<boolean> => (await unlessGone(frameOf(this.x, await seat.focused()))) === frame;
    if (await isThere()) return;
    seat.focus(id);
    if (!(await isThere())) throw new StepFailedError('focus_lost');
  }

  /** A window manager focuses the window that it hears a click in, so it is let hear only those that it must. */
  async #prepareClick(aim: Aim, button: number, times: number): Promise<() => Promise<void>> {
    const { seat, quietSeat } = this.#parts;
    const point = await this.#uncovered(aim);
    if (!(await takesCoreClicks(this.x, this.#toplevel(aim).id, point))) return () => quietSeat.click(point, button, times);
    return () => keepingUsersFocus(this.x, () => seat.click(point, button, times));
  }

  /** A click lands on whatever is on top, so the server is asked what that is. Gives the point on the screen. */
  async #uncovered(aim: Aim): Promise<Point> {
    const { x } = this;
    const toplevel = this.#toplevel(aim);
    const point = await unlessGone(onScreen(x, toplevel.id, pointerAt(aim) ?? { x: 0, y: 0 }));
    if (!point) throw new StepFailedError('window_gone');
    const { child } = await x.ask('TranslateCoordinates', x.root, x.root, point.x, point.y);
    const popup = Boolean((await unlessGone(x.ask('GetWindowAttributes', child)))?.overrideRedirect);
    if (!belongsTo(x, { id: child, popup }, toplevel)) throw new StepFailedError('target_covered');
    return point;
  }
}
