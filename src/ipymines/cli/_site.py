"""`ipymines site`: build a JupyterLite site with the game and the lessons."""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from importlib import metadata, resources
from pathlib import Path

from ipymines.cli._extras import require
from ipymines.cli._notebooks import PLAY, shipped_notebooks
from ipymines.teach.lessons import LESSONS

# These travel with the site as they are installed here, to match its front end. Pyodide has NumPy,
# IPython and the rest.
_PACKED = (
    "ipymines",
    *["anywidget", "charset_normalizer", "comm", "ipywidgets", "platformdirs", "psygnal", "tqdm"],
)
# The kernel reads the addresses of wheels from extensions/@jupyterlite/NAME/static.
_FROM_KERNEL = "../../../.."
# A new build replaces these whole, so that nothing withdrawn stays in reach.
_BUILT_FOLDERS = "api", "build", "extensions", "files", "wheels"


def run(arguments: list[str]) -> None:
    """Build the site, and say how to look at it."""
    parser = argparse.ArgumentParser(
        prog="ipymines site",
        description="Build a static site on which the game and the lessons run in the browser.",
        epilog="Further options, such as --pyodide, go to 'jupyter lite build'.",
        allow_abbrev=False,
    )
    parser.add_argument("folder", metavar="FOLDER", type=Path, help="new, or an earlier build")
    add_help = "notebooks, other files or folders of your own; one of the same name replaces ours"
    parser.add_argument(
        "--add", metavar="PATH", type=Path, nargs="+", action="extend", default=[], help=add_help
    )
    options, for_lite = parser.parse_known_args(arguments)
    folder = options.folder.expanduser()
    for path in options.add:
        if not path.exists():
            parser.error(f"there is no {path} to add")
        if folder.resolve() in (path.resolve(), *path.resolve().parents):
            parser.error(f"{path} is in the site, which each build replaces: move it out")
    if any(folder.glob("[!.]*")) and not any(folder.glob("wheels/ipymines-*.whl")):
        parser.error(f"{folder} holds other files: name a new folder, and bring those in by --add")
    require("jupyterlite_pyodide_kernel", "JupyterLite", extra="site")
    try:
        with tempfile.TemporaryDirectory(prefix="ipymines-") as name:
            _move(_build(Path(name), options.add, for_lite), folder)
    except subprocess.CalledProcessError as error:
        sys.exit(f"{error.stdout[-3000:]}\nipymines: JupyterLite could not build the site.")
    except OSError as error:
        sys.exit(f"ipymines: cannot build the site: {error}")
    print(
        f"The site is in {folder}. To try it, run this and open http://127.0.0.1:8000\n"
        f'  python -m http.server --bind 127.0.0.1 --directory "{folder}"'
    )


def _build(work: Path, added: list[Path], for_lite: list[str]) -> Path:
    """Build the site in a temporary folder, and return where it is."""
    (files := work / "files").mkdir()
    ours = [shipped_notebooks() / name for name in (PLAY, *(f"{n}.ipynb" for n in LESSONS))]
    for path in (*ours, *added):
        if path.is_dir():
            hidden = shutil.ignore_patterns(".*", "__pycache__")
            shutil.copytree(path, files / path.resolve().name, ignore=hidden, dirs_exist_ok=True)
        else:
            shutil.copyfile(path, files / path.name)
    wheels = [_repack(name, work / "wheels") for name in _PACKED]
    packages = ["numpy", "typing-extensions", *(f"{_FROM_KERNEL}/wheels/{w}" for w in wheels)]
    kernel = {"loadPyodideOptions": {"packages": packages}}
    settings = {
        "appName": "ipymines",
        "disabledExtensions": ["@voila-dashboards/jupyterlab-preview"],  # it needs a server
        "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": kernel},
    }
    _write(work / "jupyter-lite.json", {"jupyter-config-data": settings})
    notebooks = {"autoStartDefaultKernel": True}  # whichever kernel a teacher's notebook names
    _write(work / "overrides.json", {"@jupyterlab/notebook-extension:tracker": notebooks})
    command = [sys.executable, "-m", "jupyterlite_core", "build", "--no-sourcemaps", *for_lite]
    folders = [f"--lite-dir={work}", f"--output-dir={work / 'site'}"]
    subprocess.run(
        command + folders,
        cwd=work,
        check=True,
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    front = work / "site" / "index.html"
    to_game = f'<head><script>location.replace("lab/index.html?path={PLAY}")</script>'
    page = front.read_text(encoding="utf-8").replace("<head>", to_game).replace("_redirect", "_")
    front.write_text(page, encoding="utf-8")
    (work / "wheels").rename(work / "site" / "wheels")
    (work / "site" / ".nojekyll").touch()  # or GitHub Pages leaves out names that start with "_"
    return work / "site"


def _repack(name: str, folder: Path) -> str:
    """Make a wheel of an installed package, without its compiled speed-ups. Return its name."""
    package, release = Path(str(resources.files(name))), f"{name}-{metadata.version(name)}"
    folder.mkdir(exist_ok=True)
    wheel = folder / f"{release}-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in sorted(package.rglob("*")):
            if path.is_file() and path.suffix not in (".pyc", ".so", ".pyd"):
                archive.write(path, path.relative_to(package.parent))
        for file in metadata.files(name) or ():  # among them its licence
            if file.parts[0].endswith(".dist-info") and file.name != "direct_url.json":
                archive.writestr(f"{release}.dist-info/{file.name}", file.read_binary())
    return wheel.name


def _write(path: Path, content: object) -> None:
    path.write_text(json.dumps(content), encoding="utf-8")


def _move(site: Path, folder: Path) -> None:
    """Put a site in a folder, which keeps files such as .git and CNAME."""
    for name in _BUILT_FOLDERS:
        if (folder / name).exists():
            shutil.rmtree(folder / name)
    shutil.copytree(site, folder, dirs_exist_ok=True)
