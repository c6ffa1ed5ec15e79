"""A spell with the `counter` key is no more set off by its own use than one with a `when` (G27)."""

from counterturn_domain.engine.events import ReactionWithheld
from tests.support.arena import arena, refused

HUSH = {"counter": "casts", "actions": 1, "condition": "hushed"}


def duel(*brams):
    """Ada casts, Bram counters that, and Cora counters Bram."""
    fight = arena(
        "A . B . C",
        "counter-actions",
        spells={"hush": HUSH, "daze": HUSH | {"condition": "dazed"}},
        ada={"spells": ["hush"]},
        bram={"spells": list(brams)},
        cora={"spells": ["hush"]},
    )
    fight.ada.cast("bram", spell="hush")
    fight.bram.cast("ada", spell="hush")
    return fight, fight.cora.cast("bram", spell="hush")


def test_a_counter_spell_does_not_answer_what_stems_from_it():
    fight, events = duel("hush")
    assert fight.waiting is None
    assert ("bram", "G27") in [(it.who, it.objection.rule) for it in events if isinstance(it, ReactionWithheld)]


def test_another_counter_spell_still_does():
    fight, _ = duel("hush", "daze")
    assert [option.label for option in fight.options("bram") if not option.refused] == ["Daze", "Pass"]
    with refused("G27"):
        fight.bram.cast("cora", spell="hush")
