"""What every page of a site shares: Pyodide, Rapier, the libraries and this package."""

import gzip
import hashlib
import json
import re
from importlib.metadata import distribution, version
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile, ZipInfo

import bowling_nb
from bowling_nb.commands.site import downloads
from bowling_nb.commands.site.downloads import Files
from bowling_nb.widgets.base import assets

# Pure Python, so they are copied from this installation: the versions that the package runs with.
_LIBRARIES = (
    *("anywidget", "comm", "ipycanvas", "ipywidgets", "markupsafe", "psygnal", "traitlets"),
    *("charset_normalizer", "et_xmlfile", "openpyxl", "typing_extensions"),
)
_UNUSED_STDLIB = re.compile(
    r"(_pyrepl|dbm|multiprocessing|unittest|wsgiref|xmlrpc)/"
    r"|(_pydecimal|_pyio|doctest|ftplib|imaplib|mailbox|pdb|pickletools|poplib|smtplib)\.py"
    r"|(_pydatetime|bdb|cProfile|modulefinder|optparse|plistlib|profile|pstats|trace)\.py"
    r"|encodings/(cp(?!437|125)|mac_|iso2022|euc|big5|gb|shift)"
)
_UNUSED_IN_LIBRARIES = re.compile(
    r"(.*/)?(tests|testing|_pyinstaller)/|traitlets/config/"
    r"|ipywidgets/widgets/(interaction|widget_(?!core|layout|media|style))"
    r"|numpy/(f2py/|_core/_(simd|\w+_tests)|linalg/lapack_lite)"
)
_UNUSED_OF_OURS = re.compile(r"commands/|notebooks/|pages/(?!__init__|site/.*\.py)|.*\.md")
# Rapier's script holds its WebAssembly as base64, which is half a megabyte more to download.
_INLINE_WASM = re.compile(rb'\w+\.toByteArray\("AGFzb[^"]+"\)\.buffer')
_NOTICE = re.compile(r"LICEN[CS]E|COPYING", re.I)


def runtime() -> Files:
    """The shared files, by name."""
    pyodide, rapier = downloads.from_npm(downloads.PYODIDE), downloads.from_npm(downloads.RAPIER)
    stdlib = downloads.unzipped(pyodide["python_stdlib.zip"])
    libraries = downloads.from_pip(downloads.NUMPY) | _installed()
    ours = _without(_UNUSED_OF_OURS, downloads.read(Path(bowling_nb.__file__).parent))
    package = {f"bowling_nb/{name}": data for name, data in ours.items()}
    used = _without(_UNUSED_IN_LIBRARIES, libraries)
    code = {name: data for name, data in used.items() if name.endswith((".py", ".so"))}
    notices = {name: data for name, data in libraries.items() if _NOTICE.search(name)}
    versions = {  # Some of them look themselves up.
        f"{name}-0.dist-info/METADATA": f"Name: {name}\nVersion: {version(name)}\n".encode()
        for name in (*_LIBRARIES, "bowling_nb")
    }
    lock = {"info": json.loads(pyodide["pyodide-lock.json"])["info"], "packages": {}}
    pins = {
        "rapier.mjs": _INLINE_WASM.sub(b"globalThis.rapierWasm", rapier["dist/rapier.mjs"]),
        "rapier.wasm": rapier["dist/rapier_wasm3d_bg.wasm"],
    }
    return {
        # Not .mjs, which some hosts serve as a type that browsers refuse to run.
        "pyodide.js": pyodide["pyodide.mjs"],
        "pyodide.asm.js": pyodide["pyodide.asm.mjs"],
        "pyodide.asm.wasm": pyodide["pyodide.asm.wasm"],
        "pyodide-lock.json": json.dumps(lock).encode(),
        "stdlib.bin": gzip.compress(_compiled(_without(_UNUSED_STDLIB, stdlib), pyodide), mtime=0),
        "libraries.bin": _pack(downloads.unzipped(_compiled(code, pyodide)) | versions),
        "bowling_nb.bin": _pack(downloads.unzipped(_compiled(package, pyodide))),
        "ipycanvas.js": libraries["ipycanvas/nbextension/static/index.js"],
        "rapier.bin": _pack(pins),
        "worker.js": assets.module("../pages/site/worker.js").encode(),
        "licences.txt": _notices(notices | {"rapier/LICENSE": rapier["LICENSE"]}),
    }


def fingerprint(files: Files) -> str:
    """A name that changes with any of the files."""
    digest = hashlib.sha256()
    for name, data in sorted(files.items()):
        digest.update(f"{name} {len(data)} ".encode() + data)
    return digest.hexdigest()[:12]


def _installed() -> Files:
    listed = (file for name in _LIBRARIES for file in distribution(name).files or ())
    wanted = re.compile(rf"(?!\.\.).*(\.py$|nbextension/static/index\.js$|{_NOTICE.pattern})")
    return {file.as_posix(): file.read_binary() for file in listed if wanted.match(file.as_posix())}


def _without(unused: re.Pattern[str], files: Files) -> Files:
    return {name: data for name, data in files.items() if not unused.match(name)}


def _compiled(sources: Files, pyodide: Files) -> bytes:
    """A zip file with bytecode in place of source. Compiling would be most of a visitor's wait."""
    script = {"compile.mjs": files(__package__).joinpath("compile.js").read_bytes()}

    def compile_in(work: Path) -> Path:
        downloads.write(pyodide | script, work)
        downloads.write(sources, work / "sources")
        downloads.run("node", "compile.mjs", folder=work)
        with ZipFile(work / "compiled.zip", "w") as archive:
            for name, data in downloads.read(work / "sources").items():
                archive.writestr(ZipInfo(name), data)  # With no date, and compressed later.
        return work / "compiled.zip"

    name = f"{downloads.PYODIDE}-{fingerprint(sources | script)}.zip"
    return downloads.kept(name, compile_in).read_bytes()


def _pack(files: Files) -> bytes:
    """For worker.js: a line of JSON with each file's size, then the files, all in one gzip."""
    sizes = json.dumps({name: len(data) for name, data in files.items()}).encode()
    return gzip.compress(b"".join([sizes, b"\n", *files.values()]), mtime=0)


def unpacked(pack: bytes) -> Files:
    """The files in one of those packs."""
    stream = BytesIO(gzip.decompress(pack))
    return {name: stream.read(size) for name, size in json.loads(stream.readline()).items()}


def _notices(notices: Files) -> bytes:
    opening = (
        f"This site includes {downloads.PYODIDE} (Mozilla Public License 2.0; its source is at "
        "github.com/pyodide/pyodide), Python (docs.python.org/3/license.html), and the following."
    )
    parts = (f"\n\n==== {name}\n\n".encode() + text for name, text in sorted(notices.items()))
    return b"".join([opening.encode(), *parts])
