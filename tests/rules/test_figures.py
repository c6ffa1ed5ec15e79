"""The figures that are shown beside a sheet are the ones that it plays with."""

import json

import pytest

from counterturn_domain.dice import parse
from counterturn_domain.engine.events import Harmed, Judged, Rolled
from counterturn_domain.engine.mechanics.rolls import total
from counterturn_server.importers.encounter_file import parse_encounter
from counterturn_server.preparing.review import review_sheet
from counterturn_server.systems import SYSTEMS
from tests.support.arena import arena

FIELD = "\n".join(["A . . . . .", *[". . . . . ."] * 4, ". . . . . B"])


def starter(rules):
    return parse_encounter(json.dumps({"rules": rules, "map": "."}), "json").setup.content


def every_sheet(rules):
    return pytest.mark.parametrize("template", starter(rules).sheets)


def duel(rules, template, orders):
    """The sheet as Ada, beside a plain Bram, and the figures that the preparing page shows for it. Neither reacts."""
    content = starter(rules)
    sheet, powers = content.sheets[template], content.abilities | content.spells
    unasked = {id: "never" for id in (*sheet.abilities, *sheet.spells) if powers[id].when}
    ada = {"template": template, "side": "party", "hidden": False, "orders": orders | unasked}
    quiet = dict.fromkeys(orders, "never")
    fight = arena(FIELD, rules, ada=ada, bram={"at": [sheet.size, 0], "orders": quiet})
    figures = review_sheet(SYSTEMS[rules], content, {"id": "ada", "template": template})[1].figures
    return fight, {figure.label: figure.text for figure in figures}


def rolled(events, purpose):
    (roll,) = (one for one in events if isinstance(one, Rolled) and (one.who, one.purpose) == ("ada", purpose))
    return roll


def same_dice(figure, roll):
    shown, thrown = parse(figure), parse(roll.dice)
    return (shown.sides, shown.flat) == (thrown.sides, thrown.flat + total(roll.terms))


def take(figures, beginning):
    """Removes a figure once it is checked, so that a test can end by seeing none left."""
    return figures.pop(next(label for label in figures if label.startswith(beginning)))


@every_sheet("action-points")
def test_action_points_figures_are_what_is_rolled(template):
    fight, figures = duel("action-points", template, {"defense": "ask", "counter": "never"})
    me, attacked = fight.state.fighters["ada"], fight.branch()
    assert int(take(figures, "AP")) == fight.ada.ap
    for special in me.sheet.special_moves:
        assert int(take(figures, f"Uses of {special.replace('_', ' ')}")) == me.gauges[f"uses.{special}"]
    assert same_dice(take(figures, "Attack"), rolled(fight.ada.attack("bram", dice=None), "attack"))
    if me.held("off"):
        off_hand = fight.ada.attack("bram", hand="off", dice=None)
        assert same_dice(take(figures, "Off-hand attack"), rolled(off_hand, "attack"))

    attacked.ada.end_turn()
    attacked.bram.attack("ada")
    dodged = attacked.branch().ada.dodge(to=(0, 1), dice=None)
    assert int(take(figures, "Dodge")) == next(total(one.against) for one in dodged if isinstance(one, Judged))
    for hand in filter(me.held, ("main", "off")):
        assert same_dice(take(figures, "Parry"), rolled(attacked.branch().ada.parry(hand=hand, dice=None), "parry"))
    assert figures == {}


@every_sheet("counter-actions")
def test_counter_actions_figures_are_what_is_rolled(template):
    fight, figures = duel("counter-actions", template, {"feint": "never", "counter_action": "never"})
    me, attacked = fight.state.fighters["ada"], fight.branch()
    assert (int(take(figures, "Actions")), int(take(figures, "Feet"))) == (fight.ada.actions, fight.ada.movement)
    if me.held("off"):
        off_hand = fight.branch().ada.attack("bram", hand="off", dice=None)
        assert same_dice(take(figures, "Off-hand attack"), rolled(off_hand, "attack"))
    damage = take(figures, "Damage")
    blow = fight.ada.attack("bram", dice=[9, 1, *[1] * len(parse(damage).sides)])
    assert same_dice(take(figures, "Attack"), rolled(blow, "attack"))
    assert same_dice(damage, rolled(blow, "damage"))

    attacked.ada.end_turn()
    attacked.gm.modifier("bram", label="sure", on="attack", amount=99)
    defense = take(figures, "Defense")
    blow = attacked.bram.attack("ada", dice=[5, *[1] * len(parse(defense).sides), 4])
    assert same_dice(defense, rolled(blow, "defense"))
    assert int(take(figures, "Reduction")) == 4 - next(total(one.terms) for one in blow if isinstance(one, Harmed))
    assert figures == {}


def test_the_starter_knight_is_shown_the_penalty_for_his_shield():
    assert duel("action-points", "knight", {})[1]["Attack, sword"] == "d20+4"
