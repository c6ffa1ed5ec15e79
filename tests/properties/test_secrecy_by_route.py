"""Twin encounters give a seat the same bytes by every route: live, on joining, in the replay and in its file.

Each plot keeps the secret from one seat in a different way, and returns that seat.
"""

import pytest

from counterturn_projections.audience import audience_of
from counterturn_projections.audit.history import Viewer
from counterturn_projections.narration import entries
from counterturn_projections.setup_visibility import SetupVisibility
from counterturn_server.systems import SYSTEMS
from tests.support.twins import SECRET, Twins

COMMANDS = 14


def fight_on(twins, seat):
    twins.connect()
    twins.start()
    twins.play(COMMANDS)
    return seat


def hidden_before_anybody_joins(twins):
    twins.show_the_secret()
    twins.gm("hide", SECRET)
    twins.wall_it_in()
    twins.seat("c0", "c1")
    return fight_on(twins, "c0-c1")


def hidden_after_the_links_were_made(twins):
    twins.seat("c0", "c1")
    twins.show_the_secret()
    twins.wall_it_in()
    return fight_on(twins, "c0-c1")


def hidden_after_the_start_but_before_anybody_joins(twins):
    twins.start()
    twins.show_the_secret()
    twins.gm("hide", SECRET)
    twins.wall_it_in()
    twins.seat()
    return fight_on(twins, "spectator")


def shown_in_a_rehearsal(twins):
    scene = twins.fights[0].table.n
    twins.start()
    twins.play(4)
    twins.show_the_secret()
    twins.gm("heal", SECRET, amount=1)
    twins.gm("rewind", to=scene)
    twins.seat("c0", "c1")
    return fight_on(twins, "c0-c1")


def hidden_at_a_table_that_nobody_joins(twins):
    twins.show_the_secret()
    twins.wall_it_in()
    return fight_on(twins, "spectator")


def seat_moved_to_a_foe_that_joined_the_party(twins):
    twins.seat("c0")
    fight_on(twins, "c0")
    twins.gm("edit", "c3", key="side", to="party")
    twins.gm("move_seat", seat="c0", combatants=["c3"])
    twins.play(COMMANDS)
    return "c0"


def new_seat_for_a_foe_that_joined_the_party(twins):
    twins.start()
    twins.play(COMMANDS)
    twins.gm("edit", "c3", key="side", to="party")
    twins.seat("c3")
    return fight_on(twins, "c3")


def seat_moved_to_the_foes_once_the_secret_is_gone(twins):
    twins.seat("c0")
    fight_on(twins, "c0")
    twins.gm("remove", SECRET)
    twins.gm("move_seat", seat="c0", combatants=["c3"])
    twins.play(COMMANDS)
    return "c0"


def combatant_joins_the_foes_once_the_secret_is_gone(twins):
    twins.seat("c0")
    fight_on(twins, "c0")
    twins.gm("remove", SECRET)
    twins.gm("edit", "c0", key="side", to="foes")
    twins.play(COMMANDS)
    return "c0"


def foe_is_removed_before_its_player_could_learn_of_the_secret(twins):
    twins.gm("edit", SECRET, key="side", to="lurkers")
    twins.seat("c3")
    fight_on(twins, "c3")
    twins.gm("remove", "c3")
    twins.gm("edit", SECRET, key="side", to="foes")
    twins.play(COMMANDS)
    return "c3"


SETUP_VISIBILITY = [
    hidden_before_anybody_joins,
    hidden_after_the_links_were_made,
    hidden_after_the_start_but_before_anybody_joins,
    shown_in_a_rehearsal,
    hidden_at_a_table_that_nobody_joins,
]
CHANGING_SIDES = [
    seat_moved_to_a_foe_that_joined_the_party,
    new_seat_for_a_foe_that_joined_the_party,
    seat_moved_to_the_foes_once_the_secret_is_gone,
    combatant_joins_the_foes_once_the_secret_is_gone,
    foe_is_removed_before_its_player_could_learn_of_the_secret,
]


def leaks(plot, rules="action-points", seed=0, *, no_map=False):
    """The routes by which the seat can tell the twins apart, or learns the secret's name."""
    twins = Twins(rules, seed, no_map=no_map)
    routes = twins.routes(plot(twins))
    assert '"kind":"act"' in routes["reel"][0]
    return {route for route, (one, other) in routes.items() if one != other or SECRET in one.lower()}


@pytest.mark.parametrize("rules", SYSTEMS)
@pytest.mark.parametrize(("seed", "plot"), list(enumerate(SETUP_VISIBILITY + CHANGING_SIDES)))
def test_a_secret_reaches_a_seat_by_no_route(rules, seed, plot):
    assert leaks(plot, rules, seed) == set()


@pytest.mark.parametrize(("seed", "plot"), list(enumerate(SETUP_VISIBILITY + CHANGING_SIDES)))
def test_a_secret_reaches_a_seat_by_no_route_with_no_map(seed, plot):
    assert leaks(plot, list(SYSTEMS)[seed % len(SYSTEMS)], seed, no_map=True) == set()


def test_the_gm_can_tell_the_twins_apart_by_every_route_that_shows_creatures():
    assert leaks(lambda twins: fight_on(twins, "gm")) == {
        "live",
        "joining",
        "lean",
        "menu",
        "outline",
        "reel",
        "why",
        "report",
        "export",
    }


@pytest.mark.parametrize("plot", SETUP_VISIBILITY)
def test_it_is_caught_if_setting_up_is_in_a_sides_record(plot, monkeypatch):
    monkeypatch.setattr(SetupVisibility, "ends", lambda *_: 0)
    assert leaks(plot) >= {"joining", "reel", "export"}


@pytest.mark.parametrize("plot", CHANGING_SIDES[:3])
def test_it_is_caught_if_a_seat_is_told_the_past_of_its_present_combatants(plot, monkeypatch):
    monkeypatch.setattr(Viewer, "_with", lambda viewer, table: audience_of(table, viewer.seat))
    assert leaks(plot) >= {"reel", "export"}


def test_it_is_caught_if_a_seat_is_told_the_past_of_its_present_side(monkeypatch):
    monkeypatch.setattr(Viewer, "_with", lambda viewer, _: audience_of(viewer.history.table, viewer.seat))
    assert leaks(combatant_joins_the_foes_once_the_secret_is_gone) >= {"live", "joining", "reel", "export"}


def test_it_is_caught_if_an_event_is_named_by_its_id(monkeypatch):
    def hidden_events_come_first(twins):
        twins.each(lambda fight, which: fight.gm.condition(SECRET, name="dazed", until=["ended", "this_round"][which]))
        twins.seat("c0")
        fight_on(twins, "c0")
        while twins.fights[0].round < 2:
            twins.play(1)
        return "c0"

    assert leaks(hidden_events_come_first) == set()
    monkeypatch.setattr(entries, "event_name", lambda _, event: event.id)
    assert leaks(hidden_events_come_first) >= {"live", "joining", "reel", "why"}
