"""Explaining every line of an entry does not decide that entry again for each of them."""

from unittest.mock import Mock

from counterturn_projections.audit import history
from counterturn_server.audit.replay_export import replay_export
from tests.abilities.triggered import BRAMBLE, hurts, yard
from tests.audit.test_why import viewer


def test_an_export_decides_each_entry_once(monkeypatch):
    monkeypatch.setattr(history, "triggers_raised", deciding := Mock(wraps=history.triggers_raised))
    flurry = {"effects": [hurts(1) | {"times": 3}]}
    fight = yard("counter-actions", {"flurry": flurry, "bramble": BRAMBLE}, ada=["flurry"], bram=["bramble"])
    fight.ada.ability("bram", name="flurry")
    assert len(replay_export(viewer(fight)).explained) > 2 * fight.table.n
    assert 0 < deciding.call_count <= fight.table.n
