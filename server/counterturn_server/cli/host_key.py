"""The key that makes and reopens tables: from the environment, or made once and kept in the data folder."""

import os
import re
import secrets
from pathlib import Path
from urllib.parse import quote

from counterturn_server.cli.store_location import StoreLocation, default_folder, using_folder
from counterturn_server.cli.terminal import BadInput

VARIABLE = "COUNTERTURN_HOST_KEY"
FILE = "host-key"


def key_from_environment() -> str | None:
    return _checked(os.environ.get(VARIABLE, ""), VARIABLE)


def key_from_folder(folder: Path) -> str | None:
    path = folder / FILE
    return _checked(path.read_text(encoding="ascii", errors="replace"), str(path)) if path.exists() else None


def find_key(folder: Path) -> str | None:
    with using_folder(folder):
        return key_from_environment() or key_from_folder(folder)


def make_key(location: StoreLocation) -> str:
    key, path = secrets.token_urlsafe(24), location.folder / FILE
    location.make_folder()
    with using_folder(location.folder):
        path.touch(mode=0o600)
        path.write_text(f"{key}\n", encoding="ascii")
    return key


def gm_link(origin: str, key: str) -> str:
    return f"{origin}/#host={quote(key, safe='')}"


def how_to_get_link(origin: str, folder: Path) -> str:
    """A sentence that ends with the command which prints this server's link."""
    if key_from_environment():
        return f"To print it, with the same {VARIABLE} set: counterturn link --server {origin}"
    data = "" if folder == default_folder() else f' --data "{folder.absolute()}"'
    return f"To print it: counterturn link --server {origin}{data}"


def _checked(key: str, source: str) -> str | None:
    if not re.fullmatch(r"[!-~]*", key.strip()):
        raise BadInput(f"The host key in {source} must be ASCII, without spaces.")
    return key.strip() or None
