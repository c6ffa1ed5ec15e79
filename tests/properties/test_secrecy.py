"""Two encounters that differ only in a secret give a player the same views, options, refusals and narration."""

from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from counterturn_domain.engine.commands.rulings.base import Ruling
from counterturn_domain.engine.model.steps import Rejected
from counterturn_projections.audience import Audience
from counterturn_projections.narration.entries import narrate
from counterturn_projections.offers.lookahead import at_next_turn
from counterturn_projections.views.map_queries import routes, sight
from counterturn_server.systems import SYSTEMS
from tests.support.arena import Refusal
from tests.support.random_play import CELL, FLOOR, Players, random_fight

PARTY = Audience("party")
CANARY = {"id": "xyzzy", "name": "Xyzzy", "template": "goblin", "side": "foes"}
PLAYERS = ("c0", "c1", "c2")


def shown(fight):
    """All that the party's seats are sent, or can ask for."""
    table = fight.table
    seats = [seat for seat in table.seats.values() if seat.role == "player" and table.side_of(seat) == "party"]
    own = [(seat, who) for seat in seats for who in seat.combatants if who in fight.view("party").vitals]
    return {
        "view": fight.view("party"),
        "menus": [fight.offer(seat.id).menus for seat in seats],
        "routes": [routes(fight.system, table, seat, who, ()) for seat, who in own],
        "previews": [routes(fight.system, at_next_turn(fight.system, table, who), seat, who, ()) for seat, who in own],
        "sight": sight(table, PARTY),
    }


def verdict(fight, by, step):
    """The refusal's words, or None if it would be taken."""
    seat = next(seat for seat in fight.table.seats.values() if by in seat.combatants)
    try:
        fight.branch().take(fight.command(by, step, seat=seat.id))
    except (Rejected, Refusal) as refusal:
        return str(refusal)
    return None


def probes(fight, by):
    x, y = fight.state.fighters[by].at
    for tile in ([x + i, y + j] for i in (-1, 0, 1) for j in (-1, 0, 1)):
        yield from ({"do": "move", "path": [tile]}, {"do": "dodge", "to": tile}, {"do": "close", "at": tile})
    for target in ("xyzzy", "nobody", "c3", "c4", "c5"):
        yield {"do": "attack", "target": target}
        yield {"do": "ready", "when": {"kind": "attacks", "who": target}, "then": {"do": "attack", "target": target}}


def keep_a_secret(fight, random):
    """Changes things that the party cannot perceive."""
    taken = {tile for one in fight.state.fighters.values() for tile in one.tiles}
    beside = sorted(set(FLOOR) - taken, key=lambda tile: min(abs(tile[0] - x) + abs(tile[1] - y) for x, y in taken))
    fight.gm.add(**CANARY, at=random.choice(beside[:8]), hidden=True, initiative=-50)
    for one in fight.state.fighters.values():
        if one.side != "party":
            fight.gm.edit(one.id, key="skills.athletics", to=random.randint(4, 9))
            fight.gm.edit(one.id, key="notes", to="Xyzzy owes them money")
            fight.gm.modifier(one.id, label="Xyzzy's blessing", on="attack", amount=3)
            fight.gm.set(one.id, gauge=fight.system.economy.pool, to=random.randint(0, 3))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("rules", SYSTEMS)
def test_a_secret_changes_nothing_that_a_player_is_shown_offered_or_refused(rules, seed):
    fight = random_fight(rules, seed)
    players, compared = Players(fight, seed, meddling=0), 0
    for _ in range(60):
        players.take_one()
        waiting = fight.state.waiting
        if fight.turn not in PLAYERS or (waiting and waiting.on not in PLAYERS):
            continue
        other = fight.branch()
        keep_a_secret(other, Random(fight.table.n))
        assert shown(other) == shown(fight)
        by = waiting.on if waiting else fight.turn
        assert [verdict(other, by, step) for step in probes(fight, by)] == [
            verdict(fight, by, step) for step in probes(fight, by)
        ]
        assert "xyzzy" not in " ".join(other.told("party")).lower()
        compared += 1
    assert compared >= 5


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("rules", SYSTEMS)
def test_a_creature_that_is_never_seen_leaves_no_trace_in_a_whole_fight(rules, seed):
    plain = random_fight(rules, seed)
    haunted = random_fight(rules, seed, [CANARY | {"at": CELL, "initiative": 11}])
    players, told = Players(plain, seed, meddling=0), 0
    for _ in range(120):
        command, _ = players.next_command()
        if isinstance(command.step, Ruling) and command.step.do() != "start":
            continue
        heard, slips = [], []
        for fight in (plain, haunted):
            first = len(fight.entries)
            cue = fight.offer(command.seat).cue
            try:
                fight.take(replace(command, cue=cue))
            except Refusal as refusal:
                heard.append(str(refusal))
            slips.append(fight.offer(command.seat).slip == fight.table.n)
            if fight.turn == "xyzzy":
                fight.xyzzy.end_turn(dice=None)
            tales = [narrate(fight.system, *entry, PARTY) for entry in fight.entries[first:]]
            heard.append([replace(line, entry=0, event="") for tale in tales for line in tale.lines])
            assert b"yzzy" not in msgspec.json.encode([tales, shown(fight)])
        assert heard[: len(heard) // 2] == heard[len(heard) // 2 :]
        assert shown(plain) == shown(haunted)
        assert slips[0] == slips[1]
        told += len(heard[-1])
    assert told > 50
