"""Keeps this checkout installed in `.venv`, with a bundle of the browser client that matches its sources."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WEB = ROOT / "clients" / "web"
BUNDLE = ROOT / "server" / "counterturn_server" / "static"
VENV = ROOT / ".venv"
PROGRAMS = VENV / "bin"
STAMP = VENV / "counterturn.stamp"
OLDEST_PYTHON = (3, 11)


def say(news: str) -> None:
    print(f"==> {news}", file=sys.stderr, flush=True)


def require(*command: object) -> None:
    """Run a command that nothing can go on without. It explains its own failure."""
    words = [str(word) for word in command]
    if subprocess.run(words, cwd=ROOT, stdout=sys.stderr).returncode:
        sys.exit(f"Setup stopped, because this failed: {' '.join(words)}")


def pip_install(*requirements: str) -> None:
    quietly = ["--quiet", "--disable-pip-version-check"]
    require(PROGRAMS / "python", "-m", "pip", "install", *quietly, "--constraint", "constraints.txt", *requirements)


def install(extras: str = "") -> None:
    """Install the checkout, which builds the bundle, unless nothing that goes into either has changed."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Counterturn needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if not (PROGRAMS / "python").exists():  # never made, or its Python has been removed
        say("Making a virtual environment in .venv")
        require(sys.executable, "-m", "venv", "--clear", "--without-pip", VENV)
    if not (PROGRAMS / "pip").exists():
        require(sys.executable, "-m", "venv", VENV)
    sources = digest(ROOT / "pyproject.toml", ROOT / "constraints.txt", ROOT / "hatch_build.py", *files_in(WEB))

    def stamp() -> str:
        return f"{sources} {digest(*files_in(BUNDLE))} {extras}"

    # An install with extras serves for one without.
    if (PROGRAMS / "counterturn").exists() and STAMP.exists() and STAMP.read_text().startswith(stamp()):
        return
    say("Installing Counterturn and building its browser client")
    pip_install("--editable", f".{extras}")
    STAMP.write_text(stamp())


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
