// Run by Node.js at build time. Only Pyodide's own Python can write bytecode that it will read.

// @ts-expect-error The build puts it beside this file.
import { loadPyodide } from "./pyodide.mjs";

// Column numbers only underline source in a traceback, and the site has no source.
const python = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
python.mountNodeFS("/sources", "sources");
python.runPython(`
import pathlib, py_compile

for source in pathlib.Path("/sources").rglob("*.py"):
    name = str(source.relative_to("/sources"))
    # The rest lose their docstrings, which are a fifth of the download.
    reads_its_docstrings = name.startswith(("bowling_nb/", "pyodide/", "_pyodide/"))
    py_compile.compile(source, f"{source}c", name, True, 0 if reads_its_docstrings else 2,
                       py_compile.PycInvalidationMode.UNCHECKED_HASH)
    source.unlink()
`);
