import type { Connection } from './connection.js';
import { frameOf, type Toplevel, unlessGone } from './toplevels.js';

const EVENT = { focusIn: 9, focusOut: 10 };
const NONLINEAR = 3;
/** With no mask, an event goes to the window's own application, and the window manager hears nothing. */
const ONLY_ITS_OWNER = 0;

/** A toolkit shows which element has the focus only in a window that it takes to be active, so it is told that one is. */
export class Attention {
  readonly #told = new Map<number, Toplevel>();

  constructor(private readonly x: Connection) {}

  /** Said before every reading, since the user's own comings and goings undo it. */
  async give(window: Toplevel): Promise<void> {
    this.#told.set(window.id, window);
    this.#tell(window, EVENT.focusIn);
    await this.x.sync();
  }

  /** Takes it back, but from the window that the user is really in. */
  async withdraw(): Promise<void> {
    const { focus } = await this.x.ask('GetInputFocus');
    const usersFrame = await unlessGone(frameOf(this.x, focus));
    for (const window of this.#told.values()) if (window.frame !== usersFrame) this.#tell(window, EVENT.focusOut);
  }

  #tell({ id }: Toplevel, type: number): void {
    const event = Buffer.alloc(32);
    event.set([type, NONLINEAR]);
    event.writeUInt32LE(id, 4);
    this.x.tell('SendEvent', id, 0, ONLY_ITS_OWNER, event);
  }
}
