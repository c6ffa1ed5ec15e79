"""Random play with generated abilities keeps every promise, in the three games and in two that do nothing for them.

COUNTERTURN_ABILITY_FIGHTS sets how many fights each game gets.
"""

import os
from collections import Counter
from functools import cache
from typing import get_args
from unittest.mock import patch

import pytest
from msgspec import Struct, convert, structs

from counterturn_domain.engine.abilities.casting.invoking import Invoke
from counterturn_domain.engine.events import Declared, Prompted, Ruled
from counterturn_domain.engine.model.amounts import Role, Scale
from counterturn_domain.engine.model.definitions import Ability, Aura, ConditionDefinition, ConditionModifier, PerRank
from counterturn_domain.engine.model.effects import AnyEffect, Area, Damage, Effect, Ending, Lasting, Move, Shape
from counterturn_domain.engine.model.filters import CreatureFilter, Filter, Relation
from counterturn_domain.engine.model.occasions import When
from counterturn_projections.audit.history import Viewer
from counterturn_server.audit.replay_export import replay_export
from counterturn_server.audit.verifying import verify
from counterturn_server.log import checkpoint
from counterturn_server.log.loaded import LoadedLog
from counterturn_server.systems import SYSTEMS
from tests.support.ability_fights import CHECKS, GAMES, OF_ABILITIES, file_with_abilities, outside_games, writer_for  # noqa: F401
from tests.support.auditor import Auditor
from tests.support.invariants import Watcher, check_invariants
from tests.support.random_abilities import modifiable
from tests.support.random_play import Players, seated
from tests.support.sealed_log import log_of

pytestmark = pytest.mark.usefixtures("outside_games")

FIGHTS = int(os.environ.get("COUNTERTURN_ABILITY_FIGHTS", "2"))
A_FIGHT = 60
A_CROWD = 14
"""A fight stops when summons bring more than this, to keep the test quick."""
ENDINGS = ("end_encounter", "revoke", "remove")
"""Counted as tried from the start, so that they stay rare."""


def check_the_log(fight):
    """It verifies, a checkpoint at any prompt holds the same encounter, and each seat is told the why of every line."""
    sealed = log_of(fight)
    assert verify(sealed).decided == fight.table.n
    header, *entries = sealed.splitlines()
    log = LoadedLog.begin(header)
    for entry in entries:
        log = log.then(entry)
        if log.table.encounter.waiting:
            with patch.object(checkpoint, "RECENT_ENTRIES", 0):
                assert checkpoint.unpack(checkpoint.pack(log)).table.encounter == log.table.encounter
    for seat in ("gm", "c2"):
        if seat in log.table.seats:
            assert replay_export(Viewer(log.history, log.table.seats[seat])).explained


def play_one_fight(rules, seed):
    fight = seated(file_with_abilities(rules, seed), seed)
    players = Players(fight, seed, seen=Counter(ENDINGS), disputes=0.5)
    watcher, auditor = Watcher(fight), Auditor(fight, Counter())
    for _ in range(A_FIGHT):
        players.take_one(slips=True)
        if watcher.follow():
            auditor.follow()
        if fight.state.phase == "ended" or len(fight.state.fighters) > A_CROWD:
            break
    check_the_log(fight)


@pytest.mark.parametrize("seed", range(FIGHTS))
@pytest.mark.parametrize("rules", GAMES)
def test_random_play_with_abilities_keeps_every_promise(rules, seed):
    play_one_fight(rules, seed)


@pytest.mark.parametrize("rules", CHECKS)
def test_every_step_and_prompt_of_abilities_comes_up_and_all_that_is_offered_is_accepted(rules):
    tried, unmet = Counter(ENDINGS), {*OF_ABILITIES, "automatic", "answer", "order"}
    for seed in range(100, 130):
        fight = seated(file_with_abilities(rules, seed), seed)
        players = Players(fight, seed, seen=tried, meddling=0.2, disputes=0)
        for _ in range(A_FIGHT):
            players.take_one()
            check_invariants(fight)
        for event in (event for _, _, events in fight.entries for event in events):
            match event:
                case Declared(step=Invoke()):
                    unmet -= {event.step.do(), event.how}
                case Declared() | Ruled():
                    unmet.discard(event.step.do())
                case Prompted():
                    unmet.discard(f"prompt {event.waiting.kind}")
        if not unmet:
            break
    assert unmet == set()


fields = cache(structs.fields)


def written_in(value):
    """The kind of each struct within a value, each key that it gives, and each word that such a key holds."""
    if isinstance(value, Struct):
        for field in fields(type(value)):
            if (held := getattr(value, field.name)) != field.default and held != {}:
                yield type(value), field.name
                yield from (
                    (field.name, word)
                    for word in (held if isinstance(held, tuple) else [held])
                    if isinstance(word, str)
                )
                yield from written_in(held)
        yield type(value)
    elif isinstance(value, tuple):
        for one in value:
            yield from written_in(one)


@pytest.mark.parametrize("rules", GAMES)
def test_the_generator_writes_the_whole_vocabulary(rules):
    system, written = SYSTEMS[rules], set()
    for seed in range(60):
        writer = writer_for(rules, seed)
        for section, by_id in writer.definitions().items():
            kind = ConditionDefinition if section == "conditions" else Ability
            written.update(*(written_in(convert(one, kind)) for one in by_id.values() if section != "items"))
    kinds = {*get_args(AnyEffect), Ability, PerRank, ConditionDefinition, ConditionModifier, Aura, Area, Ending}
    assert kinds <= written
    keys = {(kind, field.name) for kind in (*kinds, Filter, CreatureFilter) for field in fields(kind)}
    # The keys that all effects share are looked for in one of them.
    shared = {field.name for field in fields(Effect)}
    excused = {"name", "text", "icon", "variant_of", *["part"] * (not system.health.parts)}
    assert {
        key for key in keys - written if key[1] not in excused and (key[0] is Damage or key[1] not in shared)
    } == set()
    words = {"when": get_args(When), "shape": get_args(Shape), "until": get_args(Lasting)[1:], "on": modifiable(system)}
    words |= {"scale": get_args(Scale), "relation": get_args(Relation), "to": get_args(Role)[1:]}
    words["how"] = get_args(Move.__annotations__["how"])
    assert {(key, word) for key, some in words.items() for word in some} <= written
