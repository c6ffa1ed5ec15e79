"""A mark that is put on while others expire ends with them."""

from tests.rules.test_interrupts import asked


def test_a_mark_for_this_turn_does_not_last_another_round():
    fight = asked("MarkExpiring")
    fight.gm.condition("cora", name="prone", until="this_turn")
    fight.bram.pass_()
    assert (fight.turn, fight.state.fighters["cora"].marks) == ("cora", ())
