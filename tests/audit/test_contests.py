"""A player flags an entry, and the GM rules on it."""

import pytest

from counterturn_domain.engine.events import Prompted, Rolled
from counterturn_domain.engine.steps import Rejected
from counterturn_projections.audit.alternatives import alternatives
from counterturn_projections.audit.preview import preview
from counterturn_projections.wire.verdicts import Proposal
from tests.support.arena import arena, refused
from tests.support.ledger import annals_of

SWORDS = {"sword": {"kind": "one_handed", "damage": "1d8"}}
HIGH_GROUND = {"do": "modifier", "target": "ada", "label": "high ground", "on": "attack", "amount": 2}
COVER = {"do": "modifier", "target": "bram", "label": "cover", "on": "dodge", "amount": 5}


def duel(**more):
    fight = arena("A B .", weapons=SWORDS, ada={"main_hand": "sword"}, bram={"main_hand": "sword"}, **more)
    fight.seat("ada")
    fight.ada.attack("bram")
    return fight


def contest(fight, entry=None):
    fight.ada.contest(entry=entry or fight.table.n, note="Look again.", seat="ada")
    return fight.table.n


def rule(fight, contested, verdict, dice=(), **fields):
    return fight.gm.verdict(contest=contested, verdict=verdict, reason="So it is.", dice=dice, **fields)


def rolls(events):
    return [(event.purpose, event.faces, event.source) for event in events if isinstance(event, Rolled)]


def test_a_contest_that_stands_changes_nothing_and_everybody_hears_why():
    fight = duel()
    fight.bram.dodge(to=(2, 0), dice=[10])
    before = fight.state
    rule(fight, contest(fight), "stand")
    assert fight.state == before
    assert fight.told("foes", last=2) == [
        "Ada contests entry 5: Look again.",
        "The GM rules on the contest, and lets it stand. Reason: So it is.",
    ]
    assert [(one.by, one.verdict, one.reason) for one in fight.view("foes").contests] == [("Ada", "stand", "So it is.")]


@pytest.mark.parametrize("verdict", ["correct", "amend"])
def test_a_changed_result_opens_no_new_prompt_and_charges_nothing_twice(verdict):
    fight = duel()
    fight.bram.dodge(to=(2, 0), dice=[15, 4])
    change = (
        {"do": "damage", "target": "bram", "amount": 2} if verdict == "correct" else {**HIGH_GROUND, "on": "damage"}
    )
    events = rule(fight, contest(fight), verdict, changes=[change])
    assert (fight.bram.hp["torso"], fight.bram.ap, fight.ada.ap, fight.waiting) == (24, 15, 10, None)
    assert verdict == "amend" or not [event for event in events if isinstance(event, Prompted)]


def test_a_rewind_goes_back_to_the_prompt_and_says_that_the_dice_are_new():
    fight = duel()
    asked = fight.state
    fight.bram.dodge(to=(2, 0), dice=[15, 4])
    rule(fight, contest(fight), "rewind")
    assert fight.state == asked
    assert fight.told("party")[-1] == "What came after entry 4 is undone. Dice will be rolled afresh."


def test_an_amendment_keeps_the_dice_and_turns_a_hit_into_a_miss():
    fight = duel()
    fight.bram.dodge(to=(2, 0), dice=[15, 4])
    events = rule(fight, contest(fight), "amend", changes=[COVER])
    assert rolls(events) == [("attack", (15,), "kept")]
    assert (fight.bram.at, fight.bram.unharmed, fight.bram.ap) == ((2, 0), True, 15)
    assert "What came after entry 4 is undone. The same dice are kept." in fight.told("party", last=1)


def test_any_further_die_is_fresh():
    fight = duel()
    fight.bram.dodge(to=(2, 0), dice=[10])
    events = rule(fight, contest(fight), "amend", changes=[HIGH_GROUND], dice=[6])
    assert rolls(events) == [("attack", (10,), "kept"), ("damage", (6,), "entered")]
    assert (fight.bram.at, fight.bram.hp["torso"]) == ((1, 0), 24)


def test_luck_adds_a_fresh_die_to_the_kept_one():
    fight = duel()
    fight.bram.dodge(to=(2, 0), dice=[3])
    events = rule(fight, contest(fight), "amend", changes=[{**HIGH_GROUND, "amount": 0, "luck": "lucky"}], dice=None)
    attack = next(event for event in events if isinstance(event, Rolled))
    assert (attack.faces[0], attack.kept, attack.source, attack.first) == (3, (0,), "rolled", 0)


def test_another_answer_meets_the_same_attack_die():
    fight = duel()
    fight.bram.pass_(dice=[9, 4])
    events = rule(fight, contest(fight), "amend", instead={"do": "parry"}, dice=[20])
    assert rolls(events) == [("attack", (9,), "kept"), ("parry", (20,), "entered")]
    assert (fight.waiting, fight.bram.unharmed) == (("bram", "counter"), True)


def test_amending_a_declaration_goes_through_its_answers_again_and_undoes_what_came_later():
    fight = duel()
    declared = fight.table.n
    fight.bram.pass_(dice=[9, 4])
    fight.ada.end_turn()
    rule(fight, contest(fight, declared), "amend", instead={"do": "attack", "target": "bram", "part": "head"})
    assert (fight.bram.hp["head"], fight.bram.hp["torso"], fight.turn, fight.ada.ap) == (6, 30, "ada", 10)


def test_kept_dice_wait_out_a_prompt_that_the_amendment_opens():
    fight = arena("A B .", weapons=SWORDS, ada={"main_hand": "sword"}, bram={"conditions": ["prone"]})
    fight.seat("ada")
    fight.ada.attack("bram", dice=[15, 4])
    rule(fight, contest(fight), "amend", changes=[{"do": "lift", "target": "bram", "name": "prone"}])
    assert fight.waiting == ("bram", "defense")
    assert rolls(fight.bram.dodge(to=(2, 0))) == [("attack", (15,), "kept"), ("damage", (4,), "kept")]


def test_dice_that_an_amendment_did_not_need_are_gone_afterwards():
    fight = duel()
    fight.bram.dodge(to=(2, 0), dice=[15, 4])
    rule(fight, contest(fight), "amend", changes=[COVER])
    fight.gm.place("bram", at=(1, 0))
    fight.ada.attack("bram")
    assert rolls(fight.bram.pass_(dice=[2, 1])) == [("attack", (2,), "entered"), ("damage", (1,), "entered")]


def test_real_dice_are_not_asked_for_again():
    fight = duel(house_rules={"entered_dice": True})
    fight.ada.order(prompt="dice", answer="entered")
    fight.bram.dodge(to=(2, 0))
    fight.ada.enter_dice(faces=[15])
    rolled = fight.table.n
    fight.ada.enter_dice(faces=[4])
    rule(fight, contest(fight, rolled), "amend", changes=[{**HIGH_GROUND, "on": "damage"}])
    assert (fight.bram.hp["torso"], fight.waiting) == (24, None)


@pytest.mark.parametrize(
    ("change", "dice", "last", "complete"),
    [(COVER, [15, 4], "Bram dodges the attack.", True), (HIGH_GROUND, [10], "Ada hits Bram.", False)],
)
def test_a_preview_goes_as_far_as_the_first_fresh_die(change, dice, last, complete):
    fight = duel()
    fight.bram.dodge(to=(2, 0), dice=dice)
    step = {"do": "verdict", "contest": contest(fight), "verdict": "amend", "changes": [change]}
    seen = preview(fight.system, fight.table, Proposal(step))
    assert (seen.lines[-1].text, seen.complete) == (last, complete)


def test_a_preview_says_why_a_verdict_would_be_refused():
    fight = duel()
    step = {"do": "verdict", "contest": contest(fight), "verdict": "amend"}
    seen = preview(fight.system, fight.table, Proposal(step))
    assert (seen.lines, "each need a change" in seen.refused) == ((), True)


def test_the_alternatives_to_an_answer_are_those_of_its_prompt_also_once_it_has_been_amended():
    fight = duel()
    asked = [option for option in fight.options("bram") if not option.refused]
    fight.bram.dodge(to=(2, 0), dice=[3])
    answered = fight.table.n
    rule(fight, contest(fight), "amend", changes=[{**HIGH_GROUND, "on": "damage"}])
    for entry in (answered, fight.table.n):
        found = alternatives(annals_of(fight), entry)
        assert (list(found.options), found.view.tokens["bram"].at) == (asked, (1, 0))


def test_an_amendment_can_itself_be_amended_to_another_answer():
    fight = duel()
    fight.bram.dodge(to=(2, 0), dice=[3])
    rule(fight, contest(fight), "amend", changes=[HIGH_GROUND])
    events = rule(fight, contest(fight), "amend", instead={"do": "parry"}, dice=[20])
    assert rolls(events) == [("attack", (3,), "kept"), ("parry", (20,), "entered")]
    assert "Ada rolls 5 for attack." in fight.told("party", last=1)


def test_a_ruling_has_no_alternatives():
    fight = duel()
    fight.gm.damage("bram", amount=1)
    assert alternatives(annals_of(fight), fight.table.n).options == ()


def test_a_verdict_needs_a_reason_an_open_contest_and_the_gm():
    fight = duel()
    contested = contest(fight)
    with refused("GM"):
        fight.gm.verdict(contest=contested, verdict="stand")
    with pytest.raises(Rejected):
        fight.gm.verdict(contest=contested, verdict="stand", reason="Mine.", seat="ada")
    with refused("GM"):
        rule(fight, contested, "correct", changes=[{"do": "undo"}])
    rule(fight, contested, "stand")
    with refused("GM"):
        rule(fight, contested, "rewind")


def test_a_contest_outlives_a_rewind_and_a_seat_has_only_so_many():
    fight = duel()
    for _ in range(5):
        contest(fight, 2)
    fight.gm.undo()
    assert len(fight.view("party").contests) == 5
    with refused("G14"):
        contest(fight, 2)


def test_only_a_finished_encounter_is_opened_and_then_it_stays_finished():
    fight = duel()
    with refused("GM"):
        fight.gm.disclose()
    fight.gm.end_encounter()
    fight.gm.disclose()
    with refused("GM"):
        fight.gm.undo()
