"""What a line says as data."""

import pytest

from counterturn_projections.audience import Audience
from counterturn_projections.narration.entries import narrate
from counterturn_server.systems import SYSTEMS
from tests.support.arena import arena
from tests.support.random_play import Players, random_fight

DART = {"kind": "thrown", "damage": "1d6", "stat": "dex", "skill": "throwing", "range": 30}


def lines(fight, side=None, last=None):
    entries = fight.entries[-last:] if last else fight.entries
    return [line for entry in entries for line in narrate(fight.system, *entry, Audience(side)).lines]


def deeds(fight, side=None, last=None):
    return [line for line in lines(fight, side, last) if line.deed]


def test_an_exchange_holds_together_across_its_prompts():
    fight = arena(". A B", ada={"main_hand": "sword"}, bram={"main_hand": "sword"})
    fight.ada.attack("bram", part="torso")
    fight.bram.parry(dice=[2, 19])
    fight.bram.counter(part="torso")
    attack, parry, parried, counter = deeds(fight)
    assert [(it.who, it.deed, it.whom) for it in (attack, parry, parried, counter)] == [
        ("ada", "strike", ("bram",)),
        ("bram", "defend", ("ada",)),
        ("ada", "block", ("bram",)),
        ("bram", "strike", ("ada",)),
    ]
    assert (attack.label, parried.label) == ("sword", "parried")
    assert (attack.of, parry.of, parried.of, counter.of) == ("", attack.act, parry.act, parry.act)
    assert fight.view("party").acts == (attack.act, parry.act, counter.act)

    fight.ada.pass_(dice=[18, 5])
    assert fight.view("party").acts == ()
    for side, amount in (("party", 5), ("foes", None)):
        hit, wound = deeds(fight, side, last=1)
        assert (hit.deed, hit.of, wound.of) == ("hit", counter.act, counter.act)
        assert (wound.who, wound.deed, wound.part, wound.amount) == ("ada", "harm", "torso", amount)


def test_an_attack_from_afar_is_a_shot():
    fight = arena("A . . B", ada={"main_hand": "dart"}, weapons={"dart": DART})
    fight.ada.attack("bram", part="torso")
    assert [(it.deed, it.label) for it in deeds(fight, "foes")] == [("shoot", "dart")]


def test_an_area_has_its_tiles():
    burst = {"range": 30, "area": {"shape": "burst", "size": 5}, "effects": [{"do": "damage", "amount": 1}]}
    fight = arena("A . . . B . .", ada={"spells": ["pop"]}, spells={"pop": burst})
    fight.ada.cast(spell="pop", at=[4, 0])
    cast = deeds(fight, "foes")[0]
    assert (cast.deed, cast.label, cast.area) == ("cast", "pop", ((3, 0, 3),))


@pytest.mark.parametrize("rules", SYSTEMS)
def test_the_data_names_nobody_unseen_and_no_number_that_the_sentence_keeps_back(rules):
    fight = random_fight(rules, 4)
    players = Players(fight, 4, meddling=0)
    names = {who: one.name for who, one in fight.state.fighters.items()}
    for _ in range(60):
        players.take_one()
    told = deeds(fight, "party")
    assert len({line.deed for line in told}) > 3
    for line in told:
        assert not line.who or line.deed in ("block", "evade") or names[line.who] in line.text
        assert not line.amount or str(line.amount) in line.text
        assert not (line.whom and "somebody unseen" in line.text and len(line.whom) == 1)
