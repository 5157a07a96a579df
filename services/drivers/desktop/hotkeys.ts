export interface KeyPress {
  /** As in the DOM. A screen need only name P and Escape. */
  key: string;
  control: boolean;
  shift: boolean;
}

const ESCAPES = 3;
const ESCAPE_GAP_MS = 1_000;

/** Makes a function that is given each of the user's keys, and names the emergency hotkey that it completes. */
export function hotkeyDetector(now: () => number): (press: KeyPress) => string | undefined {
  let escapes = 0;
  let lastEscape = -Infinity;
  return ({ key, control, shift }) => {
    if (control && shift && key.toLowerCase() === 'p') return 'Ctrl+Shift+P';
    if (key !== 'Escape') return undefined;
    escapes = now() - lastEscape <= ESCAPE_GAP_MS ? escapes + 1 : 1;
    lastEscape = now();
    return escapes >= ESCAPES ? 'Escape three times' : undefined;
  };
}
