"""The bot where a menu is too large to list, and in fights that grow too large to finish."""

import asyncio
import json

import pytest

from counterturn_server.cli.simulating import _charts
from counterturn_server.importers.encounter_file import parse_encounter
from counterturn_server.simulation import forecast
from counterturn_server.simulation.forecasting import MOST_CUT_SHORT
from tests.bot.playing import wish_of_a_client
from tests.support.arena import arena


@pytest.mark.parametrize("effect", [{"damage": "3d6"}, {"effects": [{"do": "damage", "amount": "3d6"}]}])
def test_a_client_aims_an_area_whose_centers_are_not_listed(effect):
    field = ["A" + " ." * 40 + " B" + " ." * 28, *[". " * 70] * 69]
    spells = {"meteor": {"range": 500, "area": 10 if "damage" in effect else {"shape": "burst", "size": 10}} | effect}
    fight = arena("\n".join(field), "counter-actions", spells=spells, ada={"template": "mage", "spells": ["meteor"]})
    [option] = [it for it in fight.offer().menus[0].options if it.step.get("spell") == "meteor" and it.group != "Ready"]
    assert [it.choices for it in option.fields if it.kind == "tile"] == [()]

    step = wish_of_a_client(fight)

    assert step.get("spell") == "meteor"
    fight.take(fight.command("ada", step))


def test_a_forecast_of_summons_that_multiply_ends_early_and_says_why():
    splitting = {"when": "turn_start", "automatic": True, "if": {"actor": {"is": "me"}}}
    ooze = {"abilities": ["split"], "health": 1_000}
    file = {
        "rules": "counter-actions",
        "map": False,
        "abilities": {"split": splitting | {"effects": [{"do": "summon", "template": "ooze", "count": 20}]}},
        "sheets": {"ooze": ooze},
        "combatants": [{"id": side, "side": side} | ooze for side in ("red", "blue")],
    }
    result = asyncio.run(forecast(parse_encounter(json.dumps(file), "json").setup, 1_000, 1, cores=1))

    assert (result.fights, result.cut_short, result.stalemate.value) == (MOST_CUT_SHORT, MOST_CUT_SHORT, 1)
    assert "4 of 4 fights grew too large to finish" in "\n".join(_charts(result))
