"""What the GM of a crowd is offered while setting up."""

import json

from counterturn_projections.offers.form_fields import MOST_NEAR_LISTED
from counterturn_server.importers.encounter_file import parse_encounter
from tests.support.arena import Fight


def test_each_of_a_hidden_crowd_can_ready_against_the_nearest():
    crowd = [
        {"id": f"{side}_{x}", "template": "goblin", "side": side, "at": [x, y], "hidden": side == "foes"}
        for y, side in enumerate(("foes", "party"))
        for x in range(21)
    ]
    file = {"rules": "counter-actions", "map": {"width": 21, "height": 2}, "combatants": crowd, "fog": False}
    menus = Fight(parse_encounter(json.dumps(file), "json")).offer().menus

    last = next(menu for menu in menus if menu.by == "foes_20")
    readied = next(option for option in last.options if option.label.startswith("Ready: Attack"))
    listed = {field.name: {choice.value for choice in field.choices} for field in readied.fields}
    nearest = {f"party_{20 - n}" for n in range(MOST_NEAR_LISTED)}
    for name in ("when.who", "then.target"):
        assert {who for who in listed[name] if who.startswith("party_")} == nearest
