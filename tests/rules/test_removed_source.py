"""Damage outlives whoever dealt it."""

from counterturn_domain.engine.interrupts.triggers import TookDamage
from tests.rules.omens import Omen
from tests.rules.test_interrupts import asked


def test_a_trigger_names_no_source_that_has_been_removed(monkeypatch):
    fight, seen = asked("TakingDamage"), []
    fight.gm.remove("ada")
    monkeypatch.setattr(Omen, "set_off", lambda system, state, watcher, trigger: seen.append(trigger))
    fight.bram.pass_()
    assert {trigger.source for trigger in seen if isinstance(trigger, TookDamage)} == {None}
