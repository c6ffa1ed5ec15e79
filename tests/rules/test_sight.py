"""Who sees whom, and what the unseen may not change."""

import weakref

import pytest

from counterturn_domain.grid.board import drawn
from tests.support.arena import Refusal, refused
from tests.support.armory import along, ap, ca, either_system, rule


@rule("G7")
def test_an_ally_may_be_attacked_and_oneself_may_not():
    fight = ap("A C .")
    with refused("G7"):
        fight.ada.attack("ada")
    fight.ada.attack("cora")
    assert fight.waiting == ("cora", "defense")


@rule("G7")
def test_a_hidden_ally_is_seen():
    fight = ap("A C .", cora={"hidden": True})
    fight.ada.attack("cora")
    assert fight.waiting == ("cora", "defense")


@rule("G7")
def test_what_only_an_ally_sees_is_no_target():
    with refused("G7"):
        ap("A # B\n. . C", ada={"main_hand": "bow"}).ada.attack("bram")


@rule("G7", "C24")
def test_every_other_side_is_an_enemy():
    fight = ca(". A C", cora={"side": "beasts"})
    fight.ada.move(path=[(0, 0)])
    assert fight.waiting == ("cora", "advantage_attack")


@rule("G7", "C24", "C27")
def test_a_hidden_mover_sets_nothing_off():
    fight = ca("A B . .", bram={"hidden": True})
    fight.ada.ready(when={"kind": "enters", "tiles": [(2, 0)]}, then={"do": "attack"})
    fight.bram.move(path=along(2, 3))
    assert (fight.waiting, fight.ada.readied, fight.bram.hidden) == (None, True, True)


@rule("G8")
@pytest.mark.parametrize(
    ("step", "dice", "hidden"),
    [
        ({"do": "attack", "target": "bram"}, [1, 9], False),
        ({"do": "specialty", "kind": "trip", "target": "bram"}, [1, 9], False),
        ({"do": "cast", "spell": "mend"}, [1], False),
        ({"do": "cast", "spell": "storm", "target": "bram"}, [], False),
        ({"do": "ability", "name": "glare", "target": "bram"}, [], False),
        ({"do": "ability", "name": "breathe"}, [1], True),
        ({"do": "use", "item": "tonic"}, [1], True),
        ({"do": "talk"}, [], True),
        ({"do": "ready", "when": {"kind": "casts"}, "then": {"do": "attack"}}, [], True),
    ],
)
def test_only_an_attack_a_spell_or_a_harmful_ability_ends_hiding(step, dice, hidden):
    abilities = {"glare": {"condition": "helpless"}, "breathe": {"heal": "1d4"}}
    ada = {"hidden": True, "spells": ["mend", "storm"], "abilities": list(abilities), "belt": ["tonic"]}
    fight = ca("A B", abilities=abilities, ada=ada)
    fight.take(fight.command("ada", step, faces=tuple(dice)))
    assert fight.ada.hidden == hidden


@rule("G8", "C28")
def test_an_ambusher_shows_when_the_readied_attack_fires():
    fight = ca("A . B", ada={"hidden": True})
    fight.ada.ready(when={"kind": "in_reach"}, then={"do": "attack"})
    fight.bram.move(path=[(1, 0)], dice=[1, 9])
    assert not fight.ada.hidden


@rule("G8", "C15")
def test_a_hidden_charger_shows_only_after_the_run():
    fight = ca("A . . B\nD . . .", ada={"hidden": True})
    fight.ada.specialty("bram", kind="charge", path=along(1, 2), dice=[1, 1, 9])
    assert (fight.ada.at, fight.ada.hidden) == ((2, 0), False)


@rule("G9")
@either_system
def test_naming_the_unseen_is_refused_in_the_words_for_naming_nobody(arena):
    fight, words = arena("A B # D", bram={"hidden": True}), set()
    for target in ("bram", "dov", "nobody"):
        with pytest.raises(Refusal) as refusal:
            fight.ada.attack(target)
        words.add(str(refusal.value))
    assert len(words) == 1


@rule("G9", "G8", "C24")
def test_a_bump_costs_no_movement_and_provokes_nothing():
    fight = ca("D A B .", bram={"hidden": True})
    fight.ada.move(path=along(2, 3))
    assert (fight.ada.at, fight.ada.movement, fight.waiting, fight.bram.hidden) == ((1, 0), 30, None, False)


@rule("G9", "G5")
def test_a_large_creature_bumps_with_any_of_its_tiles():
    fight = ap("A . . . .\n. . . B .", ada={"size": 2}, bram={"hidden": True})
    fight.ada.move(path=along(1, 3))
    assert (fight.ada.at, fight.bram.hidden) == ((1, 0), False)


@rule("G9")
def test_an_enemy_round_a_corner_does_not_get_a_move_refused():
    fight = ca("A # B\n. # .\n. . .")
    fight.ada.move(path=[(0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0)])
    assert (fight.ada.at, fight.ada.movement) == ((2, 1), 5)


@rule("G9", "A12", "G19")
def test_an_ordered_dodge_does_not_avoid_the_hidden():
    fight = ap("C . .\n. B A", bram={"orders": {"defense": "dodge"}}, cora={"hidden": True})
    fight.ada.attack("bram", dice=[1])
    assert (fight.bram.at, fight.cora.hidden) == ((1, 1), False)


def test_what_is_remembered_about_a_map_is_freed_with_it():
    board = drawn("....\n.#+~\n~~#.")
    assert board.clear((0, 0), (3, 0)) and board.steps_from((0, 0), 1) and board.sight_from(((0, 0),))((1, 0))
    remembered = weakref.ref(board.plan.answers_by_closed_doors)
    del board
    assert remembered() is None
