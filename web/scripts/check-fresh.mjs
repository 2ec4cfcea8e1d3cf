import { staleParts } from "./fingerprint.mjs";

const stale = staleParts();
if (stale.length > 0) {
  console.error(`error: the dashboard's built files are stale (changed: ${stale.join(", ")})`);
  console.error("  help: run `npm --prefix web run refresh`, and commit the outcome by itself");
  process.exitCode = 1;
}
