"""A fight's recap: who won, the turning point and each character's best moment, as each seat knew them."""

import pytest

from counterturn_domain.engine.model.seats import GM_SEAT, SPECTATOR
from counterturn_projections.audit.history import Viewer
from counterturn_projections.audit.recap import recaps
from counterturn_server.systems import SYSTEMS
from tests.support.arena import arena
from tests.support.random_play import Players, random_file, seated, without_a_map
from tests.support.sealed_log import history_of
from tests.support.twins import SECRET, Twins, unsalted

FRAIL = {"main_hand": "sword", "hp": {"torso": 8}}


def recapped(fight, seat=SPECTATOR, most=None):
    return recaps(Viewer(history_of(fight), seat), most)


def melee(**more):
    """Ada and Cora against Bram and Dov, who all stand together."""
    cast = dict.fromkeys(("ada", "bram", "cora", "dov"), FRAIL)
    return arena("A B\nC D", **(cast | more))


def strike(fight, who, target, damage):
    while fight.turn != who:
        fight[fight.turn].end_turn()
    fight[who].attack(target, part="torso")
    fight[target].pass_(dice=[19, damage])


def words(highlight):
    return [line.text for line in highlight.lines if line.kind in ("act", "harm")]


def test_those_who_were_behind_turn_the_fight_with_the_blow_that_puts_them_ahead_for_good():
    fight = melee()
    strike(fight, "bram", "ada", 6)
    strike(fight, "cora", "bram", 1)
    strike(fight, "ada", "bram", 7)
    strike(fight, "cora", "dov", 8)
    fight.gm.end_encounter()
    [recap] = recapped(fight)
    assert (recap.winner, recap.rounds, recap.last) == ("party", 2, fight.table.n)
    assert (recap.turning_point.round, words(recap.turning_point)[-1]) == (2, "Bram goes down.")
    assert (recap.lead, recap.turned_at) == ((0, -30, -18, 20, 70), 3)
    best = {one.id: (one.best.feat, words(one.best)[-1]) for one in recap.participants if one.is_character}
    assert best == {"ada": ("fells", "Bram goes down."), "cora": ("fells", "Dov goes down.")}


def test_those_who_led_throughout_turn_it_with_their_largest_gain_short_of_the_last():
    fight = melee()
    strike(fight, "ada", "bram", 1)
    strike(fight, "cora", "bram", 7)
    strike(fight, "ada", "dov", 8)
    fight.gm.end_encounter()
    assert words(recapped(fight)[0].turning_point)[0] == "Cora attacks Bram's torso with the sword."


def test_a_parry_is_the_defenders_moment_and_a_fight_that_is_broken_off_has_no_winner():
    fight = melee()
    fight.ada.end_turn()
    fight.bram.attack("cora", part="torso")
    fight.cora.parry(dice=[2, 19])
    fight.gm.end_encounter()
    [recap] = recapped(fight)
    assert (recap.winner, recap.turning_point) == (None, None)
    assert {one.id: one.best and one.best.feat for one in recap.participants if one.is_character} == {
        "ada": None,
        "cora": "defends",
    }


def test_stopping_a_spell_outweighs_a_wound_and_says_what_was_stopped():
    hush = {"when": "declared", "if": {"actor": {"is": "enemy"}, "tags": ["spell"]}, "effects": [{"do": "cancel"}]}
    spells = {"zap": {"range": 30, "effects": [{"do": "damage", "amount": 1}]}, "hush": hush}
    fight = arena(
        "A . . B", "counter-actions", spells=spells, ada={"spells": ["zap", "hush"]}, bram={"spells": ["zap"]}
    )
    fight.ada.cast("bram", spell="zap", dice=None)
    fight.ada.end_turn()
    fight.bram.cast("ada", spell="zap", dice=None)
    fight.ada.cast(spell="hush", dice=None)
    fight.gm.end_encounter()
    best = recapped(fight)[0].participants[0].best
    assert (best.feat, best.lines[-1].deed, best.lines[-1].who) == ("stops", "fizzle", "bram")


def test_foes_who_flee_or_yield_have_lost():
    fight = arena("A C . . . B D")
    fight.ada.end_turn()
    fight.bram.flee()
    fight.cora.end_turn()
    fight.dov.yield_()
    fight.gm.end_encounter()
    [recap] = recapped(fight)
    assert recap.winner == "party"
    assert {one.id: one.fate for one in recap.participants if one.fate} == {"bram": "fled", "dov": "yielded"}


def test_a_fight_has_a_recap_once_it_is_decided_and_none_once_that_is_undone():
    fight = melee()
    strike(fight, "ada", "bram", 8)
    assert recapped(fight) == ()
    strike(fight, "cora", "dov", 8)
    decided = fight.table.n
    fight.cora.end_turn()
    assert [(one.winner, one.last) for one in recapped(fight)] == [("party", decided)]
    fight.gm.undo()
    fight.gm.undo()
    assert recapped(fight) == ()


def test_a_round_that_the_last_blow_only_led_into_is_not_counted():
    fight = arena("A B", ada=FRAIL, bram=FRAIL)
    fight.ada.end_turn()
    fight.bram.attack("ada", part="torso")
    fight.ada.parry(dice=[2, 19])
    fight.ada.counter(part="torso", dice=[19, 8])
    assert (fight.table.encounter.round, [recap.rounds for recap in recapped(fight)]) == (2, [1])


def test_an_undone_blow_is_nobodys_best_moment():
    fight = melee()
    strike(fight, "ada", "bram", 8)
    fight.gm.undo()
    fight.bram.pass_(dice=[19, 1])
    fight.gm.end_encounter()
    [recap] = recapped(fight)
    assert (recap.participants[0].best.feat, recap.participants[1].fate) == ("wounds", None)
    assert "Bram goes down." not in words(recap.turning_point)


def test_each_fight_of_a_log_has_its_own_recap_without_those_who_fell_before():
    fight = melee()
    strike(fight, "ada", "bram", 8)
    fight.gm.explore()
    fight.gm.start()
    strike(fight, "cora", "dov", 8)
    fight.gm.explore()
    fight.gm.end_encounter()
    first, second = recapped(fight)
    assert [(one.fight, one.winner) for one in (first, second)] == [(1, None), (2, "party")]
    assert [one.id for one in second.participants] == ["ada", "cora", "dov"]
    assert second.last == fight.table.n - 1
    assert recapped(fight, most=1) == (second,)


def test_a_foe_who_was_never_seen_is_in_the_gms_recap_alone():
    fight = melee(dov={"hidden": True})
    strike(fight, "ada", "bram", 8)
    fight.gm.end_encounter()
    [seen], [all_of_it] = recapped(fight), recapped(fight, GM_SEAT)
    assert (seen.winner, all_of_it.winner) == ("party", None)
    assert "dov" not in repr(seen).lower()
    assert "takes 8 damage" in repr(all_of_it)
    assert "takes 8 damage" not in repr(seen)


@pytest.mark.parametrize("lay_out", [seated, without_a_map])
@pytest.mark.parametrize("rules", sorted(SYSTEMS))
def test_in_any_game_a_recap_holds_only_lines_that_its_viewer_was_told_and_that_still_count(rules, lay_out):
    highlights = 0
    for seed in range(2):
        fight = lay_out(random_file(rules, seed), seed)
        players = Players(fight, seed, meddling=0.1)
        players.seen.update(["end_encounter", "revoke"])
        for _ in range(120):
            players.take_one()
        if fight.state.phase != "ended":
            fight.gm.end_encounter(dice=None)
        history = history_of(fight)
        for seat in (SPECTATOR, *fight.table.seats.values()):
            viewer = Viewer(history, seat)
            counting = (entry for entry in history.entries if not history.table.undid(entry.n))
            told = {one.line for entry in counting for one in viewer.perceived_in(entry)}
            for recap in recaps(viewer):
                assert all(abs(lead) <= 100 for lead in recap.lead)
                assert recap.turned_at < len(recap.lead)
                for highlight in filter(None, (recap.turning_point, *(one.best for one in recap.participants))):
                    assert told.issuperset(highlight.lines)
                    highlights += 1
    assert highlights > 10


@pytest.mark.parametrize("no_map", [False, True])
@pytest.mark.parametrize("rules", sorted(SYSTEMS))
def test_twins_that_differ_in_a_secret_give_spectators_the_same_recap(rules, no_map):
    twins = Twins(rules, 1, no_map=no_map)
    twins.start()
    twins.play(40)
    twins.gm("end_encounter")
    one, other = (unsalted(recapped(fight)) for fight in twins.fights)
    assert one == other
    assert '"feat"' in one
    assert SECRET not in one.lower()
    # On a map it waits in a room of its own, and so takes no part even for the GM.
    assert (SECRET in unsalted(recapped(twins.fights[0], GM_SEAT))) == no_map
