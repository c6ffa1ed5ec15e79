"""What holds after every command of random legal play, the GM's included.

COUNTERTURN_RANDOM_COMMANDS sets how many commands each system gets at least.
"""

import os
from collections import Counter
from itertools import count

import msgspec
import pytest

from counterturn_domain.engine.declarations import check_form, filled, objections
from counterturn_domain.engine.events import AnyEvent, Declared, Prompted, Ruled
from counterturn_domain.engine.events.fold import fold
from counterturn_domain.engine.interrupts.prompts import Question
from counterturn_domain.engine.model.command import Command
from counterturn_domain.engine.model.table import Table
from counterturn_domain.engine.play import first
from counterturn_projections.audience import Audience
from counterturn_projections.narration.entries import narrate, perceive
from counterturn_projections.offers.menus import scene_of
from counterturn_projections.views.table import ViewBuilder
from counterturn_projections.wire.patching import diff, patched
from counterturn_projections.wire.view import Patch, View
from counterturn_server.systems import SYSTEMS
from tests.support.random_play import YARD, Players, random_fight

COMMANDS = int(os.environ.get("COUNTERTURN_RANDOM_COMMANDS", "3000"))
A_FIGHT = 150
ALL_TILES = [(x, y) for y, row in enumerate(YARD.split()) for x in range(len(row))]


class Twin:
    """Knows only the stored bytes."""

    def __init__(self, system):
        self.decoder = system.codec.decoder(tuple[Command, tuple[AnyEvent, ...]])
        self.table = Table()

    def follow(self, command, events):
        stored = self.decoder.decode(msgspec.json.encode((command, events)))
        assert stored == (command, events)
        self.table = fold(self.table, stored[1])


def over_the_wire(value, kind):
    return msgspec.json.decode(msgspec.json.encode(value), type=kind)


def check_invariants(fight):
    state = fight.state
    for one in state.fighters.values():
        assert min(one.gauges.values()) >= 0
        assert len([item for item in one.gear if item.slot == "main"]) <= 1
        assert len([item for item in one.gear if item.slot == "off"]) <= 1
    items = [item.id for items in (state.ground, *(one.gear for one in state.fighters.values())) for item in items]
    assert len(items) == len(set(items))
    standing = [one for one in state.fighters.values() if not one.down]
    if state.waiting is None:
        tiles = [tile for one in standing for tile in one.tiles]
        assert len(tiles) == len(set(tiles))
    if state.phase == "fighting" and standing:
        on = state.waiting.on if state.waiting else state.turn
        assert any(not option.refused for option in fight.options(on))


def check_shortcuts(fight):
    """A menu does not put each target to the rules, and must offer just those that they would take."""
    state = fight.state
    who = state.waiting.on if state.waiting else state.turn
    if who is None or state.fighters[state.waiting.question.who if state.waiting else who].down:
        return
    scene = scene_of(fight.system, state, who)
    kinds = scene.question.answers if scene.question else [one for one in fight.system.on_turn if one.do() != "ready"]
    for form in (form for kind in kinds for form in kind.forms(scene)):
        checked = check_form(scene, form)
        for field, narrowed in zip(form.fields, checked.form.fields, strict=True):
            if field.kind == "target" or field.label == "Center":
                values = [value for value, _ in field.choices] if field.kind == "target" else ALL_TILES
                legal = [one for one in values if first(objections(scene, filled(form.step, field.name, one))) is None]
                assert sorted(legal) == sorted(value for value, _ in narrowed.choices if not checked.objection)


def play_one_fight(rules, seed, seen, tried):
    fight = random_fight(rules, seed)
    players, twin, party = Players(fight, seed, seen=tried), Twin(fight.system), fight.view("party")
    viewpoints = {side: ViewBuilder(fight.system, Audience(side)) for side in (None, "party", "foes")}
    for _, command, events in fight.entries:
        twin.follow(command, events)
    for _ in range(A_FIGHT):
        players.take_one(slips=True)
        if fight.table.n == twin.table.n:
            continue
        before, command, events = fight.entries[-1]
        twin.follow(command, events)
        assert twin.table == fight.table
        check_invariants(fight)
        check_shortcuts(fight)
        for side, view_builder in viewpoints.items():
            told = narrate(fight.system, before, command, events, Audience(side))
            every_line = [heard.line for heard in perceive(fight.system, before, events, Audience(side)) if heard.line]
            assert list(told.lines) == every_line
            assert msgspec.json.encode(view_builder.view(fight.table)) == msgspec.json.encode(fight.view(side))
        now = fight.view("party")
        assert patched(party, over_the_wire(diff(party, now), Patch)) == over_the_wire(now, View)
        party = now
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
    steps = {kind.do() for kind in system.steps.values() if not kind.server_only} - excused
    prompts = {f"prompt {kind.kind()}" for kind in system.members(Question)}
    return steps | prompts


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
        if seen["commands"] >= (3 * COMMANDS if untried else COMMANDS):
            break
    assert untried == set()
