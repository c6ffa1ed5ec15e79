"""Keeps this checkout installed in `.venv`, with a bundle of the browser client that matches its sources."""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WEB = ROOT / "clients" / "web"
BUNDLE = ROOT / "server" / "counterturn_server" / "static"
VENV = ROOT / ".venv"
PROGRAMS = VENV / "bin"
INSTALL_STAMP = VENV / "install.stamp"
BUNDLE_STAMP = VENV / "bundle.stamp"
OLDEST_PYTHON = (3, 11)


def say(news: str) -> None:
    print(f"==> {news}", file=sys.stderr, flush=True)


def require(*command: object) -> None:
    """Run a command that nothing can go on without. It explains its own failure."""
    words = [str(word) for word in command]
    if subprocess.run(words, cwd=ROOT, stdout=sys.stderr).returncode:
        sys.exit(f"Setup stopped, because this failed: {' '.join(words)}")


def pip_install(*requirements: str, python: Path = PROGRAMS / "python") -> None:
    quietly = ["--quiet", "--disable-pip-version-check"]
    require(python, "-m", "pip", "install", *quietly, "--constraint", "constraints.txt", *requirements)


def install(extras: str = "") -> None:
    """Install the checkout, or only build its bundle, if something that goes into either has changed."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Counterturn needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if not (PROGRAMS / "python").exists():  # never made, or its Python has been removed
        say("Making a virtual environment in .venv")
        require(sys.executable, "-m", "venv", "--clear", "--without-pip", VENV)
    if not (PROGRAMS / "pip").exists():
        require(sys.executable, "-m", "venv", VENV)
    recipe = [ROOT / "pyproject.toml", ROOT / "constraints.txt", ROOT / "hatch_build.py", WEB / "package-lock.json"]
    installed = f"{digest(*recipe)} {extras}"
    # An install with extras serves for one without.
    if not (PROGRAMS / "counterturn").exists() or not read(INSTALL_STAMP).startswith(installed):
        reinstall(extras)
        INSTALL_STAMP.write_text(installed)
    elif read(BUNDLE_STAMP) != bundle_digest() and not rebuild_bundle():
        reinstall(extras)
    BUNDLE_STAMP.write_text(bundle_digest())


def reinstall(extras: str) -> None:
    say("Installing Counterturn and building its browser client")
    pip_install("--editable", f".{extras}")


def rebuild_bundle() -> bool:
    """Whether the machine's own Node could do it. An install is slower, but brings a Node if need be."""
    npm = shutil.which("npm")
    if npm is None or not (WEB / "node_modules").exists():
        return False
    say("Building the browser client")
    return subprocess.run([npm, "run", "--silent", "build"], cwd=WEB, stdout=sys.stderr).returncode == 0


def bundle_digest() -> str:
    return digest(*files_in(WEB), *files_in(BUNDLE))


def read(stamp: Path) -> str:
    return stamp.read_text() if stamp.exists() else ""


def files_in(folder: Path) -> list[Path]:
    files = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name not in ("node_modules", "__pycache__")]
        files += [Path(parent, name) for name in names]
    return sorted(files)


def digest(*files: Path) -> str:
    total = hashlib.sha256()
    for file in files:
        total.update(os.fsencode(file) + hashlib.sha256(file.read_bytes()).digest())
    return total.hexdigest()
