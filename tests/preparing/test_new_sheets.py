"""Whole sheets at the table, and what a party takes to its next encounter."""

import msgspec
import pytest

from counterturn_domain.engine.rulings.new_sheets import Proposed
from counterturn_domain.engine.sequel import sequel
from counterturn_domain.engine.steps import Rejected
from counterturn_server.audit.verifying import verify
from counterturn_server.importers.setups import starter_content
from tests.support.arena import Refusal, arena
from tests.support.ledger import log_of


def sheet(fight, **changes):
    return msgspec.json.decode(msgspec.json.encode(fight.state.fighters["ada"].sheet)) | changes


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
    with pytest.raises(Refusal, match=r"no weapon 'swordd' \(GM\)"):
        staging.ada.propose_sheet(sheet=sheet(staging, main_hand="swordd"), seat="ada")
    with pytest.raises(Rejected):
        staging.bram.propose_sheet(sheet=sheet(staging), seat="ada")
    with pytest.raises(Rejected):
        staging.ada.new_sheet("ada", sheet=sheet(staging), seat="ada")


def test_a_proposal_ends_when_it_is_declined_or_the_fight_starts(staging):
    for ending in (lambda: staging.gm.decline_sheet("ada"), staging.gm.start):
        staging.ada.propose_sheet(sheet=sheet(staging, end=9), seat="ada")
        ending()
        assert (proposal(staging), staging.ada.ap) == (None, 20)
    with pytest.raises(Refusal, match="before the fight or after it"):
        staging.ada.propose_sheet(sheet=sheet(staging), seat="ada")


def test_a_level_up_keeps_wounds_and_what_was_used_up_or_found():
    fight = arena("A . B", ada={"belt": ["salve"]})
    fight.gm.damage("ada", amount=9)
    fight.gm.take("ada", what="salve")
    fight.gm.give("ada", what="mace", hand="main")
    fight.gm.end_encounter()
    fight.gm.new_sheet("ada", sheet=sheet(fight, hp={"torso": 35}, main_hand="sword"))
    assert (fight.ada.hp["torso"], gear(fight)) == (26, [("main", "sword"), ("stowed", "mace")])


def test_the_partys_own_definition_outlasts_the_starter_sets_unless_the_next_file_has_its_own():
    def weapon(damage):
        return {"kind": "one_handed", "damage": damage}

    fight = arena("A B", ada={"main_hand": "sword"}, weapons={"sword": weapon("3d12"), "mace": weapon("3d12")})
    fight.gm.end_encounter()
    starter = starter_content(fight.system)

    def next_weapons(**sections):
        setup = arena("A B", **sections).entries[0][1].step.setup
        return sequel(fight.table, setup, starter).setup.content.weapons

    assert (next_weapons()["sword"].damage, next_weapons()["mace"]) == ("3d12", starter.weapons["mace"])
    assert next_weapons(weapons={"sword": weapon("1d2")})["sword"].damage == "1d2"
