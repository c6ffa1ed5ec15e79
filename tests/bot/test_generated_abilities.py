"""Fights with generated abilities, in every game. A refused choice raises."""

import pytest

from counterturn_projections.json_values import json_value
from tests.bot.playing import floor, play, standing_sides, wish, wish_of_a_client
from tests.support.ability_fights import file_with_abilities, outside_games  # noqa: F401
from tests.support.random_play import seated

SEEDS = range(3)


@pytest.mark.usefixtures("outside_games")
@pytest.mark.parametrize("rules", ["action-points", "counter-actions", "srd5", "omens", "brawl"])
def test_every_choice_is_accepted(rules):
    used = set()
    for seed in SEEDS:
        fight = seated(file_with_abilities(rules, seed), seed)
        fight.gm.start(dice=None)
        while len(standing_sides(fight)) > 1 and fight.table.n < 60:
            if floor(fight) != "gm" and fight.table.n % 10 == 0:
                assert json_value(wish(fight)) == json_value(wish_of_a_client(fight))
            used.add(play(fight)["do"])
    assert used >= {"cast", "ability"}
