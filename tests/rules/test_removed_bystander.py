"""Removing one target of a step leaves the others their reactions to its damage."""

from counterturn_domain.engine.frames import Frame
from counterturn_domain.engine.interrupts.triggers import GoingDown
from tests.rules.omens import Hit, Omen
from tests.rules.test_interrupts import asked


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
