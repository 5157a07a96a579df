import type { EngineView } from './subject.js';

/** One open page, as an extension sees it. */
export interface ConnectedPage {
  /** The engine that the page shows now. */
  readonly engine: EngineView;
  /** Sends JSON to the `receive` of the page's module that has the extension's name. */
  send(data: unknown): void;
}

/** What one page sends comes here, in order. If a method throws or rejects, the page shows the error. */
export interface PageListener {
  /** What the page's module sent with `link.send`. It has not been validated. `seen` is the page's last `stamp`. */
  message?(data: unknown, seen: number): unknown;
  /** A binary frame, sent with `link.sendBinary`. Every extension that has this method gets it. */
  binary?(frame: Buffer): unknown;
  /** The page has gone. */
  close?(): void;
}

/** The server's half of a feature. The page's half is a `PageModule` of the same name. */
export interface ConsoleExtension {
  name: string;
  connect(page: ConnectedPage): PageListener;
  /** The console has been closed. */
  close?(): void;
}
