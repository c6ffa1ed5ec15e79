"""What holds after every command, whatever was played."""

import msgspec

from counterturn_domain.engine.checked_forms import check_form
from counterturn_domain.engine.declarations import filled, objections
from counterturn_domain.engine.events import AnyEvent
from counterturn_domain.engine.events.fold import fold
from counterturn_domain.engine.forms import fitted
from counterturn_domain.engine.model.command import Command
from counterturn_domain.engine.model.table import Table
from counterturn_domain.engine.play import first
from counterturn_projections.audience import Audience
from counterturn_projections.narration.entries import narrate, perceive
from counterturn_projections.offers.menus import scene_of
from counterturn_projections.views.table import ViewBuilder
from counterturn_projections.wire.patching import diff, patched, shortened
from counterturn_projections.wire.view import Patch, View
from tests.support.random_play import YARD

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
        assert all(value >= 0 for name, value in one.gauges.items() if "most" not in name), one.gauges
        assert len([item for item in one.gear if item.slot == "main"]) <= 1
        assert len([item for item in one.gear if item.slot == "off"]) <= 1
    items = [item.id for items in (state.ground, *(one.gear for one in state.fighters.values())) for item in items]
    assert len(items) == len(set(items))
    standing = [one for one in state.fighters.values() if not one.down]
    if state.waiting is None:
        tiles = [tile for one in standing for tile in one.tiles]
        assert len(tiles) == len(set(tiles))
    on = state.waiting.on if state.waiting else state.turn
    # Whoever has yielded takes no turns, so nobody has one if all the others are down.
    awake = [one for one in standing if one.id not in state.dormant]
    if state.phase == "fighting" and any(on or not one.surrendered for one in awake):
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
        checked, asked = check_form(scene, form), fitted(form, state)
        for field, narrowed in zip(asked.fields, checked.form.fields, strict=True):
            if field.kind == "target" or field.label == "Center":
                values = [value for value, _ in field.choices] if field.kind == "target" else ALL_TILES
                legal = [one for one in values if first(objections(scene, filled(form.step, field.name, one))) is None]
                assert sorted(legal) == sorted(value for value, _ in narrowed.choices if not checked.objection)


class Watcher:
    """Holds a fight to the invariants, entry by entry."""

    def __init__(self, fight):
        self.fight, self.twin, self.party = fight, Twin(fight.system), fight.view("party")
        self.viewpoints = {side: ViewBuilder(fight.system, Audience(side)) for side in (None, "party", "foes")}
        for _, command, events in fight.entries:
            self.twin.follow(command, events)

    def follow(self):
        """Checks the latest entry. Returns whether there was a new one."""
        fight = self.fight
        if fight.table.n == self.twin.table.n:
            return False
        before, command, events = fight.entries[-1]
        self.twin.follow(command, events)
        assert self.twin.table == fight.table
        check_invariants(fight)
        check_shortcuts(fight)
        for side, view_builder in self.viewpoints.items():
            told = narrate(fight.system, before, command, events, Audience(side))
            perceived = perceive(fight.system, before, command, events, Audience(side))
            every_line = [heard.line for heard in perceived if heard.line]
            assert list(told.lines) == every_line
            assert msgspec.json.encode(view_builder.view(fight.table)) == msgspec.json.encode(fight.view(side))
        now = fight.view("party")
        whole, expected = diff(self.party, now), over_the_wire(now, View)
        for patch in (whole, shortened(whole, self.party)):
            assert patched(self.party, over_the_wire(patch, Patch)) == expected
        self.party = now
        return True
