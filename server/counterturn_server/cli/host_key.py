"""The key that makes and reopens tables: from the environment, or made once and kept in the data folder."""

import os
import re
import secrets
from pathlib import Path

import platformdirs

from counterturn_server.cli.terminal import BadInput

VARIABLE = "COUNTERTURN_HOST_KEY"
FILE = "host-key"


def default_folder() -> Path:
    return platformdirs.user_data_path("counterturn", appauthor=False)


def given_key() -> str | None:
    return _checked(os.environ.get(VARIABLE, ""), VARIABLE)


def kept_key(folder: Path) -> str | None:
    path = folder / FILE
    return _checked(path.read_text(encoding="ascii", errors="replace"), str(path)) if path.exists() else None


def keep_new_key(folder: Path) -> str:
    key, path = secrets.token_urlsafe(24), folder / FILE
    path.touch(mode=0o600)
    path.write_text(f"{key}\n", encoding="ascii")
    return key


def _checked(key: str, source: str) -> str | None:
    if not re.fullmatch(r"[!-~]*", key.strip()):
        raise BadInput(f"The host key in {source} must be ASCII, without spaces.")
    return key.strip() or None
