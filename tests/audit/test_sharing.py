"""A shared moment is one exchange as spectators saw it, whoever asks for it."""

import pytest

from counterturn_domain.engine.model.seats import GM_SEAT, SPECTATOR
from counterturn_domain.engine.model.steps import Rejected
from counterturn_projections.audit.history import Viewer
from counterturn_projections.audit.replay import settled_view
from counterturn_projections.audit.sharing import shared_moment
from counterturn_server.systems import SYSTEMS
from tests.support.arena import arena
from tests.support.sealed_log import history_of
from tests.support.twins import SECRET, Twins, unsalted

ARMED = {"ada": {"main_hand": "sword"}, "bram": {"main_hand": "sword"}}


def lines_of(viewer):
    return [one.line for entry in viewer.history.entries for one in viewer.perceived_in(entry) if one.line]


def shared(fight, words, seat=GM_SEAT, which=-1):
    viewer = Viewer(history_of(fight), seat)
    line = [line for line in lines_of(viewer) if words in line.text][which]
    return shared_moment(viewer, seat, line.entry, line.event)


def parried_and_countered():
    fight = arena(". A B", **ARMED)
    fight.ada.attack("bram", part="torso")
    fight.bram.parry(dice=[2, 19])
    fight.bram.counter(part="torso")
    fight.ada.pass_(dice=[18, 5])
    return fight


def test_any_line_gives_the_whole_exchange_in_order_with_the_foes_terms_left_out():
    fight = parried_and_countered()
    fight.ada.end_turn()
    moment = shared(fight, "Bram counters")
    assert [line.deed for line in moment.lines if line.deed] == ["strike", "defend", "block", "strike", "hit", "harm"]
    assert {line.who: line.roll.total is not None for line in moment.lines if line.roll} == {"ada": True, "bram": False}
    assert (moment.entry, moment.round, moment.view.turn) == (fight.table.n - 1, 1, "ada")
    assert moment == shared(fight, "Ada attacks") == shared(fight, "takes 5 damage")


def test_an_undone_blow_says_so_and_is_kept_apart_from_what_took_its_place():
    fight = parried_and_countered()
    fight.gm.undo()
    fight.ada.pass_(dice=[18, 2])
    undone, standing = shared(fight, "takes 5 damage"), shared(fight, "takes 2 damage")
    assert (undone.undone, undone.lines[-1].amount) == (True, 5)
    assert (standing.undone, [line.amount for line in standing.lines if line.amount]) == (False, [2])
    assert shared(fight, "Ada attacks") == standing


def test_an_amended_blow_says_so():
    fight = parried_and_countered()
    seat, blow = fight.seat("ada"), fight.table.n - 1
    fight.take(fight.command("", {"do": "contest", "entry": blow, "note": "I have armor"}, seat=seat.id))
    changes = [{"do": "heal", "target": "ada", "amount": 1}]
    fight.gm.verdict(contest=fight.table.n, verdict="amend", changes=changes, reason="So she has", dice=None)
    before, after = (shared(fight, "takes 5 damage", which=which) for which in (0, -1))
    assert [(one.undone, one.amended) for one in (before, after)] == [(True, False), (False, True)]
    assert after.lines[0].text.startswith("Ada attacks")


def test_there_is_none_of_what_spectators_did_not_see():
    fight = arena("A # B D", **ARMED)
    fight.ada.end_turn()
    fight.bram.attack("dov", part="torso", dice=None)
    assert shared(fight, "Bram attacks") is None


def test_a_guest_who_plays_a_foe_is_not_told_what_the_party_knew_until_the_log_is_opened():
    fight = arena(". A B", **ARMED)
    ada, bram = fight.seat("ada"), fight.seat("bram")
    fight.ada.attack("bram", part="torso")
    fight.bram.pass_(dice=[19, 3])
    assert shared(fight, "Ada attacks", ada).lines == shared(fight, "Ada attacks").lines
    with pytest.raises(Rejected, match="only the party's seats"):
        shared(fight, "Ada attacks", bram)
    fight.gm.end_encounter()
    fight.gm.disclose()
    assert shared(fight, "Ada attacks", bram) == shared(fight, "Ada attacks")


@pytest.mark.parametrize("no_map", [False, True])
@pytest.mark.parametrize("rules", sorted(SYSTEMS))
def test_the_gm_of_twins_that_differ_in_a_secret_shares_the_same_bytes(rules, no_map):
    twins = Twins(rules, 1, no_map=no_map)
    twins.start()
    twins.play(50)
    gathered = []
    for fight in twins.fights:
        history = history_of(fight)
        gm, spectator = Viewer(history, GM_SEAT), Viewer(history, SPECTATOR)
        every = (shared_moment(gm, GM_SEAT, line.entry, line.event) for line in lines_of(gm))
        moments = list({moment.lines: moment for moment in every if moment}.values())
        assert len(moments) > 10
        for moment in moments:
            assert set(moment.lines) <= set(lines_of(spectator))
            assert moment.view == settled_view(spectator, history[moment.entry])
        gathered.append(unsalted(moments))
    assert gathered[0] == gathered[1]
    assert SECRET not in gathered[0].lower()
