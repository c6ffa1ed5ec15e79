"""Whole fights of the starter sheets, under random house rules. A refused choice raises."""

import pytest

from counterturn_domain.engine.model.content import PARTY
from counterturn_projections.json_values import json_value
from counterturn_server.systems import SYSTEMS
from tests.bot.playing import floor, play, standing_sides, wish, wish_of_a_client
from tests.support.random_play import Players, random_fight

pytestmark = pytest.mark.parametrize("rules", SYSTEMS)


def started(rules, seed):
    fight = random_fight(rules, seed)
    fight.gm.start(dice=None)
    return fight


def undecided(fight, rounds=40):
    return len(standing_sides(fight)) > 1 and fight.round <= rounds


class StubbornPlayers(Players):
    """Random play in which nobody gives up, so that a win has to be fought for."""

    def _kind(self, offered):
        return super()._kind([kind for kind in offered if kind not in ("flee", "yield")])


def test_every_choice_is_accepted_and_fights_come_to_an_end(rules):
    fights = [started(rules, seed) for seed in range(30)]
    for fight in fights:
        while undecided(fight):
            play(fight)
    assert sum(len(standing_sides(fight)) < 2 for fight in fights) >= 28


def test_a_glance_leads_to_the_same_choice_as_all_that_a_seat_is_sent(rules):
    for seed in range(3):
        fight = random_fight(rules, seed)
        for foe in ("c3", "c4", "c5"):  # A side with no player is sent nothing, and knows the map that it lives on.
            fight.seat(foe)
        fight.gm.start(dice=None)
        while undecided(fight, rounds=5):
            assert json_value(wish(fight)) == json_value(wish_of_a_client(fight))
            play(fight)


def test_it_can_take_over_whatever_random_play_has_left(rules):
    for seed in range(6):
        fight = started(rules, seed)
        players = Players(fight, seed, meddling=0)
        while undecided(fight, rounds=6):
            if floor(fight) == "gm" or players.random.random() < 0.5:
                players.take_one()
            else:
                play(fight)


def test_it_beats_random_play_from_either_side(rules):
    wins = losses = 0
    for seed in range(6):
        for plays_the_party in (True, False):
            fight = started(rules, seed)
            players = StubbornPlayers(fight, seed, meddling=0)
            while undecided(fight, rounds=15) and PARTY in standing_sides(fight):
                one = fight.state.fighters.get(floor(fight))
                play(fight) if one and (one.side == PARTY) == plays_the_party else players.take_one()
            if PARTY not in standing_sides(fight) or len(standing_sides(fight)) == 1:
                won = (PARTY in standing_sides(fight)) == plays_the_party
                wins, losses = wins + won, losses + (not won)
    assert wins >= 8
    assert losses <= 1


def stores(fight):
    """All that is limited, whoever has it. A thrown weapon would be found on the ground."""
    state = fight.state
    gear = [item for one in state.fighters.values() for item in one.gear]
    throwable = {key for key, weapon in state.content.weapons.items() if is_thrown(weapon)}
    return (
        {(one.id, key): n for one in state.fighters.values() for key, n in one.gauges.items() if is_limited(key)},
        {item.id for item in gear if item.kind == "item" or item.what in throwable},
        {item.id: item.gauges["charges"] for item in (*gear, *state.ground) if "charges" in item.gauges},
    )


def is_thrown(weapon):
    return getattr(weapon, "thrown", False) or getattr(weapon, "kind", None) == "thrown"


def is_limited(gauge):
    return gauge == "essence" or gauge.startswith("uses.")


@pytest.mark.parametrize("thrifty", [True, False])
def test_only_a_thrifty_bot_spends_nothing(rules, thrifty):
    untouched = []
    for seed in range(10):
        fight = started(rules, seed)
        before = stores(fight)
        while undecided(fight, rounds=8):
            play(fight, thrifty)
        untouched.append(stores(fight) == before)
    assert all(untouched) == thrifty
