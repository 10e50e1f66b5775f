import type { TimerOptions } from "node:timers";
import { setTimeout } from "node:timers/promises";
import type { DiskFileSystem } from "./disk.js";

const MIN_POLL_INTERVAL_MS = 100;

/** Polls `disk`. Unlike events, polling works on every file system and detects changes made during a build. */
export async function waitUntilChanged(disk: Pick<DiskFileSystem, "hasChanged">, timer?: TimerOptions): Promise<void> {
  for (let interval = MIN_POLL_INTERVAL_MS; ;) {
    await setTimeout(interval, undefined, timer);
    const start = Date.now();
    if (disk.hasChanged()) return;
    interval = Math.max(MIN_POLL_INTERVAL_MS, 20 * (Date.now() - start));
  }
}
