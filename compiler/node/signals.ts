const TERMINATION_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

let activeDeferralCount = 0;

function removeListeners(): void {
  for (const signal of TERMINATION_SIGNALS) process.off(signal, forwardSignal);
}

/** Restores the default action and raises `signal` again, unless the host application handles it. */
function forwardSignal(signal: NodeJS.Signals): void {
  removeListeners();
  if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
}

/** Runs the synchronous `action` to completion. A termination signal that arrives meanwhile takes effect afterwards. */
export function deferTerminationSignals(action: () => void): void {
  // Prepended, so that a host's listener that counts the other listeners runs after this one is removed.
  if (activeDeferralCount++ === 0)
    for (const signal of TERMINATION_SIGNALS) process.prependListener(signal, forwardSignal);
  try {
    action();
  } finally {
    // Node delivers signals in the poll phase, and only the second immediate is certain to follow one.
    setImmediate(() =>
      setImmediate(() => {
        if (--activeDeferralCount === 0) removeListeners();
      }),
    );
  }
}
