// The Chromium that tests, the benchmark and the screenshot share: $CHROMIUM, or the one on PATH.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];

function onPath() {
  const folders = process.env.PATH.split(delimiter);
  return NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

export const launchOptions = { executablePath: process.env.CHROMIUM ?? onPath() };

/** Waits until the engine has answered everything, and the answers are drawn. */
export function settled(page) {
  return page.evaluate(
    () =>
      new Promise((resolve) => {
        const look = () =>
          document.documentElement.hasAttribute("data-busy") ? setTimeout(look) : resolve();
        requestAnimationFrame(() => setTimeout(look));
      }),
  );
}
