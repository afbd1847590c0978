"""JupyterLite with this package, built to need no other host: the site's baseline."""

import hashlib
import json
import shutil
import sys
import zipfile
from importlib.metadata import version
from pathlib import Path

from bowling_nb.commands.site import downloads
from tests.lessons.course import ROOT

LITE = ["jupyterlite-core==0.8.8", "jupyterlite-pyodide-kernel==0.8.8"]
WIDGETS = ["anywidget", "comm", "ipycanvas", "ipywidgets", "psygnal", "typing_extensions"]
EXTENSIONS = ["anywidget", "ipycanvas", "@jupyter-widgets/jupyterlab-manager"]


def build(out, work):
    """Write it to `out`, with 00_play. `import bowling_nb` loads the wheels that it needs."""
    pip = (sys.executable, "-m", "pip")
    downloads.run(sys.executable, "-m", "venv", "--without-pip", "venv", folder=work)
    downloads.run(*pip, "--python=venv", "install", *LITE, folder=work)
    for name in EXTENSIONS:
        place = Path("share/jupyter/labextensions", name)
        shutil.copytree(sys.prefix / place, work / "venv" / place)
    downloads.run(str(work / "venv/bin/jupyter-lite"), "build", f"--output-dir={out}", folder=work)

    pyodide = out / "pyodide"
    downloads.write(downloads.from_npm(downloads.PYODIDE), pyodide)
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    theirs = {name.replace("_", "-"): package for name, package in lock["packages"].items()}
    kernel = {"micropip", "ipython", "jedi", "parso", *theirs["ipython"]["depends"]}
    wanted = [f"{n}=={theirs[n.replace('_', '-')]['version']}" for n in kernel]
    wanted += [downloads.NUMPY, *(f"{name}=={version(name)}" for name in WIDGETS)]
    options = ("--no-deps", "--only-binary=:all:", *downloads.FOR_PYODIDE)
    downloads.run(*pip, "download", *options, *wanted, folder=pyodide)
    downloads.run(*pip, "wheel", "--no-deps", str(ROOT), folder=pyodide)
    _small_wheel(pyodide)

    lock["packages"] = {}
    for wheel in pyodide.glob("*.whl"):
        name, release = wheel.name.lower().split("-")[:2]
        name = name.replace("_", "-")
        lock["packages"][name] = theirs.get(name, theirs["six"] | {"imports": [name]}) | {
            "name": name,
            "version": release,
            "file_name": wheel.name,
            "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest(),
        }
    needs = ["numpy", "pillow", *(name.replace("_", "-") for name in WIDGETS)]
    lock["packages"]["bowling-nb"] |= {"imports": ["bowling_nb"], "depends": needs}
    (pyodide / "pyodide-lock.json").write_text(json.dumps(lock))

    settings = json.loads((out / "jupyter-lite.json").read_bytes())
    page = settings["jupyter-config-data"]
    page["exposeAppInBrowser"] = True
    plugin = page["litePluginSettings"]["@jupyterlite/pyodide-kernel-extension:kernel"]
    plugin |= {"pyodideUrl": "./pyodide/pyodide.mjs", "disablePyPIFallback": True}
    (out / "jupyter-lite.json").write_text(json.dumps(settings))

    notebook = json.loads((ROOT / "notebooks/00_play.ipynb").read_bytes())
    notebook["metadata"]["kernelspec"] = {"name": "python", "display_name": "Python"}
    listed = {"name": "00_play.ipynb", "path": "00_play.ipynb", "type": "notebook"}
    listed |= dict.fromkeys(["created", "last_modified"], "2020-01-01T00:00:00Z")
    listing = {"path": "", "type": "directory", "content": [listed]}
    contents = {"files/00_play.ipynb": notebook, "api/contents/all.json": listing}
    downloads.write({name: json.dumps(value).encode() for name, value in contents.items()}, out)
    page["contentsAllJsonFile"] = "all.json"
    (out / "jupyter-lite.json").write_text(json.dumps(settings))


def _small_wheel(folder):
    """Only Pyodide's CDN has these two. Leaving out their compiled parts favours JupyterLite."""
    import markupsafe

    with zipfile.ZipFile(folder / "pillow-0-py3-none-any.whl", "w") as wheel:
        for source in Path(markupsafe.__file__).parent.glob("*.py"):
            wheel.write(source, f"markupsafe/{source.name}")
        wheel.writestr("PIL/__init__.py", "Image = None")
        wheel.writestr("pillow-0.dist-info/METADATA", "Name: pillow\nVersion: 0\n")
