"""What the bot does about holds and dying friends, in `srd5`."""

from tests.bot.playing import deeds, turn, wish
from tests.srd5.invented_monsters import CLAW, against, gloom
from tests.support.srd5 import fifth


def held(rider="", drawing="A B", **bram):
    claw = f"{CLAW}, and the target is grappled (escape DC 12).{rider}".replace("5 ft.", "10 ft.")
    fight = against(gloom({"Claw": claw}), drawing, bram=bram)
    fight.ada.attack("bram", dice=[15, 1])
    fight.ada.end_turn()
    return fight


def test_one_who_is_only_held_fights_back_if_it_can_and_otherwise_struggles():
    assert wish(held())["do"] == "attack"
    assert wish(held(drawing="A . B"))["do"] == "escape"


def test_one_who_is_restrained_breaks_free_if_it_is_likely_to():
    restrained = " Until this grapple ends, the target is restrained."
    assert wish(held(restrained, str=18))["do"] == "escape"
    assert wish(held(restrained, str=6, dex=6))["do"] == "attack"


def test_it_walks_to_a_dying_friend_and_gives_first_aid():
    fight = fifth("A . . C . . . . . . . . B")
    fight.gm.damage("cora", amount=50)
    assert deeds(turn(fight))[:2] == ["move", "stabilize"]


def test_with_an_enemy_at_hand_it_fights_until_its_friend_has_failed_a_save():
    fight = fifth("C A B")
    fight.gm.damage("cora", amount=50)
    assert wish(fight)["do"] == "attack"
    fight.gm.damage("cora", amount=1)
    assert wish(fight) == {"do": "stabilize", "target": "cora"}


def test_a_friend_who_is_stable_gets_no_more_first_aid():
    fight = fifth("C A . . . B")
    fight.gm.damage("cora", amount=50)
    fight.gm.condition("cora", name="stable")
    assert "stabilize" not in deeds(turn(fight))
