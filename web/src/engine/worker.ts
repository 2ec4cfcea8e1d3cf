// Runs the engine off the page's thread, one job at a time.

import { openPort, type Port } from "./port";
import type { Done, Job } from "./protocol";

interface Call {
  request: string;
  files: Blob[];
}

let engine: Promise<WebAssembly.Module> | undefined;
let port: Port | undefined;
let queue = Promise.resolve();
/** The calls that changed the session. After a crash, a new one is brought up to date with them. */
const changes: Call[] = [];

function decode(base64: string): Blob {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return new Blob([bytes]);
}

async function compile(gzipped: Blob): Promise<WebAssembly.Module> {
  const stream = gzipped.stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(stream).arrayBuffer());
}

async function send(to: Port, { request, files }: Call): Promise<string> {
  const buffers = await Promise.all(files.map((file) => file.arrayBuffer()));
  return to(
    request,
    buffers.map((buffer) => new Uint8Array(buffer)),
  );
}

async function restart(): Promise<Port> {
  if (!engine) throw new Error("the page holds no engine");
  const fresh = await openPort(await engine);
  for (const change of changes) await send(fresh, change);
  return fresh;
}

async function answer({ request, files, payload }: Job): Promise<string> {
  try {
    if (payload) engine = compile(decode(payload.engine));
    const call = { request, files: payload ? [decode(payload.snapshot)] : files };
    port ??= await restart();
    const response = await send(port, call);
    if (/^\{"(open|add)"/.test(response)) changes.push(call);
    return response;
  } catch (error) {
    port = undefined;
    const isCrash = error instanceof WebAssembly.RuntimeError;
    const cause = isCrash ? "the engine stopped, perhaps for lack of memory" : String(error);
    return JSON.stringify({ error: cause });
  }
}

onmessage = ({ data: job }: MessageEvent<Job>) => {
  queue = queue.then(async () => {
    postMessage({ id: job.id, response: await answer(job) } satisfies Done);
  });
};
