"""Why, why not, contests, the report and `verify`, with no map."""

from counterturn_projections.audit.report import report
from counterturn_server.audit.verifying import verify
from tests.audit.test_why import ask, viewer
from tests.rules.test_interjecting import JEER, after_adas_blow, answer, faces, interject
from tests.rules.test_no_map import ACTIONS, settle, table
from tests.support.sealed_log import log_of


def reasons(fight, words, who):
    return [it.text for it in ask(fight, words).reactions if it.who.id == who]


def test_why_not_says_who_was_not_close_and_what_to_do():
    fight, _ = after_adas_blow()
    assert reasons(fight, "Ada attacks", "bram") == ["Bram was asked: feint."]
    assert "Dov was not known to be close to Ada. One who was can interject" in reasons(fight, "Ada attacks", "dov")[-1]


def test_why_not_knows_whose_reach_a_move_left_and_whose_it_stayed_in():
    fight, _ = after_adas_blow()
    fight.gm.closeness("ada", to="dov")
    fight.ada.move(leaves=["bram"])
    settle(fight)
    stayed = reasons(fight, "Ada moves", "dov")
    assert any("No step took Ada from inside Dov's melee reach" in text for text in stayed)
    assert not any("close" in text for text in stayed)


def test_why_not_explains_an_ability_that_needs_closeness():
    fight = table(dov={"abilities": ["jeer"]}, abilities={"jeer": JEER})
    fight.ada.attack("bram")
    settle(fight)
    assert any("not known to be close" in text for text in reasons(fight, "Ada attacks", "dov"))


def test_an_amendment_mends_closeness_and_keeps_the_dice():
    fight = table(ACTIONS, bram={"orders": {"feint": "never"}})
    fight.seat("dov")
    rolled = fight.ada.attack("bram", dice=None)
    fight.dov.contest(entry=fight.table.n, note="I stand right there.", seat="dov")
    change = {"do": "closeness", "target": "dov", "to": "ada"}
    fight.gm.verdict(contest=fight.table.n, verdict="amend", changes=[change], reason="So you do.")
    assert fight.waiting == ("dov", "feint")
    assert faces(fight.dov.pass_(dice=None), "ada") == faces(rolled, "ada")


def test_an_interjection_is_explained_verified_and_counted_once_and_can_be_contested():
    fight, _ = after_adas_blow()
    interject(fight, "dov", "feint", "ada")
    again = answer(fight)
    fight.dov.contest(entry=fight.table.n, note="Ada had cover.", seat="dov")
    change = {"do": "condition", "target": "cora", "name": "prone"}
    amended = fight.gm.verdict(contest=fight.table.n, verdict="amend", changes=[change], reason="Yes.")
    assert faces(amended, "ada") == faces(again, "ada")
    assert "Dov feints." in fight.told(last=1)
    assert ask(fight, "Dov feints")
    assert verify(log_of(fight)).decided == fight.table.n
    assert [one.attacks for one in report(viewer(fight)).combatants[0].rounds] == [1]
