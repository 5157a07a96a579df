/** How much of the past the server keeps, and a page with it. `moments` is for each command. */
export const KEPT = { entries: 100, moments: 2_000, trail: 4_000 };

export const BEAT_MS = 500;
/** After so many beats without a word, either end takes the other for lost. */
export const MISSED_BEATS = 6;
export const LOST_AFTER_MS = BEAT_MS * MISSED_BEATS;

/** Whether a page that had last heard from the server at `seen` may have told its operator that the engine is lost. */
export const isLate = (seen: number): boolean => performance.now() - seen > LOST_AFTER_MS;
