"""A player flags an entry, and the GM rules on it."""

import pytest

from counterturn_domain.engine.commands.next_encounter import next_encounter_step
from counterturn_domain.engine.events import Prompted, Rolled
from counterturn_domain.engine.model.steps import Rejected
from counterturn_projections.audit.alternatives import alternatives, changes
from counterturn_projections.audit.preview import preview
from counterturn_projections.offers.seat_offer import rulings
from counterturn_projections.wire.verdicts import VerdictProposal
from tests.support.arena import Refusal, arena, refused
from tests.support.sealed_log import history_of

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
    fight = amended_so_that_bram_is_asked()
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


def test_real_dice_are_all_asked_for_once_an_undo_has_dropped_the_kept_ones():
    fight = duel(house_rules={"entered_dice": True})
    fight.bram.dodge(to=(2, 0), dice=[3])
    fight.ada.order(prompt="dice", answer="entered")
    rule(fight, contest(fight, fight.table.n - 1), "amend", changes=[{**HIGH_GROUND, "luck": "lucky"}])
    assert rolls(fight.ada.enter_dice(faces=[2])) == [("attack", (3, 2), "entered")]
    fight.gm.undo()
    assert rolls(fight.ada.enter_dice(faces=[2])) == []
    assert rolls(fight.ada.enter_dice(faces=[2, 1])) == [("attack", (2, 1), "entered")]


def amended_so_that_bram_is_asked():
    fight = arena("A B .", weapons=SWORDS, ada={"main_hand": "sword"}, bram={"conditions": ["prone"]})
    fight.seat("ada")
    fight.ada.attack("bram", dice=[15, 4])
    rule(fight, contest(fight), "amend", changes=[{"do": "lift", "target": "bram", "name": "prone"}])
    return fight


@pytest.mark.parametrize("way_back", ["verdict", "undo", "rewind"])
def test_going_back_to_a_prompt_that_an_amendment_opened_gives_fresh_dice(way_back):
    fight = amended_so_that_bram_is_asked()
    asked = fight.table.n
    fight.bram.pass_()
    if way_back == "verdict":
        rule(fight, contest(fight), "rewind")
    else:
        fight.gm.do(way_back, **{"to": asked} if way_back == "rewind" else {})
    assert fight.told("party")[-1].endswith("Dice will be rolled afresh.")
    assert rolls(fight.bram.pass_(dice=[9, 1])) == [("attack", (9,), "entered"), ("damage", (1,), "entered")]


def test_a_die_that_is_kept_through_two_amendments_is_still_one_die():
    fight = amended_so_that_bram_is_asked()
    fight.bram.pass_()
    events = rule(fight, contest(fight), "amend", changes=[{**HIGH_GROUND, "luck": "lucky"}], dice=[2])
    assert rolls(events) == [("attack", (15, 2), "entered"), ("damage", (4,), "kept")]


def test_an_amendment_of_one_that_is_still_waiting_keeps_its_dice():
    fight = amended_so_that_bram_is_asked()
    rule(fight, contest(fight), "amend", changes=[HIGH_GROUND])
    assert rolls(fight.bram.pass_()) == [("attack", (15,), "kept"), ("damage", (4,), "kept")]


def test_a_change_that_closes_the_prompt_keeps_the_dice_and_waits_for_the_other_changes():
    fight = duel()
    fight.bram.dodge(to=(2, 0), dice=[15, 4])
    surprised = {"do": "condition", "target": "bram", "name": "surprised"}
    events = rule(fight, contest(fight), "amend", changes=[surprised, {**HIGH_GROUND, "on": "damage"}])
    assert rolls(events) == [("attack", (15,), "kept"), ("damage", (4,), "kept")]
    assert (fight.bram.hp["torso"], fight.bram.ap) == (24, 20)


def offered_changes(fight, entry, target):
    return {option.step["do"]: option for option in changes(history_of(fight), entry, target)}


def test_after_the_end_an_amendment_is_offered_the_changes_that_fit_the_contested_moment():
    fight = duel()
    fight.gm.modifier("bram", label="cover", on="dodge", amount=5)
    fight.bram.dodge(to=(2, 0), dice=[15])
    dodged = fight.table.n
    fight.gm.lift("bram", name="cover")
    fight.gm.end_encounter()
    contested = contest(fight, dodged)
    assert {"lift", "modifier"}.isdisjoint(offered_changes(fight, None, "bram"))
    assert "lift" in offered_changes(fight, dodged, "bram")
    assert {"undo", "redo", "order", "pause", "revoke", "disclose"}.isdisjoint(offered_changes(fight, dodged, None))
    rule(fight, contested, "amend", changes=[{"do": "lift", "target": "bram", "name": "cover"}], dice=[4])
    assert (fight.state.phase, fight.bram.hp["torso"]) == ("fighting", 26)


def test_a_second_amendment_can_lift_what_the_first_one_added():
    fight = duel()
    fight.bram.dodge(to=(2, 0), dice=[15, 4])
    rule(fight, contest(fight), "amend", changes=[COVER])
    assert "lift" in offered_changes(fight, fight.table.n, "bram")
    events = rule(fight, contest(fight), "amend", changes=[{"do": "lift", "target": "bram", "name": "cover"}], dice=[6])
    assert rolls(events) == [("attack", (15,), "kept"), ("damage", (6,), "entered")]


VERDICTS = {"stand": {}, "correct": {"changes": [COVER]}, "rewind": {}, "amend": {"changes": [COVER]}}


def verdicts_shown(fight):
    return [one.verdict for one in fight.view("party").contests]


@pytest.mark.parametrize("verdict", VERDICTS)
def test_undo_takes_a_verdict_back_and_redo_gives_it_again(verdict):
    fight = duel()
    fight.bram.dodge(to=(2, 0), dice=[15, 4])
    hit, before = fight.table.n, fight.state
    contested = contest(fight)
    rule(fight, contested, verdict, **VERDICTS[verdict])
    after = fight.state
    fight.gm.undo()
    assert (fight.state, fight.table.undid(hit), verdicts_shown(fight)) == (before, False, [None])
    assert fight.told("party")[-1] == "The verdict is undone, and the contest of entry 5 is waiting again."
    fight.gm.redo()
    assert (fight.state, verdicts_shown(fight)) == (after, [verdict])
    fight.gm.undo()
    rule(fight, contested, "amend", changes=[COVER])
    assert (fight.bram.unharmed, verdicts_shown(fight)) == (True, ["amend"])


def test_redo_takes_back_a_verdict_to_rewind_and_nothing_does_once_the_dice_have_fallen_again():
    fight = duel()
    fight.bram.dodge(to=(2, 0), dice=[15, 4])
    hit, contested = fight.state, contest(fight)
    rule(fight, contested, "rewind")
    fight.gm.redo()
    assert (fight.state, verdicts_shown(fight)) == (hit, [None])
    rule(fight, contested, "rewind")
    fight.bram.dodge(to=(2, 0), dice=[20, 8])
    fight.gm.undo()
    fight.gm.undo()
    assert (fight.bram.unharmed, fight.waiting, verdicts_shown(fight)) == (True, None, ["rewind"])


@pytest.mark.parametrize(("verdict", "afterwards"), [("stand", "stand"), ("correct", None)])
def test_a_rewind_over_another_verdict_reopens_its_contest_only_if_something_of_it_is_lost(verdict, afterwards):
    fight = duel()
    fight.bram.dodge(to=(2, 0), dice=[15, 4])
    first = contest(fight)
    fight.ada.end_turn()
    second = contest(fight)
    rule(fight, first, verdict, **VERDICTS[verdict])
    rule(fight, second, "rewind")
    assert verdicts_shown(fight) == [afterwards, "rewind"]


@pytest.mark.parametrize(
    ("verdict", "warning"),
    [
        ("correct", None),
        ("rewind", "undoes 6 steps of play, up to round 3. It reopens the fight. Redo takes the verdict back"),
        ("amend", "undoes 5 later steps of play, up to round 3. It reopens the fight. Undo takes the verdict"),
    ],
)
def test_a_preview_says_how_much_play_a_verdict_undoes(verdict, warning):
    fight = duel()
    fight.bram.dodge(to=(2, 0), dice=[15, 4])
    contested = contest(fight)
    for _ in range(4):
        fight[fight.turn].end_turn()
    fight.gm.end_encounter()
    step = {"do": "verdict", "contest": contested, "verdict": verdict, **VERDICTS[verdict]}
    said = preview(fight.system, fight.table, VerdictProposal(step)).warning
    assert said.startswith(f"This goes back to Ada's turn in round 1, and {warning}") if warning else said is None


def test_a_waiting_contest_stops_the_next_encounter_and_the_opening_of_the_log():
    fight = duel()
    fight.gm.end_encounter()
    setup, contested = fight.entries[0][1].step.setup, contest(fight, 4)
    with pytest.raises(Rejected, match="A contest is waiting"):
        next_encounter_step(fight.system, fight.table, setup, setup.content)
    with pytest.raises(Refusal, match="A contest is waiting"):
        fight.gm.disclose()
    rule(fight, contested, "stand")
    assert next_encounter_step(fight.system, fight.table, setup, setup.content).veterans
    assert "final" in next(
        one.warning for one in rulings(fight.system, fight.table, None) if one.step["do"] == "disclose"
    )
    fight.gm.disclose()


@pytest.mark.parametrize(
    ("change", "dice", "last", "complete"),
    [(COVER, [15, 4], "Bram dodges the attack.", True), (HIGH_GROUND, [10], "Ada hits Bram.", False)],
)
def test_a_preview_goes_as_far_as_the_first_fresh_die(change, dice, last, complete):
    fight = duel()
    fight.bram.dodge(to=(2, 0), dice=dice)
    step = {"do": "verdict", "contest": contest(fight), "verdict": "amend", "changes": [change]}
    seen = preview(fight.system, fight.table, VerdictProposal(step))
    assert (seen.lines[-1].text, seen.complete) == (last, complete)


def test_a_preview_says_why_a_verdict_would_be_refused():
    fight = duel()
    step = {"do": "verdict", "contest": contest(fight), "verdict": "amend"}
    seen = preview(fight.system, fight.table, VerdictProposal(step))
    assert (seen.lines, "each need a change" in seen.refused) == ((), True)


def test_the_alternatives_to_an_answer_are_those_of_its_prompt_also_once_it_has_been_amended():
    fight = duel()
    asked = [option for option in fight.options("bram") if not option.refused]
    fight.bram.dodge(to=(2, 0), dice=[3])
    answered = fight.table.n
    rule(fight, contest(fight), "amend", changes=[{**HIGH_GROUND, "on": "damage"}])
    for entry in (answered, fight.table.n):
        found = alternatives(history_of(fight), entry)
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
    assert alternatives(history_of(fight), fight.table.n).options == ()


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
