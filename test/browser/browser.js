import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, firefox } from "playwright-core";

// Both browsers can reach only this machine's loopback address.
function launchChromium() {
  const candidates = process.env.PATH.split(delimiter).flatMap((directory) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => join(directory, name)),
  );
  const executablePath = process.env.CHROMIUM ?? candidates.find(existsSync);
  if (!executablePath) throw new Error("Put chromium on PATH, or its path in the variable CHROMIUM.");
  const args = ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
  return chromium.launch({ executablePath, args });
}

/** The `moz-firefox` channel drives an unpatched Firefox through WebDriver BiDi. */
const launchFirefox = (executablePath) =>
  firefox.launch({ channel: "moz-firefox", executablePath, firefoxUserPrefs: { "network.dns.disabled": true } });

/** Launches the Firefox whose path is in the variable FIREFOX, or by default Chromium. */
export const launchBrowser = () => (process.env.FIREFOX ? launchFirefox(process.env.FIREFOX) : launchChromium());
