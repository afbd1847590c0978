// Python's thread. It loads Pyodide and the packages, then runs cells and passes on messages.

import { worlds } from "../../real_lane/rigid_bodies.js";

const SITE_PACKAGES = "/packages";
const PINS = "rapier.bin"; // Its loss is not the whole page's.
const NAMES_REAL_PINS = /real_lane|lane_lab|["']hook["']/; // The engine, a widget or the lesson.

/** @param {object} message @param {Uint8Array[]} [buffers] */
const tell = (message, buffers = []) => postMessage({ json: JSON.stringify(message), buffers });

/** @param {string} name A file beside this one. */
const beside = (name) => new URL(name, location.href).href;

// Pyodide fetches its own files, and only logs a failure. This way, every download is watched.
const plainFetch = fetch;
globalThis.fetch = async (address, options) => {
  const name = String(address).split("/").at(-1);
  /** @param {any} error */
  const lost = (error) => name === PINS || failed(`${name}: ${error.message}`);
  try {
    const response = await plainFetch(address, options);
    if (!response.ok) throw new Error(`${response.status} ${response.statusText}`);
    count(name, response.clone()).catch(lost);
    if (!name?.endsWith(".bin")) return response; // Not .gz, which some hosts unzip and some do not.
    const { writable, readable } = new DecompressionStream("gzip");
    response.body?.pipeTo(writable).catch(lost);
    return new Response(readable);
  } catch (error) {
    lost(error);
    throw error;
  }
};

// Likewise for a damaged file or an old browser. And some hosts do not know this type.
const { instantiateStreaming } = WebAssembly;
WebAssembly.instantiateStreaming = async (source, imports) => {
  const response = await source;
  const headers = { "Content-Type": "application/wasm" };
  // Only the original keeps its place in the browser's cache of compiled code.
  const isTyped = response.headers.get("Content-Type") === headers["Content-Type"];
  const typed = isTyped ? response : new Response(response.body, { headers });
  return instantiateStreaming(typed, imports).catch((error) => {
    tell({ kind: "unfit", cause: error.message });
    throw error;
  });
};

/** @param {string | undefined} name @param {Response} response */
async function count(name, response) {
  const reader = /** @type {ReadableStream} */ (response.body).getReader();
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    tell({ kind: "downloaded", name, bytes: part.value.length });
  }
}

/** @param {unknown} cause */
function failed(cause) {
  tell({ kind: "failed", cause: String(cause).trim().split("\n").at(-1) });
}

/** @param {string} name A pack of files, as runtime.py writes it. */
const download = async (name) => new Uint8Array(await (await fetch(beside(name))).arrayBuffer());

/** @param {any} disk @param {Uint8Array} pack */
function unpack(disk, pack) {
  let start = pack.indexOf(10) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(pack.subarray(0, start)));
  for (const [name, size] of Object.entries(sizes)) {
    const path = `${SITE_PACKAGES}/${name}`;
    disk.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    disk.writeFile(path, pack.subarray(start, start + size), { canOwn: true });
    start += size;
  }
}

async function startPyodide() {
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    ["pyodide.js", "pyodide.asm.js"].map((name) => import(beside(name))),
  );
  const places = { indexURL: beside("."), stdLibURL: beside("stdlib.bin") };
  return loadPyodide({ ...places, createPyodideModule, env: { PYTHONPATH: SITE_PACKAGES } });
}

async function start() {
  const [python, ...packs] = await Promise.all([
    startPyodide(),
    download("libraries.bin"),
    download("bowling_nb.bin"),
  ]);
  for (const pack of packs) unpack(python.FS, pack);
  python.runPython("import importlib; importlib.invalidate_caches()");
  const { Kernel } = python.pyimport("bowling_nb.pages.site.kernel");
  const kernel = Kernel((/** @type {string} */ json, /** @type {any} */ buffers) =>
    postMessage({ json, buffers: buffers.toJs() }),
  );
  return { python, kernel };
}

/** @param {any} python */
async function loadRapier(python) {
  unpack(python.FS, await download(PINS));
  const read = (/** @type {string} */ name) => python.FS.readFile(`${SITE_PACKAGES}/${name}`);
  const script = new Blob([read("rapier.mjs")], { type: "text/javascript" });
  const library = await import(URL.createObjectURL(script));
  Object.assign(globalThis, { rapierWasm: read("rapier.wasm") }); // Where runtime.py has it look.
  await library.init();
  python.registerJsModule("rapier_in_browser", { world: worlds(library) });
}

/** @type {Promise<void> | undefined} */
let rapier;
const started = start();
let queue = started.then(() => {}, failed);

addEventListener("message", ({ data }) => {
  queue = queue.then(() => serve(data)).catch(failed);
});

/** @param {any} request A cell to run, or a message for a widget. */
async function serve({ cell, code, widget, json, buffers }) {
  const { python, kernel } = await started;
  if (widget) return kernel.receive(widget, json, buffers);
  if (NAMES_REAL_PINS.test(code)) {
    // Python cannot wait for a download, so it must be here first. All else works without it.
    rapier ??= loadRapier(python);
    await rapier.catch((error) =>
      tell({ kind: "no pins", cell, cause: `${PINS}: ${error.message}` }),
    );
  }
  kernel.run(cell, code);
  tell({ kind: "ran" });
}
