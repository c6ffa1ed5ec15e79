"""Random fights in which everybody has generated abilities, in the three games and in two that do nothing for them."""

import importlib
import sys

import msgspec
import pytest

from counterturn_server.importers.setups import starter_content
from counterturn_server.log import checkpoint
from counterturn_server.systems import SYSTEMS
from tests.rules.omens import Omens
from tests.support.extending import write_game
from tests.support.random_abilities import CONDITIONS, MINION, TYPES, Writer
from tests.support.random_play import FLOOR, HOUSE_RULES, YARD, random_file

CHECKS = {
    "action-points": ("str", "athletics"),
    "counter-actions": ("perception", "reaction"),
    "srd5": ("dex_save", "con_save", "athletics"),
}
GAMES = (*CHECKS, "omens", "brawl")
OF_ABILITIES = {
    *("cast", "ability", "go", "choose", "lift_zone", "restore_uses"),
    *(f"prompt {kind}" for kind in ("reaction", "destination", "choice", "ask_gm")),
}
"""The steps and the prompts that only come up where there are abilities."""


@pytest.fixture(scope="module")
def outside_games(tmp_path_factory):
    """Installs `omens`, and the `brawl` that docs/extending.md prints."""
    with pytest.MonkeyPatch.context() as patch:
        if "brawl" not in sys.modules:
            write_game(folder := tmp_path_factory.mktemp("game"))
            patch.syspath_prepend(folder)
        for system in (Omens(), importlib.import_module("brawl").Brawl()):
            patch.setitem(SYSTEMS, system.name, system)
            patch.setitem(checkpoint.STAMPS, system.name, b"")
        yield


def writer_for(rules, seed):
    return Writer(SYSTEMS[rules], seed, CHECKS.get(rules, ("chance",)))


def file_with_abilities(rules, seed):
    """An encounter file as `random_file` gives it, with generated definitions on every sheet and on its gear."""
    writer, starter = writer_for(rules, seed), starter_content(SYSTEMS[rules])
    file = (random_file(rules, seed) if rules in HOUSE_RULES else _bare_file(writer)) | writer.definitions()
    file["sheets"] = {MINION: writer.sheet()}
    for sheet in file["combatants"]:
        sheet |= writer.sheet()
        asking = [key for key in sheet["abilities"] if file["abilities"][key].get("automatic") is False]
        sheet["orders"] |= {key: writer.pick(("ask", "ask", "always", "never")) for key in asking}
    for kind, definitions in starter.sections():
        for key in writer.few(list(definitions), 8) if definitions and kind != "item" else ():
            enchantment = {"traits": writer.few(CONDITIONS, 1)} | (
                {"type": writer.pick(TYPES)} if kind == "weapon" else {}
            )
            file.setdefault(f"{kind}s", {})[key] = msgspec.to_builtins(definitions[key]) | enchantment
    return file


def _bare_file(writer):
    places = writer.random.sample([tile for tile in FLOOR if tile[0] < 7 and tile[1] < 4], 6)
    combatants = [
        {"id": f"c{number}", "side": "party" if number < 3 else "foes", "at": at, "orders": {}}
        for number, at in enumerate(places)
    ]
    house = {"entered_dice": writer.pick((True, False))}
    return {"rules": writer.system.name, "map": YARD, "house_rules": house, "combatants": combatants}
