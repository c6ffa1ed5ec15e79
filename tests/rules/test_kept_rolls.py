"""The rolls that a waiting frame has made stand."""

from types import SimpleNamespace

from counterturn_domain.engine.events import Rolled
from counterturn_domain.engine.model.content import Content, HouseRules, Setup
from counterturn_domain.grid.board import drawn
from tests.rules.omens import Sheet
from tests.rules.test_interrupts import OMENS, ROUND, play
from tests.support.arena import Fight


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
