"""Going down sets off its reactions once."""

from tests.rules.test_interrupts import asked, bram


def test_a_ruling_on_one_who_is_going_down_does_not_ask_again():
    fight = asked("GoingDown")
    fight.gm.set("bram", gauge="prayers", to=5)
    fight.bram.pass_()
    assert (fight.waiting, bram(fight).down) == (None, True)
