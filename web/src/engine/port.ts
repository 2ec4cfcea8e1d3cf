// Calls the functions of crates/wasm/src/exports.rs.

interface Exports {
  memory: WebAssembly.Memory;
  quickdash_open(): number;
  quickdash_buffer(port: number, length: number): number;
  quickdash_answer(port: number): number;
  quickdash_answer_length(port: number): number;
}

export type Port = (request: string, files: Uint8Array[]) => string;

/** Some libraries declare browser functions that the engine never calls. Each gets a stand-in. */
function refusals(engine: WebAssembly.Module): WebAssembly.Imports {
  const imports: WebAssembly.Imports = {};
  for (const { module, name } of WebAssembly.Module.imports(engine)) {
    (imports[module] ??= {})[name] = () => {
      throw new Error(`the engine called ${name}, which this page does not offer`);
    };
  }
  return imports;
}

/** A fresh session of `engine`. */
export async function openPort(engine: WebAssembly.Module): Promise<Port> {
  const instance = await WebAssembly.instantiate(engine, refusals(engine));
  const wasm = instance.exports as unknown as Exports;
  const port = wasm.quickdash_open();
  // Addresses past 2 GB arrive as negative numbers.
  const view = (at: number, length: number) => new Uint8Array(wasm.memory.buffer, at >>> 0, length);
  return (request, files) => {
    for (const bytes of [new TextEncoder().encode(request), ...files]) {
      view(wasm.quickdash_buffer(port, bytes.length), bytes.length).set(bytes);
    }
    const answer = wasm.quickdash_answer(port);
    return new TextDecoder().decode(view(answer, wasm.quickdash_answer_length(port)));
  };
}
