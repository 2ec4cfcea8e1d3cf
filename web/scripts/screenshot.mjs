// Makes the README's picture from the example runs. Usage: screenshot.mjs [BINARY]

import { chromium } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { launchOptions, settled } from "./browser.mjs";
import { root } from "./paths.mjs";

const binary = resolve(process.argv[2] ?? join(root, "target/debug/quickdash"));
const folder = mkdtempSync(join(tmpdir(), "quickdash-"));
const file = join(folder, "example.html");
const models = ["--models", "*@step32000", "--models", "*@step16000"];
const title = ["--title", "Example runs (invented results)"];
execFileSync(binary, ["dashboard", "examples/runs", ...models, ...title, "-o", file], {
  cwd: root,
});

const browser = await chromium.launch({ ...launchOptions, args: ["--disable-lcd-text"] });
const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
await page.goto(pathToFileURL(file).href);
await settled(page);
await page.screenshot({ path: join(root, "docs/images/dashboard.png"), fullPage: true });
await browser.close();
rmSync(folder, { recursive: true });
