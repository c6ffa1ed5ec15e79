import tomllib
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.brawl import Brawl
from tests.browser.room import LAPTOP, PHONE

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize("name", ["toll-house", "flooded-crypt"])
def test_an_example_is_fought_to_its_end_through_the_pages_alone(room, name):
    example = tomllib.loads((EXAMPLES / f"{name}.toml").read_text(encoding="utf-8"))
    gm = room.host_example(example["title"])
    seated = zip(example["combatants"], (PHONE, LAPTOP), strict=False)
    players = {one["id"]: room.join(gm.invite(one["name"]), device) for one, device in seated}
    gm.start()
    gm.settle()

    Brawl(example["map"], gm, players).fight_until_one_side_is_down()

    gm.rule("end_encounter", on="the table")
    gm.confirm()
    for seat in (gm, *players.values()):
        expect(seat.headline).to_have_text("The encounter is over")
