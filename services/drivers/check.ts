/** One line of `reins doctor`. */
export interface Check {
  name: string;
  ok: boolean;
  /** What was seen. */
  detail: string;
  /** For a failure: what most likely lies behind it, and what to do. */
  cause?: string;
}

export const passed = (name: string, detail: string): Check => ({ name, ok: true, detail });
export const failed = (name: string, detail: string, cause: string): Check => ({ name, ok: false, detail, cause });
