import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const web = join(root, "web");
export const assets = join(root, "crates/dashboard/assets");
