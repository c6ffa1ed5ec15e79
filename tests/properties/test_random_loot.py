"""Random play among chests, notes, reinforcements and changes to the turn order: what it keeps, and what it hides."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from counterturn_domain.engine import events as ev
from counterturn_domain.engine.model.content import PARTY
from counterturn_projections.audit.history import Viewer
from counterturn_projections.audit.report import report
from counterturn_projections.offers.seat_offer import rulings
from counterturn_server.audit.verifying import verify
from counterturn_server.log.loaded import LoadedLog
from counterturn_server.repository.budgets import budget_of
from counterturn_server.systems import SYSTEMS
from tests.support.arena import Refusal, arena
from tests.support.invariants import Watcher
from tests.support.random_play import CELL, Players, random_file, seated
from tests.support.sealed_log import log_of
from tests.support.twins import Twins

RULINGS = ("morale", "delay", "reorder", "group_initiative", "reinforce", "add_reinforcements", "chest_lid")
DECLARATIONS = ("open_chest", "search_body", "loot", "drop_loot", "hand_over_loot", "flee", "yield")


def stocked(rules, seed, secret="wax"):
    """A yard with a chest by each of three combatants. All that `secret` changes is out of the party's reach."""
    late = {"id": "late", "template": "goblin", "at": (0, 0), "arrives_in_round": 2, "group": "pack"}
    never = {"id": "never", "name": secret, "template": "goblin", "at": (len(secret), 0), "reinforcement": True}
    file = random_file(rules, seed, [late, never])
    for number, sheet in enumerate(file["combatants"][:6]):
        sheet |= {"coins": 5, "loot": [f"note {number}"], "initiative": number // 2}
    chests = [{"at": it["at"], "gear": ["dagger"], "loot": ["a ring"], "coins": 9} for it in file["combatants"][0:6:2]]
    chests[1] |= {"locked": True, "loot": [secret], "coins": len(secret)}
    chests += [{"at": CELL, "name": secret, "open": True}]
    rooms = [{"at": (len(secret), 0), "notes": secret}]
    return file | {"chests": chests, "rooms": rooms, "fog": seed % 2 == 0}


def coins_in(state):
    holders = (*state.fighters.values(), *(it.one for it in state.absent))
    return sum(one.sheet.coins for one in holders) + sum(chest.coins for chest in state.dungeon.chests)


def one_of_ours(fight, players, random):
    """A roll in the chat, or one of the declarations or rulings that this test is about. It must be accepted."""
    offered = [(menu.by, it) for menu in fight.offer().menus for it in menu.options if not it.refused]
    ours = [(by, it) for by, it in offered if it.step["do"] in DECLARATIONS]
    if not ours or random.random() < 0.5:
        on = (None, fight.turn, random.choice([None, *fight.state.fighters]))
        ours = [("gm", it) for who in on for it in rulings(fight.system, fight.table, who) if it.step["do"] in RULINGS]
    if not ours or random.random() < 0.1:
        return fight.command("", {"do": "say", "text": "/r 2d6"})
    by, option = min(ours, key=lambda it: (players.seen[it[1].step["do"]], random.random()))
    players.seen[option.step["do"]] += 1
    return fight.command(by, players.fill(by, option))


def check_the_entry(fight):
    before, command, events = fight.entries[-1]
    state = fight.state
    if command.step.do() in DECLARATIONS:
        assert coins_in(state) == coins_in(before.encounter)
    assert not any(one.surrendered for one in state.order)
    if not any(isinstance(event, ev.Rewound | ev.RoundBegan) for event in events):
        delayed = {event.who for event in events if isinstance(event, ev.TurnDelayed)}
        for event in events:
            if isinstance(event, ev.TurnBegan) and event.who in before.encounter.passed:
                assert event.resumed
                assert event.who in delayed


@pytest.mark.parametrize("rules", SYSTEMS)
def test_no_coin_is_made_or_lost_and_nobody_has_two_turns_in_a_round(rules):
    tried = Counter()
    for seed in range(4):
        fight, random = seated(stocked(rules, seed), seed), Random(seed)
        fight.gm.do("start" if seed else "explore", dice=None)
        players, watcher = Players(fight, seed, seen=tried), Watcher(fight)
        for _ in range(70):
            if fight.state.phase == "ended":
                break
            if random.random() < 0.35:
                fight.take(one_of_ours(fight, players, random))
            else:
                players.take_one(slips=True)
            if watcher.follow():
                check_the_entry(fight)
    assert set(tried) >= {*RULINGS, *DECLARATIONS}


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("rules", SYSTEMS)
def test_locked_chests_notes_and_reinforcements_give_a_player_the_same_messages(rules, seed):
    fights = [seated(stocked(rules, seed, secret), seed) for secret in ("wax", "tallow")]
    twins = Twins.of(fights, seed)
    twins.connect()
    twins.gm("explore" if seed else "start")
    for _ in range(40):
        command, _ = twins.players.next_command()
        if command.by != "gm" or command.step.do() == "pass":
            for fight in fights:
                with suppress(Refusal):
                    fight.take(replace(command, cue=fight.offer(command.seat).cue))
    assert fights[0].view().chests != fights[1].view().chests
    for route, (mine, theirs) in twins.routes("c2").items():
        assert mine == theirs, route


def loaded(fight):
    header, *entries = log_of(fight).splitlines()
    log = LoadedLog.begin(header)
    for entry in entries:
        log = log.then(entry)
    return log


def test_a_roll_in_the_chat_is_verified_charged_to_chat_and_left_out_of_the_report():
    fight = arena("A . B")
    fight.seat("ada")
    fight.take(fight.command("", {"do": "say", "text": "/roll 3d6"}, seat="ada"))
    log = loaded(fight)
    assert verify(log_of(fight)).rolled == 3
    assert budget_of(log.latest) == "chat ada"
    assert not any(it.dice for it in report(Viewer(log.history, fight.table.seats["gm"])).combatants)


def test_the_report_says_who_fled_and_who_yielded():
    fight = arena("A . B D F")
    fight.gm.morale("bram", to="flee")
    fight.gm.morale("dov", to="yield")
    fight.gm.death("finn")
    seat = fight.seat("ada")
    history = loaded(fight).history
    fates = {it.who.id: it.fate for it in report(Viewer(history, fight.table.seats["gm"])).combatants}
    assert fates == {"ada": None, "bram": "fled", "dov": "yielded", "finn": "dead"}
    assert [it.side for it in report(Viewer(history, seat)).combatants] == [PARTY]
