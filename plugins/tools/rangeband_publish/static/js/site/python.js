// Starting Python from the downloaded files.

import contents from "./contents.js";
import { FILES, keepBytecode, recallBytecode } from "./downloads.js";

const BYTECODE = "/bytecode";

const ANSWERING = `
import gc
from pyodide.ffi import can_run_sync, run_sync
from rangeband_site import reply

gc.freeze()
gc.enable()

lambda name, question, pause: reply(name, question, lambda _: can_run_sync() and run_sync(pause()))
`;

const bytesOf = async (blob) => new Uint8Array(await blob.arrayBuffer());

/** Gives `reply(name, question, pause)`, and `save()`, which keeps the bytecode for the next visit. */
export async function startPython(blobs, showStage) {
  showStage("Starting Python");
  const pyodide = await startPyodide(blobs);
  showStage("Reading the rules");
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  pyodide.unpackArchive(await bytesOf(blobs.archive), "zip", { extractDir });
  const reply = pyodide.runPython(ANSWERING);
  return {
    reply: WebAssembly.Suspending ? (...given) => reply.callPromising(...given) : reply,
    save: () => pyodide.pyimport("sitecustomize").save() && keepBytecode(pyodide.FS.readFile(BYTECODE)),
  };
}

async function startPyodide(blobs) {
  const [{ loadPyodide }, runtime, lockFileContents, bytecode] = await Promise.all([
    import(FILES.loader.url),
    import(FILES.runtime.url),
    blobs.lock.text(),
    recallBytecode().then(bytesOf),
  ]);
  // Pyodide would wait for ever on WebAssembly that it cannot use, so that is found out here.
  if (!WebAssembly.validate(await bytesOf(blobs.wasm))) {
    throw new Error("pyodide.asm.wasm is damaged, or this browser is too old to run it.");
  }
  supply({ [FILES.wasm.url]: blobs.wasm, [FILES.library.url]: blobs.library });
  return loadPyodide({
    indexURL: new URL(".", FILES.wasm.url).href,
    createPyodideModule: runtime.default,
    lockFileContents,
    fsInit(files, { sitePackages }) {
      files.writeFile(`${sitePackages}/sitecustomize.py`, contents.startup);
      files.writeFile(BYTECODE, bytecode);
    },
  });
}

/** Pyodide fetches these itself, and insists on a type that not every host gives. */
function supply(blobs) {
  const headers = { "Content-Type": "application/wasm" };
  const plain = globalThis.fetch;
  globalThis.fetch = async (url, options) => (blobs[url] ? new Response(blobs[url], { headers }) : plain(url, options));
}
