"""Where a side's record begins. That nothing earlier gets out is held in `tests/properties`."""

import pytest

from counterturn_domain.engine.model.seats import SPECTATOR
from counterturn_projections.audit.history import Viewer
from counterturn_projections.audit.replay import replay_slice
from tests.support.arena import arena
from tests.support.sealed_log import history_of

OPENING = "The scene is set: Untitled encounter."


@pytest.fixture
def staging():
    return arena("A . B . D", staging=True)


def replay(fight, seat=None):
    return replay_slice(Viewer(history_of(fight), fight.table.seats[seat] if seat else SPECTATOR), 1, fight.table.n)


def story(fight, seat=None):
    return [beat.line.text for chapter in replay(fight, seat).chapters for beat in chapter.beats]


def test_the_first_seat_gets_the_scene_as_it_stands_and_the_chat(staging):
    staging.gm.hide("bram")
    staging.gm.place("dov", at=(3, 0))
    staging.gm.surprise(side="party")
    staging.gm.say(text="Come in")
    staging.seat("ada")
    assert story(staging, "ada") == [OPENING, "GM: Come in"]
    assert {who: token.at for who, token in replay(staging, "ada").view.tokens.items()} == {
        "ada": (0, 0),
        "dov": (3, 0),
    }
    assert "Bram slips out of sight." in story(staging, "gm")


def test_a_seat_that_has_sent_nothing_is_told_only_of_its_own_and_of_the_table(staging):
    staging.seat("ada")
    staging.gm.heal("bram", amount=1)
    staging.gm.call_check("ada", name="str", dice=[7])
    staging.gm.roll(notation="1d6", dice=[2])
    assert story(staging, "ada") == [
        OPENING,
        "The GM calls for a check of Ada's str.",
        "Ada rolls 7 for a check.",
        "The GM rolls 1d6.",
        "The GM rolls 2.",
    ]


def test_a_side_that_has_sent_anything_keeps_all_that_it_saw_from_then_on(staging):
    staging.seat("ada")
    staging.gm.hide("dov")
    staging.ada.say(text="Here", seat="ada")
    staging.gm.hide("bram")
    staging.seat()
    assert story(staging, "ada") == story(staging, "spectator") == [OPENING, "Ada: Here", "Bram slips out of sight."]
    assert set(replay(staging, "ada").view.tokens) == {"ada", "bram"}


def test_a_latecomer_gets_the_fight_from_its_start(staging):
    staging.gm.start()
    staging.gm.modifier("bram", label="rage", on="attack", amount=2)
    staging.ada.end_turn()
    staging.gm.hide("bram")
    staging.seat("ada")
    assert story(staging, "ada") == staging.told("party")


def test_a_side_that_was_seated_during_the_fight_keeps_what_is_rewound(staging):
    staging.seat("ada")
    staging.gm.start()
    staging.ada.end_turn()
    staging.gm.rewind(to=1)
    assert story(staging, "ada") == staging.told("party")


def test_play_that_is_redone_is_in_the_record_again(staging):
    staging.gm.start()
    staging.ada.end_turn()
    staging.gm.rewind(to=1)
    assert story(staging) == [OPENING]
    staging.gm.redo()
    assert story(staging) == staging.told("party")


def test_every_open_roll_for_initiative_is_told_while_the_start_waits_for_real_dice():
    unranked = {"initiative": None}
    real = unranked | {"orders": {"dice": "entered"}}
    fight = arena("A B C", staging=True, ada=unranked, bram=unranked, cora=real, house_rules={"entered_dice": True})
    fight.seat("cora")
    fight.gm.start(dice=None)
    assert fight.waiting == ("cora", "roll")
    assert [text.split()[0] for text in story(fight, "cora") if "for initiative" in text] == ["Ada", "Bram"]
