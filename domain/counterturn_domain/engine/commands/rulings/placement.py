"""Rulings on who and what is where: combatants, their place in the order, and doors."""

from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from counterturn_domain.engine.commands.rulings.base import Ruling, RulingContext, TargetedRuling
from counterturn_domain.engine.dungeon.waking import wait_on_arrival
from counterturn_domain.engine.events import DoorSet, InitiativeSet, Moved
from counterturn_domain.engine.forms import Form, FormField, choice, flag, number, text, tile_among
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mechanics.combatant_setup import join, new_combatant, sheet_faults
from counterturn_domain.engine.mechanics.delegating import delegate_like_its_side
from counterturn_domain.engine.mechanics.doors import in_doorway
from counterturn_domain.engine.mechanics.hiding import spot_the_hiding
from counterturn_domain.engine.mechanics.removal import removal
from counterturn_domain.engine.mechanics.templates import next_copy
from counterturn_domain.engine.mechanics.turns import RollInitiative, set_initiative
from counterturn_domain.engine.model.content import MOST_COMBATANTS, Sheet
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import GM
from counterturn_domain.grid.geometry import NOWHERE, Tile
from counterturn_domain.values import Name, Number, OneOf, Word


def _check_room(state: Encounter, one: Combatant, at: Tile) -> None:
    if not state.space.vacant(one, at):
        raise GM.rules_out(f"There is no room for {one.name} at {list(at)}")


class Place(TargetedRuling, tag="place"):
    """Puts a combatant on a tile. That is no step, so nothing reacts."""

    needs_map = True
    group = "Place"
    common = 5
    keywords = "move teleport put position"

    at: Tile

    def enact(self, play: Play) -> Frames:
        _check_room(play.state, play[self.target], self.at)
        play.emit(Moved(self.target, self.at, "placed"))
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"places {name}"

    @classmethod
    def forms_on(cls, context: RulingContext, one: Combatant) -> Iterable[Form]:
        yield Form(cls(one.id, one.at), "Place", (FormField("at", "Where", "tile"),))


class Add(Ruling, tag="add"):
    """Adds a combatant, from a `template` with these changes or from a whole `sheet`."""

    group = "Place"
    scope = "gm"
    common = 1
    keywords = "new spawn summon monster creature foe enemy token"

    template: Word | None = None
    sheet: OneOf[Sheet] | None = None
    at: Tile | None = None
    id: Word | None = None
    name: Name | None = None
    side: Word | None = None
    initiative: Number | None = None
    hidden: bool | None = None

    def enact(self, play: Play) -> Frames:
        state, sheet = play.state, self._sheet(play)
        if len(state.fighters) >= MOST_COMBATANTS:
            raise GM.rules_out(f"An encounter has at most {MOST_COMBATANTS} combatants")
        if sheet.id in state.fighters:
            raise GM.rules_out(f"There is a combatant {sheet.id!r} already")
        if fault := next(sheet_faults(play.system, state.content, sheet), None):
            raise GM.rules_out(f"That sheet cannot be used: {fault}")
        newcomer = new_combatant(play.system, state.content, sheet, play.next_id)
        _check_room(state, newcomer, sheet.at)
        join(play, newcomer)
        delegate_like_its_side(play, newcomer)
        if sheet.initiative is not None:
            set_initiative(play, sheet.id, sheet.initiative)
        if state.phase == "exploring":
            wait_on_arrival(play, sheet.id)
        return [RollInitiative(who=sheet.id)] if state.phase == "fighting" else ()

    def _sheet(self, play: Play) -> Sheet:
        sheet = self.sheet or play.state.content.sheets.get(self.template or "")
        unsaid = GM.rules_out("Say who is added, with a whole sheet or one that this encounter has, and where")
        if sheet is None:
            raise unsaid
        if self.at is None and (self.sheet is None or sheet.at == NOWHERE):
            play.state.space.refuse(unsaid)
        if self.sheet is None and self.id is None:
            sheet = next_copy(play, sheet)
        side = self.side and self.side.strip().lower()
        given = {"at": self.at, "id": self.id, "name": self.name or None, "side": side or None}
        changes = {**given, "initiative": self.initiative, "hidden": self.hidden}
        return replace(sheet, **{key: value for key, value in changes.items() if value is not None})

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return "adds a combatant"

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        sheets = context.state.content.sheets
        templates = FormField(
            "template", "Who", "choice", tuple((key, sheet.name or key) for key, sheet in sheets.items())
        )
        extras = text("name", "Name", optional=True), text("side", "Side", optional=True), flag("hidden", "Hidden")
        initiative = number("initiative", "Initiative, unless rolled", -99, 99, optional=True)
        yield Form(cls(), "Add a combatant", (templates, FormField("at", "Where", "tile"), *extras, initiative))


class Remove(TargetedRuling, tag="remove"):
    """Takes a combatant out of the encounter."""

    group = "Place"
    for_several = True
    keywords = "delete dismiss token"

    def enact(self, play: Play) -> Frames:
        play.schedule(*removal(play.state, self.target))
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"removes {name}"

    @classmethod
    def forms_on(cls, context: RulingContext, one: Combatant) -> Iterable[Form]:
        yield Form(cls(one.id), "Remove")


class Hide(TargetedRuling, tag="hide"):
    """Hides a combatant, or reveals it."""

    group = "Place"
    scope = "side"
    common = 6
    for_several = True
    keywords = "show hide reveal unhide hidden invisible visible"

    hidden: bool = True

    def enact(self, play: Play) -> Frames:
        play.flag(self.target, "hidden", self.hidden)
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"{'hides' if self.hidden else 'reveals'} {name}"

    @classmethod
    def forms_on(cls, context: RulingContext, one: Combatant) -> Iterable[Form]:
        yield Form(cls(one.id, not one.hidden), "Reveal" if one.hidden else "Hide")


class SetInitiative(TargetedRuling, tag="initiative"):
    """Changes a combatant's initiative. Nobody gains or loses a turn in this round by it (G10)."""

    group = "Numbers"
    for_several = True
    keywords = "turn order"

    to: Number

    def enact(self, play: Play) -> Frames:
        play.emit(InitiativeSet(self.target, self.to))
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"changes {name}'s initiative" + (f" to {self.to}" if openly else "")

    @classmethod
    def forms_on(cls, context: RulingContext, one: Combatant) -> Iterable[Form]:
        yield Form(cls(one.id, 0), "Change initiative", (number("to", "To", -99, 99),))


class SetDoor(Ruling, tag="door"):
    """Opens, closes or locks a door."""

    needs_map = True
    group = "Place"
    keywords = "open close shut lock unlock"

    at: Tile
    to: Literal["open", "closed", "locked"]

    def is_secret(self, state: Encounter) -> bool:
        """Under fog, a side learns of it only by seeing the door, or by trying it (G36). So too of a secret door."""
        return state.dungeon.fog or any(door.secret and door.at == self.at for door in state.dungeon.doors)

    def enact(self, play: Play) -> Frames:
        door = play.state.board.plan.doors_by_tile.get(self.at)
        if door is None:
            raise GM.rules_out(f"There is no door at {list(self.at)}")
        if self.to != "open" and (there := in_doorway(play.state, door)):
            raise GM.rules_out(f"{there[0].name} is in the doorway")
        play.emit(DoorSet(self.at, self.to != "open", self.to == "locked"))
        if self.to == "open":
            spot_the_hiding(play)
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"rules that the door at {list(self.at)} is {self.to}"

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        if doors := [door.at for door in context.state.board.plan.doors if not in_doorway(context.state, door)]:
            fields = tile_among("at", "Door", doors), choice("to", "Is", ("open", "closed", "locked"))
            yield Form(cls(doors[0], "open"), "Open, close or lock a door", fields)
