"""The files that docs/extending.md prints."""

import re
from pathlib import Path

PAGE = (Path(__file__).parents[2] / "docs" / "extending.md").read_text(encoding="utf-8")
GAME = ("brawl/__init__.py", "brawl/starter.toml", "pyproject.toml")


def printed(name):
    """The block that follows the line which names this file."""
    [text] = re.findall(rf"{re.escape(name)}`:\n\n```\w+\n(.*?)```", PAGE, re.DOTALL)
    return text


def write_game(folder):
    for name in GAME:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(printed(name), encoding="utf-8")
