import { execFileSync } from "node:child_process";
import { root } from "../scripts/paths.mjs";

/** Builds the command, unless $QUICKDASH names one. */
export default function setup() {
  if (process.env.QUICKDASH) return;
  execFileSync("cargo", ["build", "--bin", "quickdash"], { cwd: root, stdio: "inherit" });
}
