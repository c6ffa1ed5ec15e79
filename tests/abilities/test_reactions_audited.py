"""An ability's reaction is a prompt like any other: it keeps secrets, is explained, and can be undone and amended."""

import pytest

from counterturn_domain.engine.events import Fizzled
from tests.abilities.triggered import BRAMBLE, ME, both_games, health, hurts, trait, used, yard
from tests.audit.test_why import ask
from tests.support.armory import rule
from tests.support.served_table import take
from tests.support.twins import _gathered

RETORT = BRAMBLE | {"automatic": False}


def reasons(fight, words, seat="gm"):
    return [one.text for one in ask(fight, words, seat).reactions]


@both_games
def test_other_sides_learn_nothing_of_a_declined_prompt_but_the_wait(rules):
    fight = yard(rules, {"retort": RETORT}, bram=["retort"])
    seat = fight.seat("ada")
    fight.ada.ability("bram", name="prick")
    assert fight.view("party").waiting.text == "Waiting for the GM."
    fight.bram.pass_()
    assert fight.told("party", last=1) == []
    assert not [route for route, sent in _gathered(fight, seat.id, 3).items() if "retort" in sent.lower()]


@both_games
@pytest.mark.parametrize("change", [{"if": {"tags": ["fire"]}}, {"pay": {"sap": 9}}])
def test_other_sides_learn_nothing_of_an_unfired_trait(rules, change):
    sent = []
    for owned in ([], ["bramble"]):
        fight = yard(rules, {"bramble": BRAMBLE | change}, bram={"abilities": owned, "gauges": {"sap": {"most": 1}}})
        seat = fight.seat("ada")
        fight.ada.ability("bram", name="prick")
        sent.append(_gathered(fight, seat.id, 3))
    assert sent[0] == sent[1]


@rule("G26")
@both_games
@pytest.mark.parametrize(("sap", "fizzles"), [(1, True), (5, False)])
def test_a_secret_in_an_optional_if_is_tested_only_after_paying(rules, sap, fizzles):
    sly = RETORT | {"if": {"actor": {"at_least": {"sap": 3}}}, "uses": {"count": 1, "per": "rest"}}
    fight = yard(rules, {"sly": sly}, ada={"abilities": ["prick"], "gauges": {"sap": {"most": sap}}}, bram=["sly"])
    fight.ada.ability("bram", name="prick")
    events = fight.bram.ability(name="sly")
    assert (any(isinstance(one, Fizzled) for one in events), fight.ada.unharmed) == (fizzles, fizzles)
    fight.ada.ability("bram", name="prick")
    assert fight.waiting is None


@both_games
def test_a_foes_exact_wound_does_not_decide_whether_one_is_asked(rules):
    gloat = trait("harmed", automatic=False) | {"if": {"at_least": {"amount": 50}}}
    fight = yard(rules, {"gloat": gloat}, cora=["gloat"])
    fight.ada.ability("bram", name="prick")
    assert fight.waiting == ("cora", "reaction")
    assert fight.view("party").waiting.text == "Bram has taken damage from Ada. Cora may use gloat."


@both_games
def test_an_unseen_creatures_turn_brings_no_prompt(rules):
    lash = trait("turn_end", automatic=False) | {"if": {"not": {"actor": ME}}}
    fight = yard(rules, {"lash": lash}, ada=["lash"], bram={"hidden": True})
    fight.ada.end_turn()
    fight.bram.end_turn()
    assert (fight.waiting, fight.turn) == (None, "cora")
    fight.cora.end_turn()
    assert fight.waiting == ("ada", "reaction")


@rule("G26")
@both_games
def test_a_trait_is_not_set_off_by_a_stranger_behind_a_wall(rules):
    fight = yard(rules, {"tick": trait("turn_end")}, drawing="A # B", ada=["tick"])
    fight.ada.end_turn()
    assert used(fight) == [("ada", "tick")]
    fight.bram.end_turn()
    assert used(fight) == []


@both_games
@pytest.mark.parametrize(
    ("change", "orders", "told"),
    [
        ({}, {}, "Bram was asked: retort."),
        ({"automatic": True}, {}, "Bram's retort was set off."),
        ({}, {"retort": "always"}, "Bram's standing order answered: retort."),
        ({}, {"retort": "never"}, "No retort: Bram's standing order for it is never (G19)."),
        ({"if": {"tags": ["fire"]}}, {}, "No retort: That did not count as “fire” (G26)."),
        ({"if": {"actor": {"is": "ally"}}}, {}, "No retort: Ada is not an ally (G26)."),
        ({"if": {"at_least": {"amount": 3}}}, {}, "No retort: The damage was less than 3 (G26)."),
        (
            {"automatic": True, "if": {"actor": {"at_most": {"health": 0}}}},
            {},
            "No retort: Its condition turns on something that this side does not know (G26).",
        ),
    ],
)
def test_why_not_names_the_ability_to_its_owner_alone(rules, change, orders, told):
    fight = yard(rules, {"retort": RETORT | change}, bram={"abilities": ["retort"], "orders": orders})
    owner, other = fight.seat("bram"), fight.seat("ada")
    fight.ada.ability("bram", name="prick")
    assert [text for text in reasons(fight, "uses prick", owner.id) if "retort" in text] == [told]
    assert not [text for text in reasons(fight, "uses prick", other.id) if "retort" in text]


@both_games
def test_why_not_explains_a_step_and_a_turns_start(rules):
    abilities = {"pounce": trait("in_reach"), "knit": trait("turn_start") | {"if": {"actor": ME}}}
    fight = yard(rules, abilities, drawing="A . . . B\nC . . . .", cora=["knit"], bram=["pounce"])
    fight.ada.move(path=[(1, 0)])
    assert "No pounce: No step brought Ada within Bram's reach, in plain sight (G26)." in reasons(fight, "Ada moves")
    fight.ada.end_turn()
    assert "No knit: Bram is not its owner (G26)." in reasons(fight, "Bram's turn")


@both_games
def test_why_leads_from_a_wound_through_the_trait_to_the_blow(rules):
    fight = yard(rules, {"bramble": BRAMBLE}, bram=["bramble"])
    fight.ada.ability("bram", name="prick")
    assert [(cause.text, cause.by) for cause in ask(fight, "Ada takes 1").causes] == [
        ("Ada uses prick at Bram.", "Declared by the GM"),
        ("Bram's bramble takes effect on Ada.", "Set off by itself"),
    ]


@both_games
def test_a_prompt_can_be_answered_as_it_was_asked_while_the_table_is_paused(rules):
    fight = yard(rules, {"retort": RETORT}, bram=["retort"])
    seat = fight.seat("bram")
    fight.ada.ability("bram", name="prick")
    fight.gm.pause()
    fight.bram.order(prompt="retort", answer="never", seat=seat.id)
    fight.bram.ability(name="retort")
    assert used(fight) == [("bram", "retort")]


@both_games
def test_an_undo_brings_the_prompt_back(rules):
    fight = yard(rules, {"retort": RETORT}, bram=["retort"])
    fight.ada.ability("bram", name="prick")
    asked = fight.state
    fight.bram.ability(name="retort")
    fight.gm.undo()
    assert fight.state == asked


@both_games
def test_a_pass_is_amended_to_the_ability_and_an_amended_trait_keeps_its_dice(rules):
    abilities = {"retort": RETORT, "bramble": BRAMBLE | {"effects": [hurts("1d4")]}}
    fight = yard(rules, abilities, bram=["bramble", "retort"])
    before = health(fight, "ada")
    fight.ada.ability("bram", name="prick", dice=[3])
    blow = fight.table.n
    fight.bram.pass_()
    fight.gm.contest(entry=fight.table.n, note="He meant to.")
    instead = {"do": "ability", "name": "retort"}
    fight.gm.verdict(contest=fight.table.n, verdict="amend", instead=instead, reason="So he did.")
    assert (used(fight), health(fight, "ada")) == ([("bram", "retort")], before - 4)

    fight.gm.contest(entry=blow, note="Once more.")
    prone = {"do": "condition", "target": "cora", "name": "prone"}
    fight.gm.verdict(contest=fight.table.n, verdict="amend", changes=[prone], reason="She was.", dice=None)
    assert used(fight) == [("ada", "prick"), ("bram", "bramble"), ("bram", "retort")]
    assert health(fight, "ada") == before - 4


UNWEAVING = """
rules = "action-points"
map = "..."
combatants = [
  {id = "ada", name = "Ada", side = "party", at = [0, 0], initiative = 3, spells = ["bolt"]},
  {id = "bram", name = "Bram", side = "foes", at = [1, 0], initiative = 2, spells = ["unweave"]},
  {id = "cora", name = "Cora", side = "party", at = [2, 0], initiative = 1, spells = ["unweave"]},
]
spells.bolt.effects = [{do = "damage", amount = 2}]

[spells.unweave]
when = "declared"
if = {actor = {is = "enemy"}, tags = ["spell"]}
effects = [{do = "cancel"}]
"""


async def test_a_nested_prompt_survives_a_killed_server_and_so_does_its_loop_guard(own_server, served_table):
    gm = (await served_table.begin(own_server, UNWEAVING)).gm
    link = await gm.invite("cora")
    cora = await served_table.sit(link.secret)
    await take(gm, "ada", {"do": "cast", "spell": "bolt", "target": "bram"})
    await take(gm, "bram", {"do": "cast", "spell": "unweave"})
    await served_table.settle()
    assert cora.view.waiting.text == "Bram casts a spell. Cora may use unweave."

    own_server.restart()
    again = await served_table.sit(link.secret)
    assert (again.view.waiting, again.offer) == (cora.view.waiting, cora.offer)
    await take(again, "cora", {"do": "cast", "spell": "unweave"})
    await served_table.settle()
    assert again.view.waiting is None
    assert [line.text for line in again.lines[-2:]] == ["Bram's unweave fizzles.", "Bram is wounded in the torso."]


@both_games
@pytest.mark.parametrize("automatic", [False, True])
def test_why_a_blow_did_less_names_the_ability_that_changed_it(rules, automatic):
    blunt = {"when": "harming", "automatic": automatic, "effects": [{"do": "change", "scale": "half"}]}
    fight = yard(rules, {"blunt": blunt}, bram=["blunt"])
    fight.ada.ability("bram", name="prick")
    if not automatic:
        fight.bram.ability(name="blunt")
    assert ["blunt" in one.text.lower() for one in ask(fight, "Bram takes", "gm").answers] == [True]
