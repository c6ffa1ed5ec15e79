"""Dice that are rolled in the chat."""

import pytest

from counterturn_domain.engine.commands.chat_dice import read_roll
from counterturn_domain.engine.dice_keys import commitment, face
from counterturn_domain.engine.model.steps import DiceMoved
from counterturn_domain.engine.rule import Impossible
from counterturn_projections.audience import Audience
from counterturn_projections.narration.entries import narrate
from tests.support.arena import arena, refused
from tests.support.armory import rule


def say(fight, text, seat="ada"):
    return fight.take(fight.command("", {"do": "say", "text": text}, seat=seat))


@pytest.fixture
def fight():
    fight = arena("A . . B")
    fight.seat("ada")
    return fight


@rule("G53")
def test_a_roll_follows_from_the_committed_key_and_changes_nothing_else(fight):
    before = fight.table
    say(fight, "/roll 2d6+1 for the rope")
    told = narrate(fight.system, *fight.entries[-1], Audience("foes"))
    faces = tuple(face(told.reveal.key, told.reveal.nonce, die, 6) for die in range(2))
    assert commitment(told.reveal.key) == before.commitments["open"] != fight.table.commitments["open"]
    assert [(it.text, it.roll.faces, it.roll.first, it.lasting) for it in told.lines] == [
        (f"Ada rolls {sum(faces) + 1} on 2d6+1 for the rope.", faces, 0, True)
    ]
    assert (fight.table.latest, fight.table.cue, fight.table.last_deed) == (before.latest, before.cue, before.last_deed)


def test_a_roll_spoils_neither_a_redo_nor_a_take_back(fight):
    fight.ada.move(path=[(1, 0)], seat="ada")
    say(fight, "/r d20")
    assert fight.offer("ada").slip
    fight.gm.undo()
    say(fight, "/R d20")
    fight.gm.redo()
    assert fight.ada.at == (1, 0)


def test_a_roll_cannot_use_a_key_that_has_been_revealed(fight):
    late = fight.command("", {"do": "say", "text": "/r d20"}, seat="ada")
    say(fight, "/r d20")
    with pytest.raises(DiceMoved):
        fight.take(late)


def test_a_spectator_does_not_roll_and_other_words_are_chat(fight):
    fight.seat()
    with refused("G53"):
        say(fight, "/roll d20", "spectator")
    say(fight, "/rollicking /roll d20")
    assert fight.told("party", 1) == ["Ada: /rollicking /roll d20"]


@pytest.mark.parametrize(
    ("typed", "dice", "reason"),
    [
        ("2d6 + 1 to climb", "2d6+1", "to climb"),
        ("d20 dexterity", "1d20", "dexterity"),
        ("4D6kh3, for 2 goblins", "4d6kh3", "for 2 goblins"),
        ("1d8 # ouch", "1d8", "ouch"),
        ("d20 - for luck", "1d20", "for luck"),
        ("d20 (stealth)", "1d20", "(stealth)"),
        ("d% x", "1d100", "x"),
    ],
)
def test_the_dice_end_where_the_reason_begins(typed, dice, reason):
    thrown, why = read_roll(typed)
    assert (str(thrown), why) == (dice, reason)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("", "Say which dice"),
        ("for the rope", "not dice notation"),
        ("2d6 + banana", "not dice notation"),
        ("2d6 d4", "not dice notation"),
        ("d20 5", "not dice notation"),
        ("d20 +", "not dice notation"),
        ("d6! for luck", "explode"),
        ("7", "no dice"),
        ("500d6", "at most 100 dice"),
    ],
)
def test_bad_notation_is_told_why(typed, message):
    with pytest.raises(Impossible, match=message):
        read_roll(typed)
