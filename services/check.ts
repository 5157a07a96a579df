/** One line of `reins doctor`. */
export interface Check {
  name: string;
  ok: boolean;
  /** What was seen. */
  detail: string;
  /** For a failure: what most likely lies behind it, and what to do. */
  cause?: string;
}
