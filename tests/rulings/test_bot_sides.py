"""Who plays a combatant that joins a side."""

import pytest

from tests.support.armory import ca

WHOLE_SIDE = {"do": "bot", "side": "foes"}


def on_each(do, *combatants, **fields):
    return [{"do": do, "target": who, **fields} for who in combatants]


@pytest.mark.parametrize(
    ("rulings", "side", "by_the_bot"),
    [
        ([], "foes", False),
        ([WHOLE_SIDE], "foes", True),
        ([WHOLE_SIDE], "party", False),
        ([WHOLE_SIDE], "beasts", False),
        ([WHOLE_SIDE, {**WHOLE_SIDE, "plays": False}], "foes", False),
        ([WHOLE_SIDE, *on_each("bot", "bram", plays=False)], "foes", True),
        ([WHOLE_SIDE, *on_each("bot", "bram", "dov", plays=False)], "foes", False),
        ([WHOLE_SIDE, *on_each("remove", "bram", "dov")], "foes", True),
        (on_each("bot", "bram"), "foes", False),
        (on_each("bot", "bram", "dov"), "foes", True),
    ],
)
def test_a_newcomer_is_the_bots_if_the_bot_plays_its_side(rulings, side, by_the_bot):
    fight = ca("A B D .")
    for ruling in rulings:
        fight.take(fight.command("gm", ruling))
    fight.gm.add(sheet={"id": "imp", "side": side, "at": [3, 0], "initiative": 1})
    assert fight.view().vitals["imp"].bot == by_the_bot


def test_a_newcomer_with_the_id_of_one_whom_the_bot_played_is_not_the_bots_for_that():
    fight = ca("A B D")
    fight.gm.bot("dov")
    fight.gm.remove("dov")
    fight.gm.add(sheet={"id": "dov", "side": "party", "at": [2, 0], "initiative": 1})
    assert not fight.view().vitals["dov"].bot
