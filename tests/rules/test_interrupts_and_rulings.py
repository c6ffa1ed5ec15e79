"""Reactions to damage and turns stay right when the GM rules in the middle of them, and never run without end."""

from types import SimpleNamespace

import pytest

from counterturn_domain.engine.events import Rolled
from counterturn_domain.engine.frames import Frame
from counterturn_domain.engine.interrupts.triggers import GoingDown, TookDamage
from counterturn_domain.engine.mechanics.damage import deal_damage
from counterturn_domain.engine.model.content import Content, HouseRules, Setup
from counterturn_domain.engine.model.steps import Rejected
from counterturn_domain.grid.board import drawn
from tests.rules.omens import O1, Hit, Omen, Sheet
from tests.rules.test_interrupts import OMENS, ROUND, WOUND, asked, bram, play, table
from tests.support.arena import Fight


def test_a_command_that_never_settles_is_rejected(monkeypatch):
    monkeypatch.setattr(Omen, "run", lambda self, play: deal_damage(play, self.who, (O1.term("thorns", 1),)) or ())
    with pytest.raises(Rejected, match="without end"):
        play(table(heeds="TookDamage"), *WOUND)


def test_a_ruling_on_one_who_is_going_down_does_not_ask_again():
    fight = asked("GoingDown")
    fight.gm.set("bram", gauge="prayers", to=5)
    fight.bram.pass_()
    assert (fight.waiting, bram(fight).down) == (None, True)


def test_removing_one_roller_does_not_roll_the_others_again():
    sheets = tuple(
        Sheet(id=who, name=who, side="party", at=(x, 0), initiative=-x, dice_in="on_round_start", orders={"dice": dice})
        for x, (who, dice) in enumerate({"ada": "rolled", "bram": "rolled", "cora": "entered"}.items())
    )
    setup = Setup("Omens", "omens", drawn("..."), HouseRules(entered_dice=True), Content(), sheets)
    fight = Fight(SimpleNamespace(system=OMENS, setup=setup))
    fight.gm.start()
    play(fight, *ROUND)
    assert not any(isinstance(event, Rolled) for event in fight.gm.remove("ada", dice=None))


def test_a_mark_for_this_turn_does_not_last_another_round():
    fight = asked("MarkExpiring")
    fight.gm.condition("cora", name="prone", until="this_turn")
    fight.bram.pass_()
    assert (fight.turn, fight.state.fighters["cora"].marks) == ("cora", ())


class BlowAtCora(Frame):
    def others(self):
        return ("cora",)


def test_one_who_is_going_down_is_still_asked(monkeypatch):
    hit = Hit.perform
    monkeypatch.setattr(Hit, "perform", lambda *given: [*hit(*given), BlowAtCora(who="ada")])
    fight = asked("GoingDown")
    monkeypatch.setattr(Omen, "triggers", (GoingDown,))
    fight.gm.remove("cora")
    assert fight.waiting == ("bram", "omen")


def test_a_trigger_names_no_source_that_has_been_removed(monkeypatch):
    fight, seen = asked("TakingDamage"), []
    fight.gm.remove("ada")
    monkeypatch.setattr(Omen, "set_off", lambda system, state, watcher, trigger: seen.append(trigger))
    fight.bram.pass_()
    assert {trigger.source for trigger in seen if isinstance(trigger, TookDamage)} == {None}
