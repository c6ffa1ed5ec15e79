"""Chests, bodies, coins and loot, and the GM's notes on rooms."""

import json
import re

import msgspec
import pytest
from msgspec.structs import replace

from counterturn_domain.engine.commands.next_encounter import next_encounter_step
from counterturn_server.importers.encounter_file import EncounterFile, UnusableFile, parse_encounter
from counterturn_server.importers.encounter_writing import write_encounter
from counterturn_server.importers.setups import starter_content
from counterturn_server.preparing.character_files import read_character, write_character
from counterturn_server.systems import SYSTEMS
from tests.support.arena import Refusal, arena, refused
from tests.support.armory import rule

LETTER = "a letter sealed in green wax"
THINGS = {"items": {"iron_key": {}, "gem": {}}}
HOARD = {"at": [1, 0], "gear": ["gem", "gem", "club"], "loot": [LETTER], "coins": 30}
ALL = f"30 coins, gem (2), club and {LETTER}"


@pytest.fixture(params=SYSTEMS)
def rules(request):
    return request.param


def exploring(rules, drawing="A . C", chest=(), **more):
    more = {"chests": [HOARD | dict(chest)], **THINGS} | more
    fight = arena(drawing, rules, staging=True, **more)
    fight.gm.explore()
    return fight


def purse(fight, who):
    return (sheet := fight.state.fighters[who].sheet).coins, sheet.loot


def carried(fight, who):
    return [item.what for item in fight.state.fighters[who].gear]


def labels(fight, who, do):
    return [option.label for option in fight.options(who) if option.step["do"] == do]


@rule("G50")
def test_a_chest_keeps_its_contents_secret_until_it_is_opened(rules):
    fight = exploring(rules)
    assert [(it.at, it.holds, it.terms) for it in fight.view("party").chests] == [((1, 0), (), None)]
    with pytest.raises(Refusal, match="Open the chest first"):
        fight.ada.loot(at=(1, 0), item="gem")
    fight.ada.open_chest(at=(1, 0))
    assert fight.told("party", 1) == ["Ada tries the lid of the chest.", f"Ada finds {ALL}."]
    assert labels(fight, "cora", "loot") == ["Take all", "Take 30 coins", "Take gem", "Take club", f"Take {LETTER}"]


def test_two_who_take_the_same_thing_get_it_once(rules):
    fight = exploring(rules, chest={"open": True})
    fight.seat("ada"), fight.seat("cora")
    first, second = (fight.command(who, {"do": "loot", "at": [1, 0], "coins": 30}, seat=who) for who in ("ada", "cora"))
    fight.take(first)
    with pytest.raises(Refusal, match="not there, or not any more"):
        fight.take(second)
    fight.cora.loot(at=(1, 0))
    assert (purse(fight, "ada"), purse(fight, "cora")) == ((30, ()), (0, (LETTER,)))
    assert carried(fight, "cora") == ["gem", "gem", "club"]
    assert labels(fight, "ada", "loot") == []


def test_a_lock_is_found_by_trying_it_and_gives_way_to_its_key(rules):
    fight = exploring(rules, chest={"locked": True, "key": "iron_key"}, cora={"pack": ["iron_key"]})
    assert not fight.view("party").chests[0].locked
    fight.ada.open_chest(at=(1, 0))
    assert fight.view("party").chests[0].locked
    with refused("G50"):
        fight.ada.open_chest(at=(1, 0))
    forced = fight.branch()
    forced.gm.allow()
    fight.cora.open_chest(at=(1, 0))
    assert fight.told("party", 1)[-1] == f"Cora unlocks it with the iron key, and finds {ALL}."
    assert forced.view("party").chests == fight.view("party").chests


def test_a_look_into_a_chest_cannot_be_taken_back(rules):
    fight = exploring(rules)
    fight.seat("ada")
    fight.ada.open_chest(at=(1, 0), seat="ada")
    assert fight.offer("ada").slip is None


def test_under_fog_a_chest_is_remembered_as_it_was_last_seen(rules):
    fight = exploring(rules, "# . # #\nA . + .\n# # # #", {"at": [3, 1], "open": True}, fog=True)
    assert fight.view("party").chests == ()
    fight.gm.door(at=(2, 1), to="open")
    seen = fight.view("party").chests
    fight.gm.door(at=(2, 1), to="closed")
    fight.gm.remove_chest(at=(3, 1))
    assert fight.view("party").chests == seen != ()
    with pytest.raises(Refusal, match="not next to"):
        fight.ada.loot(at=(3, 1))
    fight.gm.door(at=(2, 1), to="open")
    assert fight.view("party").chests == ()


def test_a_body_is_searched_from_beside_it_and_then_looted(rules):
    bram = {"main_hand": "club", "pack": ["gem"], "coins": 7, "loot": [LETTER]}
    fight = exploring(rules, "A B . C", chests=[], bram=bram)
    with pytest.raises(Refusal, match="not down"):
        fight.ada.search_body("bram")
    fight.gm.death("bram")
    with pytest.raises(Refusal, match="Search Bram first"):
        fight.ada.loot("bram", coins=8)
    with refused("G50"):
        fight.cora.search_body("bram")
    fight.ada.search_body("bram")
    fight.ada.loot("bram", item="gem")
    assert fight.told("party", 1) == ["Ada takes the gem from Bram."]
    fight.ada.loot("bram")
    assert (purse(fight, "ada"), carried(fight, "ada")) == ((7, (LETTER,)), ["gem", "club"])
    assert (purse(fight, "bram"), carried(fight, "bram")) == ((0, ()), [])


def test_in_a_fight_taking_costs_what_picking_up_does(rules):
    fight = arena("A . . B", rules, chests=[HOARD | {"open": True}], **THINGS)
    pool = fight.system.economy.pool
    before = fight.state.fighters["ada"].gauges[pool]
    fight.ada.loot(at=(1, 0))
    assert (
        before - fight.state.fighters["ada"].gauges[pool]
        == {"action-points": 5, "counter-actions": 1, "srd5": 0}[rules]
    )


def test_coins_and_loot_are_handed_over_dropped_and_picked_up(rules):
    fight = exploring(rules, "A C", chests=[], ada={"coins": 10, "loot": [LETTER]})
    with pytest.raises(Refusal, match="Ada has 10 coins"):
        fight.ada.hand_over_loot("cora", coins=11)
    fight.ada.hand_over_loot("cora", coins=4)
    fight.ada.drop_loot(text=LETTER)
    fight.ada.drop_loot(coins=1)
    assert [(it.pile, it.holds) for it in fight.view("party").chests] == [(True, ("1 coin", LETTER))]
    fight.cora.loot(at=(0, 0))
    assert (purse(fight, "ada"), purse(fight, "cora"), fight.view().chests) == ((5, ()), (5, (LETTER,)), ())
    assert fight.view("party").sheets["cora"]["loot"] == [LETTER]


def test_what_is_dropped_on_a_shut_chest_lands_beside_it(rules):
    fight = exploring(rules, chest={"at": [0, 0]}, ada={"coins": 3})
    fight.ada.drop_loot(coins=3)
    assert [(it.at, it.holds) for it in fight.view("party").chests] == [((0, 0), ()), ((1, 0), ("3 coins",))]


def file_of(rules, **more):
    combatants = [{"id": "ada", "side": "party", "at": [0, 0]}]
    return parse_encounter(
        json.dumps({"rules": rules, "map": "..#", "combatants": combatants, **THINGS, **more}), "json"
    )


def test_coins_and_loot_go_on_to_the_next_encounter_and_into_the_character_file(rules):
    fight = exploring(rules, chest={"open": True})
    fight.ada.loot(at=(1, 0))
    fight.gm.end_encounter()
    written = write_character(fight.system, fight.state.content, fight.state.fighters["ada"], None, "toml")
    sheet = read_character(written.encode(), fight.system).sheet
    heavier = msgspec.to_builtins(fight.state.content.weapons["club"]) | {"damage": "3d6"}
    other = file_of(rules, chests=[HOARD], weapons={"club": heavier})
    step = next_encounter_step(fight.system, fight.table, other.setup, starter_content(fight.system))
    assert (sheet.coins, sheet.loot) == (step.veterans[0].sheet.coins, step.veterans[0].sheet.loot) == (30, (LETTER,))
    assert step.setup.content.weapons[step.setup.dungeon.chests[0].gear[-1]].damage == "3d6"


def test_the_gm_places_stocks_and_locks_a_chest_unheard(rules):
    fight = exploring(rules, chests=[])
    fight.gm.chest(chest={"at": [1, 0], "name": "urn"})
    fight.gm.stock_chest(at=(1, 0), item="gem", coins=2)
    fight.gm.chest_lid(at=(1, 0), to="locked")
    assert fight.told("party", 3) == []
    assert fight.view().chests[0].terms == {"at": [1, 0], "name": "urn", "gear": ["gem"], "coins": 2, "locked": True}
    fight.gm.give_loot("ada", coins=5, text=LETTER)
    fight.gm.give_loot("ada", coins=2, away=True)
    assert purse(fight, "ada") == (3, (LETTER,))


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ({"chests": [{"at": [2, 0]}]}, "in a wall"),
        ({"chests": [{"at": [1, 0]}] * 2}, "more than one chest"),
        ({"chests": [{"at": [1, 0], "gear": ["iron_kye"]}]}, "iron_key"),
        ({"chests": [{"at": [1, 0], "gear": [LETTER]}]}, "free text goes under `loot`"),
        ({"chests": [{"at": [1, 0], "loot": ["iron_key"]}]}, "list it under `gear`"),
        ({"chests": [{"at": [1, 0], "key": "club"}]}, "no item"),
        ({"rooms": [{"at": [9, 9]}]}, "off the map"),
    ],
)
def test_a_file_is_told_what_is_wrong_with_a_chest_or_a_note(more, message):
    with pytest.raises(UnusableFile, match=re.escape(message)):
        file_of("action-points", **more)


def test_chests_and_notes_are_written_back_as_they_were_read(rules):
    file = file_of(rules, chests=[HOARD], rooms=[{"at": [0, 0], "notes": "Damp."}])
    again = parse_encounter(write_encounter(EncounterFile(file.system, file.setup, ()), "toml"), "toml")
    assert again.setup == file.setup


@rule("G51")
def test_a_note_is_brought_up_for_the_gm_alone_when_the_party_first_enters(rules):
    rooms = [{"at": [4, 0], "name": "the crypt", "notes": "It smells of wax."}]
    fight = exploring(rules, "A + . . .", chests=[], rooms=rooms)
    fight.ada.open(at=(1, 0))
    fight.ada.move(path=[(1, 0)])
    assert not fight.view().rooms[0].entered
    fight.ada.move(path=[(2, 0), (1, 0)])
    fight.ada.move(path=[(2, 0)])
    assert [line for line in fight.told() if "wax" in line] == [
        "The party enters the crypt. Your note: It smells of wax."
    ]
    assert not any("crypt" in line for line in fight.told("party"))
    assert fight.view("party").rooms == ()
    fight.gm.undo()
    fight.gm.undo()
    assert not fight.view().rooms[0].entered


def test_in_the_open_a_note_is_brought_up_only_near_its_tile():
    field = "\n".join(["A" + " ." * 39, *[". " * 40] * 30])
    fight = exploring("action-points", field, chests=[], rooms=[{"at": [15, 10]}])
    fight.gm.place("ada", at=(8, 10))
    assert not fight.view().rooms[0].entered
    fight.gm.place("ada", at=(9, 10))
    assert fight.view().rooms[0].entered


@pytest.mark.parametrize(("ruling", "part"), [("move_chest", "chests"), ("move_room", "rooms")])
def test_moving_a_chest_or_a_note_is_one_entry_and_never_covers_another(ruling, part):
    more = {"coins": 7} if part == "chests" else {"notes": "Damp.", "entered": True}
    fight = arena("A . . . #", **{part: [{"at": [1, 0], **more}, {"at": [2, 0], **more}]})
    before = fight.state.dungeon
    for at, to in [((1, 0), (2, 0)), ((1, 0), (9, 0)), ((0, 0), (3, 0))]:
        with refused("GM"):
            fight.gm.do(ruling, at=at, to=to)
    fight.gm.do(ruling, at=(1, 0), to=(3, 0))
    first, second = getattr(before, part)
    assert getattr(fight.state.dungeon, part) == (second, replace(first, at=(3, 0)))
    fight.gm.undo()
    assert fight.state.dungeon == before
