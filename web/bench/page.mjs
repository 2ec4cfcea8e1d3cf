// Times the dashboard on a workload, and prints one JSON object a line.
// Usage: page.mjs WORKLOAD BINARY, where WORKLOAD holds results/ and the three configs.

import { chromium } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { launchOptions, settled } from "../scripts/browser.mjs";

const VIEWS = ["Compare", "Trends", "Metrics", "Metric editor", "Audit", "Warnings", "Weights"];
/** A browser is still busy with its own start when it hands over its first tab. */
const BROWSER_START_MS = 1000;
const WEIGHTS = [10, 20, 30, 40, 50, 60, 70];

/** In the page: does `action` and gives the seconds until its outcome has been painted. */
async function timed(action) {
  const start = performance.now();
  if (action.view) {
    const links = [...document.querySelectorAll("nav a")];
    links.find((link) => link.textContent.startsWith(action.view)).click();
  } else {
    const slider = document.querySelector("input[type=range]");
    slider.value = action.weight;
    slider.dispatchEvent(new Event("input"));
  }
  do await new Promise((next) => setTimeout(next));
  while (document.documentElement.hasAttribute("data-busy"));
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  return (performance.now() - start) / 1000;
}

async function measure(page, file) {
  const bytes = statSync(file).size;
  const report = (job, seconds) =>
    console.log(JSON.stringify({ job, seconds: Number(seconds.toFixed(4)), bytes }));
  await page.waitForTimeout(BROWSER_START_MS);
  await page.goto(pathToFileURL(file).href);
  await settled(page);
  const opened = await page.evaluate(() => performance.now());
  await page.getByRole("table", { name: "Leaderboard" }).waitFor({ timeout: 5000 });
  report("open", opened / 1000);
  for (const view of VIEWS)
    report(`view: ${view.toLowerCase()}`, await page.evaluate(timed, { view }));
  const times = [];
  for (const weight of WEIGHTS) times.push(await page.evaluate(timed, { weight }));
  report("weight change", times.sort((a, b) => a - b)[times.length >> 1]);
}

const [workload, binary] = process.argv.slice(2).map((path) => resolve(path));
if (!binary) throw new Error("usage: page.mjs WORKLOAD BINARY");
const folder = mkdtempSync(join(tmpdir(), "quickdash-"));
const browser = await chromium.launch(launchOptions);
try {
  const file = join(folder, "page.html");
  const configs = ["catalogue", "weights", "eval-set"].flatMap((name) => [
    `--${name}`,
    `${name}.yaml`,
  ]);
  execFileSync(binary, ["dashboard", "results", ...configs, "-o", file], {
    cwd: workload,
    stdio: "pipe",
  });
  await measure(await browser.newPage(), file);
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
