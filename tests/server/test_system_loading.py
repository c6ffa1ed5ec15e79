"""Loading a game finds its faults, and runs no program of its own."""

import sys
from importlib.metadata import EntryPoint

import pytest

from counterturn_server.systems import GROUP, _load

GAME = """
from counterturn_domain.engine.interrupts.reactions import Reaction
from counterturn_domain.engine.system import System

class Game(System):
    name = __name__
"""


def load(tmp_path, monkeypatch, name, module, text):
    (tmp_path / name).mkdir()
    (tmp_path / name / "__init__.py").write_text(GAME)
    (tmp_path / name / module).write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    return _load(EntryPoint(name, f"{name}:Game", GROUP))


def test_a_games_own_command_line_is_not_run(tmp_path, monkeypatch):
    load(tmp_path, monkeypatch, "with_main", "__main__.py", "raise SystemExit")
    assert "with_main.__main__" not in sys.modules


def test_a_reaction_with_no_triggers_fails_on_loading(tmp_path, monkeypatch):
    text = "from . import Reaction\nclass Duck(Reaction, tag='duck'): ..."
    with pytest.raises(AttributeError, match="triggers"):
        load(tmp_path, monkeypatch, "no_triggers", "duck.py", text)
