"""What holds after every command of random legal play, the GM's included.

COUNTERTURN_RANDOM_COMMANDS sets how many commands each system gets at least. If something has not come up by then,
play goes on, steered towards it.
"""

import os
from collections import Counter
from itertools import count

import pytest

from counterturn_domain.engine.events import Declared, Prompted, Ruled
from counterturn_domain.engine.interrupts.prompts import Question
from counterturn_server.systems import SYSTEMS
from tests.support.ability_fights import OF_ABILITIES
from tests.support.invariants import Watcher
from tests.support.random_dungeons import OF_DUNGEONS
from tests.support.random_play import Players, random_fight
from tests.support.steered_play import Seekers

COMMANDS = int(os.environ.get("COUNTERTURN_RANDOM_COMMANDS", "3000"))
A_FIGHT = 150
STEERED = 6000
"""The most commands that may follow those."""


def play_one_fight(rules, seed, seen, tried):
    fight = random_fight(rules, seed)
    players, watcher = Players(fight, seed, seen=tried), Watcher(fight)
    if seen["commands"] >= COMMANDS:
        players = Seekers(fight, seed, tried, everything_playable(fight.system), seen)
    for _ in range(A_FIGHT):
        players.take_one(slips=True)
        if not watcher.follow():
            continue
        _, command, events = fight.entries[-1]
        for event in events:
            match event:
                case Declared() | Ruled():
                    seen[event.step.do()] += 1
                case Prompted():
                    seen[f"prompt {event.waiting.kind}"] += 1
        seen[command.step.do()] += command.step.do() in ("order", "enter_dice", "contest", "take_back")
        seen["commands"] += 1
        if fight.state.phase == "ended":
            break


def everything_playable(system):
    # Seating changes nothing in the fight, and tests/server/test_invitation.py plays it.
    excused = {"say", "disclose", "close_invitation", "answer_claim", "move_seat"}
    excused |= {"name_seat", "sign_out", "revoke_spectators"}
    # A whole sheet is no option to pick, and tests/preparing/test_new_sheets.py plays those.
    excused |= {"propose_sheet", "new_sheet", "decline_sheet", "withdraw_sheet"}
    # These need a chest, a purse or an equal at hand, and test_random_loot.py holds that each comes up there.
    excused |= {"open_chest", "search_body", "loot", "drop_loot", "hand_over_loot", "reorder"}
    # These need there to be no map.
    excused |= {"closeness", "happened", "interject", "allow_reaction", "refuse_reaction"}
    steps = {kind.do() for kind in system.steps.values() if not kind.server_only} - excused
    prompts = {f"prompt {kind.kind()}" for kind in system.members(Question)} - {"prompt rest_request"}
    # These need a large creature or a legendary one, and tests/srd5 plays them.
    excused = {"squeeze", "unsqueeze", "resist", "prompt legendary_resistance"}
    return (steps | prompts) - excused - OF_ABILITIES - OF_DUNGEONS


@pytest.mark.parametrize("rules", SYSTEMS)
def test_random_legal_play_keeps_every_promise_and_tries_everything(rules):
    seen, tried = Counter(), Counter()
    for seed in count():
        try:
            play_one_fight(rules, seed, seen, tried)
        except Exception as error:
            error.add_note(f"in random_fight({rules!r}, {seed})")
            raise
        untried = everything_playable(SYSTEMS[rules]) - set(+seen)
        if seen["commands"] >= COMMANDS + (STEERED if untried else 0):
            break
    assert untried == set()
