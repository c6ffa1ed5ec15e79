"""Reactions that set each other off for good do not hold up the server."""

import pytest

from counterturn_domain.engine.mechanics.damage import deal_damage
from counterturn_domain.engine.model.steps import Rejected
from tests.rules.omens import O1, Omen
from tests.rules.test_interrupts import WOUND, play, table


def test_a_command_that_never_settles_is_rejected(monkeypatch):
    monkeypatch.setattr(Omen, "run", lambda self, play: deal_damage(play, self.who, (O1.term("thorns", 1),)) or ())
    with pytest.raises(Rejected, match="without end"):
        play(table(heeds="TookDamage"), *WOUND)
