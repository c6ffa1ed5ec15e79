"""Whole sheets at the table."""

import msgspec
import pytest

from counterturn_domain.engine.commands.rulings.new_sheets import Proposed, Returned
from counterturn_domain.engine.model.current_sheet import current_sheet
from counterturn_domain.engine.model.steps import Rejected
from counterturn_server.audit.verifying import verify
from tests.preparing.drafts import BOATHOOK
from tests.support.arena import Refusal, arena
from tests.support.sealed_log import log_of


def written(sheet, **changes):
    return msgspec.json.decode(msgspec.json.encode(sheet)) | changes


def sheet(fight, **changes):
    return written(fight.state.fighters["ada"].sheet, **changes)


def gear(fight):
    return sorted((item.slot, item.what) for item in fight.state.fighters["ada"].gear)


def proposal(fight):
    return fight.state.fighters["ada"].mark(Proposed)


@pytest.fixture
def staging():
    fight = arena("A . B", staging=True, ada={"main_hand": "sword", "off_hand": "shield", "notes": "cursed"})
    fight.seat("ada")
    return fight


def test_a_proposed_sheet_changes_nothing_until_the_gm_takes_it_and_the_log_verifies(staging):
    written = sheet(staging, name="Adela", end=2, main_hand="greatsword", off_hand=None)
    staging.ada.propose_sheet(sheet=written, seat="ada")
    assert (staging.ada.ap, staging.ada.main_hand, proposal(staging).sheet.notes) == (20, "sword", "")
    staging.gm.new_sheet("ada", sheet=written)
    assert (staging.ada.ap, gear(staging), proposal(staging)) == (24, [("main", "greatsword")], None)
    assert not [line for line in staging.told("foes") if "sheet" in line]
    staging.gm.start()
    verify(log_of(staging))


def test_a_sheet_cannot_change_what_is_the_gms(staging):
    staging.gm.new_sheet("ada", sheet=sheet(staging, id="eve", side="foes", at=[1, 0], notes="", initiative=99))
    kept = staging.state.fighters["ada"].sheet
    assert (kept.id, kept.side, kept.at, kept.notes, kept.initiative) == ("ada", "party", (0, 0), "cursed", 20)


def test_a_player_proposes_only_a_sound_sheet_of_their_own_and_accepts_none(staging):
    with pytest.raises(Refusal, match=r"no weapon 'swordd'"):
        staging.ada.propose_sheet(sheet=sheet(staging, main_hand="swordd"), seat="ada")
    with pytest.raises(Rejected):
        staging.bram.propose_sheet(sheet=sheet(staging), seat="ada")
    with pytest.raises(Rejected):
        staging.ada.new_sheet("ada", sheet=sheet(staging), seat="ada")


def test_a_proposal_that_is_not_taken_goes_back_with_the_reason_until_it_is_withdrawn(staging):
    for ending, why in (
        (lambda: staging.gm.decline_sheet("ada", reason="Too tough"), "The GM declined the new sheet: Too tough"),
        (lambda: staging.gm.new_sheet("ada", sheet=sheet(staging, level=2)), "The GM saved a different sheet."),
    ):
        staging.ada.propose_sheet(sheet=sheet(staging, end=9), seat="ada")
        assert staging.view("party").vitals["ada"].returned_sheet is None
        ending()
        assert (proposal(staging), staging.ada.ap) == (None, 20)
        assert staging.view("party").vitals["ada"].returned_sheet == why
    ada = staging.state.fighters["ada"]
    kept = ada.mark(Returned).brought_up_to_date(ada)
    assert (kept.endurance, kept.level) == (9, 2)
    staging.ada.withdraw_sheet(seat="ada")
    assert staging.state.fighters["ada"].marks == ()


def test_a_proposal_waits_through_the_fight_and_gives_back_nothing_that_was_used_up():
    fight = arena("A . B", staging=True, ada={"belt": ["salve"], "skills": {"swords": 1}})
    fight.seat("ada")
    wish = sheet(fight, end=2, belt=["salve", "rope"], skills={"swords": 1, "bows": 2})
    fight.ada.propose_sheet(sheet=wish, whole_gear=True, seat="ada")
    fight.gm.start()
    with pytest.raises(Refusal, match="before the fight or after it"):
        fight.ada.propose_sheet(sheet=wish, seat="ada")
    fight.gm.take("ada", what="salve")
    fight.gm.edit("ada", key="skills.swords", to=3)
    fight.gm.end_encounter()
    now = proposal(fight).brought_up_to_date(fight.state.fighters["ada"])
    assert (now.endurance, now.belt, now.skills) == (2, ("rope",), {"swords": 3, "bows": 2})
    fight.gm.new_sheet("ada", sheet=written(now), whole_gear=True)
    assert (gear(fight), fight.state.fighters["ada"].marks) == ([("belt", "rope")], ())
    verify(log_of(fight))


@pytest.mark.parametrize("key", ["main_hand", "carries"])
@pytest.mark.parametrize("named", ["widowmaker", "widowmakr", "mace"])
def test_a_proposal_is_answered_the_same_whatever_a_hidden_foe_carries(key, named):
    def answer(**secrets):
        fight = arena("A . B", staging=True, **secrets)
        fight.seat("ada")
        try:
            fight.ada.propose_sheet(sheet=sheet(fight, **{key: [named] if key == "carries" else named}), seat="ada")
        except Refusal as refusal:
            return str(refusal)
        return "taken"

    foe = {"hidden": True, "main_hand": "widowmaker", "carries": ["mace"]}
    assert answer(bram=foe, weapons={"widowmaker": BOATHOOK}) == answer()
    assert (answer() == "taken") == (named == "mace")


def test_a_level_up_keeps_wounds_and_what_was_used_up_or_found():
    fight = arena("A . B", ada={"belt": ["salve"]})
    fight.gm.damage("ada", amount=9)
    fight.gm.take("ada", what="salve")
    fight.gm.give("ada", what="mace", hand="main")
    fight.gm.end_encounter()
    fight.gm.new_sheet("ada", sheet=sheet(fight, hp={"torso": 35}, main_hand="sword"))
    assert (fight.ada.hp["torso"], gear(fight)) == (26, [("main", "sword"), ("stowed", "mace")])


def test_the_editors_sheet_lists_the_present_gear_and_can_give_back_what_was_used_up():
    fight = arena("A . B", ada={"belt": ["salve"], "main_hand": "sword"})
    fight.gm.take("ada", what="salve")
    fight.gm.give("ada", what="mace", hand="main")
    fight.gm.end_encounter()
    now = current_sheet(fight.state.fighters["ada"])
    assert (now.belt, now.main_hand, now.carries) == ((), "mace", ("sword",))
    fight.gm.new_sheet("ada", sheet=written(now, belt=["salve"]), whole_gear=True)
    assert gear(fight) == [("belt", "salve"), ("main", "mace"), ("stowed", "sword")]
