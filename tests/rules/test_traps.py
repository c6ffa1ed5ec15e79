"""Traps and hazards, searching for them and disarming them (G46, G48)."""

import pytest

from counterturn_projections.audit.history import Viewer
from counterturn_projections.audit.why import why
from counterturn_projections.views.map_queries import routes
from counterturn_server.importers.errors import UnusableFile
from tests.support.arena import Refusal, arena, refused
from tests.support.armory import rule
from tests.support.sealed_log import history_of

HALL = """
A . . . . . . B
C . . . . . . .
"""
BOTH = pytest.mark.parametrize("rules", ["action-points", "counter-actions"])
ALONG = [(1, 0), (2, 0), (3, 0), (4, 0)]
ARMED = {"template": "knight", "dodge": 10}
SPEAR = [{"do": "attack", "bonus": 2, "hit": [{"do": "damage", "amount": 3}]}]


def trapped(rules="counter-actions", more=None, **trap):
    return arena(HALL, rules, traps=[{"tiles": [[2, 0]], **trap}], **more or {})


def exploring(fight):
    fight.gm.remove("bram")
    fight.gm.explore()
    return fight


def shown(fight, side="party"):
    return [(trap.name, trap.armed) for trap in fight.view(side).traps]


@rule("G48")
@BOTH
def test_a_trap_stops_whoever_steps_on_it_and_is_known_from_then_on(rules):
    fight = trapped(rules, name="blade", difficulty=6, damage="1d6")
    assert shown(fight) == []
    fight.ada.move(path=ALONG, dice=[1, 4])
    told = fight.told("party", last=1)
    assert fight.ada.at == (2, 0)
    assert {"Ada sets off a trap: blade.", "Ada fails the check.", "Ada rolls 4 for the trap's damage."} <= set(told)
    assert any(line.startswith("Ada takes 4 damage") for line in told)
    assert shown(fight) == [("blade", False)]


@BOTH
@pytest.mark.parametrize("kind", ["pit", "darts", "gas", "lava"])
def test_each_ready_made_trap_hurts_while_exploring(rules, kind):
    fight = exploring(trapped(rules, kind=kind, **{} if kind == "lava" else {"difficulty": 99}))
    fight.ada.move(path=ALONG, dice=None)
    assert (fight.ada.at, fight.ada.unharmed, fight.cora.unharmed) == ((2, 0), False, kind != "gas")
    assert shown(fight) == [(kind, kind in ("pit", "lava"))]


def test_a_trap_that_is_set_off_once_spares_the_next_until_the_gm_arms_it():
    fight = exploring(trapped(id="blade", damage=2))
    fight.ada.move(path=ALONG[:2])
    fight.ada.move(path=[(3, 0)])
    fight.cora.move(path=[(1, 0), (2, 0), (2, 1)])
    assert fight.cora.unharmed
    fight.gm.arm_trap(id="blade")
    fight.cora.move(path=[(2, 0)])
    assert not fight.cora.unharmed


def test_a_trap_spares_the_sides_that_it_names_and_whoever_it_does_not_affect():
    for trap in ({"spares": ["Party"]}, {"affects": {"not": {"has": "flying"}}}):
        fight = trapped(more={"conditions": {"flying": {}}, "ada": {"traits": ["flying"]}}, damage=2, **trap)
        fight.ada.move(path=ALONG)
        assert (fight.ada.at, fight.ada.unharmed) == ((4, 0), True)


def test_a_hazard_burns_as_a_turn_starts_in_it_and_does_not_keep_anybody_from_leaving():
    fight = trapped(kind="lava", damage=1)
    fight.ada.move(path=ALONG)
    for who in ("ada", "bram", "cora"):
        fight[who].end_turn()
    assert fight.told("party").count("Ada takes 1 damage.") == 2
    exploring(fight).ada.move(path=[(3, 0), (4, 0)])
    assert fight.ada.at == (4, 0)


def test_the_victims_own_bonuses_add_nothing_to_a_trap_and_it_is_nobodys_damage():
    rage = {"modifiers": [{"on": "damage", "amount": 5}]}
    spite = {"when": "harmed", "automatic": True, "effects": [{"do": "damage", "amount": 3, "to": "actor"}]}
    sheet = {"traits": ["rage"], "abilities": ["spite"]}
    fight = trapped(more={"conditions": {"rage": rage}, "abilities": {"spite": spite}, "ada": sheet}, damage="1d6")
    fight.gm.modifier("ada", label="blessing", on="damage", amount=2)
    fight.ada.move(path=ALONG, dice=[1])
    assert [line for line in fight.told("party") if "takes" in line and "damage" in line] == ["Ada takes 1 damage."]


@pytest.mark.parametrize("phase", [exploring, lambda fight: fight])
def test_an_ally_can_react_to_a_traps_damage(phase):
    ward = {"when": "harming", "if": {"tags": ["trap"]}, "effects": [{"do": "cancel"}]}
    fight = phase(trapped(more={"abilities": {"ward": ward}, "cora": {"abilities": ["ward"]}}, damage=5))
    fight.ada.move(path=ALONG)
    assert fight.waiting == ("cora", "reaction")
    fight.cora.ability(name="ward")
    assert (fight.ada.at, fight.ada.unharmed) == ((2, 0), True)


def test_a_push_ends_on_a_trap_and_sets_it_off():
    gust = {"range": 60, "effects": [{"do": "move", "how": "pull", "feet": 25}]}
    fight = trapped(more={"abilities": {"gust": gust}, "ada": {"abilities": ["gust"]}}, tiles=[[5, 0]], damage=2)
    fight.ada.ability("bram", name="gust")
    assert (fight.bram.at, fight.bram.unharmed, shown(fight)) == ((5, 0), False, [("trap", False)])


@pytest.mark.parametrize(
    ("trap", "ends"),
    [
        ({"effects": [{"do": "move", "how": "push", "feet": 10}]}, (0, 0)),
        ({"effects": [{"do": "move", "how": "pull", "feet": 10}], "from": [6, 0]}, (4, 0)),
        ({"effects": [{"do": "move", "how": "teleport"}], "from": [6, 1]}, (6, 1)),
    ],
)
def test_a_trap_moves_its_victim_back_or_by_its_tile_of_origin(trap, ends):
    fight = trapped(**trap)
    fight.ada.move(path=ALONG)
    assert fight.ada.at == ends


def test_two_traps_that_lead_to_each_other_come_to_an_end():
    leap = {"effects": [{"do": "move", "how": "teleport"}], "once": False}
    traps = [leap | {"tiles": [[2, 0]], "from": [5, 1]}, leap | {"tiles": [[5, 1]], "from": [2, 0]}]
    fight = arena(HALL, traps=traps)
    fight.ada.move(path=ALONG)
    assert fight.told("party").count("Ada sets off a trap.") == 2


def test_the_gm_says_where_a_trap_with_no_origin_teleports_to():
    fight = trapped(effects=[{"do": "move", "how": "teleport", "feet": 15}])
    fight.ada.move(path=ALONG)
    assert fight.waiting == ("gm", "destination")
    fight.gm.go(at=(5, 1))
    assert fight.ada.at == (5, 1)


@pytest.mark.parametrize(
    ("rules", "dice", "hit"),
    [
        ("counter-actions", [3, 5], True),
        ("counter-actions", [3, 6], False),
    ],
)
def test_a_traps_attack_has_to_reach_the_victims_guard(rules, dice, hit):
    fight = trapped(rules, effects=SPEAR)
    fight.ada.move(path=ALONG, dice=dice)
    assert f"The trap {'hits' if hit else 'misses'} Ada." in fight.told("party")
    assert fight.ada.unharmed != hit


@rule("G48", "A10")
@pytest.mark.parametrize("phase", [exploring, lambda fight: fight])
@pytest.mark.parametrize(
    ("answer", "dice", "hit", "at"),
    [
        (("dodge", {"to": [2, 1]}), [9], True, (2, 0)),
        (("dodge", {"to": [2, 1]}), [8], False, (2, 1)),
        (("parry", {}), [8, 1], True, (2, 0)),
        (("parry", {}), [8, 20], False, (2, 0)),
        (("pass", {}), [8], True, (2, 0)),
    ],
)
def test_a_traps_target_is_asked_how_it_defends_where_the_game_asks_that(phase, answer, dice, hit, at):
    fight = phase(trapped("action-points", {"ada": ARMED}, effects=SPEAR))
    fight.ada.move(path=ALONG)
    assert fight.waiting == ("ada", "defense")
    fight.ada.do(answer[0], **answer[1], dice=dice)
    assert f"The trap {'hits' if hit else 'misses'} Ada." in fight.told("party")
    assert (fight.ada.at, fight.waiting) == (at, None)


def test_a_standing_order_for_defending_holds_against_a_trap():
    fight = trapped("action-points", more={"ada": ARMED | {"orders": {"defense": "parry"}}}, effects=SPEAR)
    fight.ada.move(path=ALONG, dice=[8, 20])
    assert "The trap misses Ada." in fight.told("party")


@pytest.mark.parametrize("phase", [exploring, lambda fight: fight])
def test_a_trap_casts_a_spell_lays_a_zone_and_summons_for_the_templates_side(phase):
    jet = {"area": {"shape": "line", "size": 20}, "effects": [{"do": "damage", "amount": 2}]}
    fumes = {"do": "zone", "condition": "smoke", "area": {"shape": "burst", "size": 5}}
    effects = [{"do": "use", "ability": "jet"}, fumes, {"do": "summon", "template": "goblin"}]
    fight = phase(
        trapped(more={"spells": {"jet": jet}, "conditions": {"smoke": {}}}, effects=effects, **{"from": [4, 0]})
    )
    fight.ada.move(path=ALONG, dice=None)
    goblin = next(one for who, one in fight.state.fighters.items() if who.startswith("goblin"))
    assert (fight.ada.unharmed, fight.cora.unharmed) == (False, True)
    assert (goblin.side, goblin.summoner, goblin.at) == ("foes", None, (4, 0))
    assert [(zone.condition, zone.source) for zone in fight.state.zones] == [("smoke", None)]


def test_those_on_a_hazard_bear_its_condition_until_it_is_removed():
    fight = trapped(more={"conditions": {"mired": {}}}, id="bog", condition="mired", hidden=False, stops=False)
    fight.ada.move(path=ALONG[:2])
    assert "mired" in fight.view("party").tokens["ada"].conditions
    fight.gm.remove_trap(id="bog")
    assert (fight.view("party").tokens["ada"].conditions, fight.state.zones) == ((), ())


def test_tiles_that_only_tell_stop_a_player_once_and_give_their_text_to_the_gm_alone():
    fight = trapped(tell="The bell rings below.", tiles=[[2, 0], [6, 0]])
    fight.ada.end_turn()
    fight.bram.move(path=[(6, 0), (6, 1)])
    fight.bram.end_turn()
    fight.cora.move(path=ALONG)
    assert (fight.cora.at, fight.view().waiting.text) == ((2, 0), "Cora has set off stop: The bell rings below.")
    assert "bell" not in repr((fight.view("party"), fight.told("party")))
    fight.gm.pass_()
    assert (shown(fight), shown(fight, None)) == ([], [("stop", False)])


def test_why_a_wound_came_names_the_move_the_trap_and_its_dice_but_not_the_difficulty():
    fight = trapped(name="blade", difficulty=6, damage="1d6")
    seat = fight.seat("ada")
    fight.ada.move(path=ALONG, dice=[1, 4])
    wound = fight.told("party", last=1).index("Ada takes 4 damage.")
    answer = why(Viewer(history_of(fight), seat), fight.table.n, wound)
    steps = {one.text: one for one in answer.reckonings}
    assert [cause.text for cause in answer.causes] == ["Ada moves."]
    assert steps["Ada sets off a trap: blade."].rule.id == "G48"
    assert "difficulty" in steps["Ada fails the check."].withheld
    assert [(term.label, term.value) for term in steps["Ada takes 4 damage."].addends] == [("blade", 4)]


def test_under_fog_a_trap_stays_as_it_was_last_seen_unless_the_gm_shows_it():
    fight = arena("A + . . .", fog=True, traps=[{"id": "pit", "kind": "pit", "tiles": [[4, 0]]}])
    fight.ada.open(at=(1, 0))
    fight.ada.close(at=(1, 0))
    fight.gm.trap(trap={"kind": "lava", "tiles": [[3, 0]]})
    assert shown(fight) == []
    fight.gm.reveal_trap(id="pit")
    fight.gm.remove_trap(id="pit")
    assert shown(fight) == [("pit", True)]
    fight.ada.open(at=(1, 0))
    assert shown(fight) == [("lava", True)]


@rule("G46")
def test_a_search_finds_what_is_within_10_ft_and_easy_enough():
    traps = [{"tiles": [at], "name": name, "damage": 1, "find": find} for name, at, find in
             (("easy", [2, 0], 6), ("hard", [2, 1], 7), ("far", [3, 0], 1))]  # fmt: skip
    fight = arena(HALL, "counter-actions", traps=traps)
    fight.ada.search(dice=[6])
    assert (shown(fight), fight.told("party")[-1]) == ([("easy", True)], "Ada finds a trap: easy.")
    assert "easy" not in " ".join(fight.told("foes"))


def test_a_search_that_finds_nothing_reads_the_same_whether_or_not_there_is_anything():
    fights = trapped(damage=1), arena(HALL, "counter-actions")
    for fight in fights:
        fight.ada.search(dice=[2])
    assert fights[0].told("party") == fights[1].told("party")
    assert fights[0].view("party") == fights[1].view("party")


def test_outside_a_fight_a_roll_stands_for_its_ground_until_a_rest():
    fight = exploring(trapped(damage=1))
    fight.ada.search(dice=[1])
    with refused("G46"):
        fight.ada.search()
    fight.ada.move(path=[(1, 0)])
    fight.ada.search(dice=[10])
    assert (shown(fight), fight.told("party")[-1]) == ([], "Ada finds nothing on the ground that was left to search.")
    fight.gm.rest()
    fight.ada.search(dice=[10])
    assert shown(fight) == [("trap", True)]


def test_a_player_cannot_take_back_a_search_or_a_step_onto_a_trap():
    for step in ({"do": "search"}, {"do": "move", "path": ALONG}):
        fight = trapped(effects=[{"do": "apply", "condition": "prone"}])
        seat = fight.seat("ada")
        fight.take(fight.command("ada", step, seat=seat.id))
        assert fight.offer(seat.id).slip is None


def test_routes_go_around_a_trap_once_it_is_known_and_warn_where_they_cannot():
    fight = trapped(id="pit", kind="pit")

    def route(to):
        found = routes(fight.system, fight.table, fight.table.seats["gm"], "ada", ())
        return next(one for one in found if one.path[-1] == to)

    assert route((4, 0)).path == tuple(ALONG)
    fight.gm.reveal_trap(id="pit")
    assert (2, 0) not in route((4, 0)).path
    assert route((2, 0)).hazards == (((2, 0), "pit"),)


@pytest.mark.parametrize(("die", "armed", "hurt"), [(7, False, False), (5, True, False), (4, False, True)])
def test_a_check_disarms_a_known_trap_and_a_bad_miss_sets_it_off(die, armed, hurt):
    fight = exploring(trapped(id="blade", damage=1, tiles=[[1, 0]]))
    with pytest.raises(Refusal, match="knows of no armed trap"):
        fight.ada.disarm_trap(at=(1, 0))
    fight.gm.reveal_trap(id="blade")
    fight.ada.disarm_trap(at=(1, 0), dice=[die])
    assert (shown(fight), fight.ada.unharmed) == ([("blade", armed)], not hurt)


def test_the_gm_lays_and_changes_a_trap_unheard_and_an_undo_hides_a_sprung_one_again():
    fight = arena(HALL, "counter-actions")
    fight.gm.trap(trap={"kind": "darts", "tiles": [[3, 0]]})
    fight.gm.trap(trap=fight.view().traps[0].terms | {"tiles": [[1, 0]]})
    assert fight.told("party", last=2) == []
    fight.ada.move(path=ALONG, dice=None)
    assert (fight.ada.at, shown(fight)) == ((1, 0), [("darts", False)])
    fight.gm.undo()
    assert (shown(fight), shown(fight, None)) == ([], [("darts", True)])


@pytest.mark.parametrize(
    ("trap", "fault"),
    [
        ({}, "it does nothing"),
        ({"damage": 1, "tiles": [[9, 9]]}, r"\[9, 9\] is off the map"),
        ({"damage": "lots of d6"}, "lots"),
        ({"difficulty": 9, "tell": "x"}, "no `damage` or `effects`"),
        ({"condition": "pron"}, "the nearest is"),
        ({"effects": [{"do": "cancel"}]}, "the trap trap_1: it cancels"),
        ({"effects": [{"do": "use", "ability": "nothing"}]}, "there is no ability or spell"),
        ({"effects": [{"do": "move", "how": "swap"}]}, "nobody to swap with"),
        ({"effects": [{"do": "damage", "amount": 1, "to": {"shape": "cone", "size": 15}}]}, "to come `from`"),
    ],
)
def test_a_trap_that_could_not_work_is_refused_on_loading(trap, fault):
    with pytest.raises(UnusableFile, match=fault):
        trapped(**trap)
