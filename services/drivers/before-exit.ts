const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const stoppers = new Set<() => void>();

function stopAll(): void {
  for (const stop of stoppers) {
    try {
      stop();
    } catch {
      // The other robots must still get theirs.
    }
  }
}

function onSignal(signal: NodeJS.Signals): void {
  const hostHandlesIt = process.listenerCount(signal) > 1;
  stopAll();
  if (hostHandlesIt) return;
  // Listening took away the signal's default, which is to end the process.
  process.off(signal, onSignal);
  process.kill(process.pid, signal);
}

/**
 * Calls `stop`, which must do its work before it returns, on every ending that the process can see: `process.exit`, an
 * uncaught error, or a signal. What the signal then does is as it would have been. Returns the way to withdraw.
 */
export function beforeExit(stop: () => void): () => void {
  if (stoppers.size === 0) {
    process.on('exit', stopAll);
    // First in line, so that a host's `once` listener has not yet taken itself off the count.
    for (const signal of SIGNALS) process.prependListener(signal, onSignal);
  }
  stoppers.add(stop);
  return () => {
    if (!stoppers.delete(stop) || stoppers.size > 0) return;
    process.off('exit', stopAll);
    for (const signal of SIGNALS) process.off(signal, onSignal);
  };
}
