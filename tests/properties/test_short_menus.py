"""What a lean client is sent and what it can fetch are, together, the offer that any other client gets."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from counterturn_projections.offers.seat_offer import MenuCache, offer, whole_menu
from counterturn_server.systems import SYSTEMS
from tests.support.arena import Refusal
from tests.support.random_play import Players, random_file, seated, without_a_map

ON_THE_BAR = {"end_turn", "open", "close", "lock", "follow", "search", "disarm_trap", "pick_up_item"}
ON_THE_BAR |= {"open_chest", "search_body", "loot"}


def is_usable(option):
    first = option.fields[0] if option.fields else None
    picks_one = first and first.kind in ("choice", "target", "tile") and first.deliberate and first.choices
    return not option.refused and not (picks_one and all(choice.warning for choice in first.choices))


def on_screen(options):
    """What the browser draws of a menu, or takes for a tap on the map, before More is opened."""
    others = [one for one in options if not one.front and one.step["do"] not in ("end_turn", "loot")]
    groups = [[one for one in others if one.group == group] for group in dict.fromkeys(one.group for one in others)]
    tapped = [one for members in groups[:2] for one in members]
    tapped += [one for one in options if one.step["do"] in ("cast", "ability") and _takes_a_target(one)]
    needs = {one.hint.needs for one in tapped if one.hint}
    return {
        "front": [one for one in options if one.front],
        "buttons": [next(filter(is_usable, members), None) for members in groups[2:4]],
        "tapped": tapped,
        "remedies": [one for one in options if one.hint and one.hint.purpose in needs and not _aims_an_area(one)],
        "on the bar": [one for one in options if one.step["do"] in ON_THE_BAR],
    }


def _takes_a_target(option):
    return any(field.kind == "target" for field in option.fields) and not _aims_an_area(option)


def _aims_an_area(option):
    return any(field.area for field in option.fields)


def check_seat(fight, seat, cache, seen):
    system, table = fight.system, fight.table
    whole, lean = offer(system, table, seat, cache), offer(system, table, seat, cache, lean=True)
    fetched = [whole_menu(system, table, seat, menu.by) if menu.more else menu for menu in lean.menus]
    assert replace(lean, menus=tuple(fetched)) == whole
    for who in fight.state.fighters.keys() - {menu.by for menu in whole.menus}:
        assert whole_menu(system, table, seat, who) is None
    for short, full in zip(lean.menus, whole.menus, strict=True):
        assert not full.more
        assert not (short.prompt and short.more)
        assert list(short.options) == [one for one in full.options if one in short.options]
        if short.more and seat.role == "gm" and (fight.state.phase != "fighting" or table.has_a_player(short.by)):
            assert not short.options
        elif short.more:
            shown = on_screen(full.options)
            assert on_screen(short.options) == shown
            seen.update(part for part, options in shown.items() if any(options))
            seen.update({fight.state.phase: 1, "sent": len(short.options), "offered": len(full.options)})


@pytest.mark.parametrize("rules", SYSTEMS)
def test_a_short_menu_has_all_that_is_on_screen_and_the_rest_can_be_fetched(rules):
    seen, tried = Counter(), Counter()
    for seed in range(4):
        fight = (without_a_map if seed == 3 else seated)(random_file(rules, seed), seed)
        players, cache, random = Players(fight, seed, seen=tried), MenuCache(), Random(seed)
        for _ in range(40):
            if fight.state.phase == "fighting" and not fight.waiting and random.random() < 0.03:
                with suppress(Refusal):
                    fight.gm.explore(dice=None)
            else:
                players.take_one()
            for seat in fight.table.seats.values():
                check_seat(fight, seat, cache, seen)

    assert all(seen[part] for part in ("fighting", "exploring", "front", "buttons", "tapped", "on the bar")), seen
    assert seen["sent"] < seen["offered"] * 0.6
