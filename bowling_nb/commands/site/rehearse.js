// Run by Node.js at build time: a notebook's cells, with the files that a visitor's browser gets.

// @ts-expect-error Node.js has it.
import { readFileSync, writeFileSync } from "node:fs";
// @ts-expect-error The build puts it there.
import * as rapier from "./packages/rapier.mjs";
// @ts-expect-error Likewise.
import { loadPyodide } from "./pyodide.mjs";
// @ts-expect-error Likewise.
import { worlds } from "./rigid_bodies.mjs";

const python = await loadPyodide({ env: { PYTHONPATH: "/packages" } });
python.mountNodeFS("/packages", "packages");
python.runPython("import importlib; importlib.invalidate_caches()");
Object.assign(globalThis, { rapierWasm: readFileSync("packages/rapier.wasm") });
await rapier.init();
python.registerJsModule("rapier_in_browser", { world: worlds(rapier) });
const { rehearse } = python.pyimport("bowling_nb.pages.site.rehearsal");
writeFileSync("found.json", rehearse(readFileSync("cells.json", "utf8")));
