"""A move with no map, which says whose reach it leaves and enters (G57). It takes the same steps as one on a map."""

from collections.abc import Iterable

from msgspec.structs import replace

from counterturn_domain.engine.events import ZoneSet
from counterturn_domain.engine.forms import FormField, narrowed
from counterturn_domain.engine.mapless.closeness import (
    carry_off,
    close_enemies,
    close_in,
    close_to,
    new_spot,
    note_spots,
    set_all_close,
)
from counterturn_domain.engine.model.bearing import label_of
from counterturn_domain.engine.model.closeness import Spot
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import G57
from counterturn_domain.engine.scene import Scene
from counterturn_domain.grid.geometry import Tile
from counterturn_domain.values import Value


class Course(Value):
    """What the table says of a move."""

    leaves: tuple[str, ...] = ()
    enters: tuple[str, ...] = ()
    zones: tuple[str, ...] = ()
    """The conditions of the zones in which it ends."""
    appears: bool = False
    """Whether it starts out of everybody's sight."""

    def check(self, scene: Scene, mover: str) -> None:
        """Raises `Impossible` if it names what the declarer does not know of, or if there is a map."""
        state = scene.state
        if self != Course():
            state.space.refuse(G57.rules_out("On a map, the tiles show whose reach a move leaves and enters"))
        for who in (*self.leaves, *self.enters):
            if who not in state.fighters or who == mover:
                raise G57.rules_out(f"{scene.me.name} sees nobody else called {who!r}")
        for name in self.zones:
            if all(zone.condition != name for zone in state.zones):
                raise G57.rules_out(f"{scene.me.name} knows of no zone called {name!r}")

    def in_words(self, state: Encounter) -> str:
        """What follows "moves", as in " out of Bram's reach". It leaves out whoever is not in `state`."""
        passes = [who for who in self.leaves if who in self.enters]
        parts = (
            ("out of the reach of", [who for who in self.leaves if who not in passes]),
            ("past", passes),
            ("into the reach of", [who for who in self.enters if who not in passes]),
        )
        named = ((lead, [state.fighters[it].name for it in ids if it in state.fighters]) for lead, ids in parts)
        return ",".join(f" {lead} {' and '.join(dict.fromkeys(names))}" for lead, names in named if names)

    def plot(self, play: Play, who: str) -> tuple[Tile, ...]:
        """Notes the spots that a move leads over, and returns them as its path."""
        present = play.state.fighters
        leaves, enters = (tuple([it for it in ids if it in present]) for ids in (self.leaves, self.enters))
        left = tuple([it for it in leaves if it not in enters])
        set_all_close(play, who, (*play.state.closeness.of(who), *left))
        steps = [Spot(new_spot(play), enters, left)]
        if left != leaves:
            steps.append(Spot(new_spot(play, 1), beyond=leaves))
        note_spots(play, (Spot(play[who].at, left, enters, self.appears), *steps))
        path = tuple([spot.at for spot in steps])
        self._extend_zones(play, who, path)
        return path

    def teleport(self, play: Play, who: str, feet: int) -> None:
        """Puts a combatant where the course ends, without a step."""
        carry_off(play, who, "teleported", feet)
        self._extend_zones(play, who, (play[who].at,))
        for other in self.enters:
            close_in(play, who, other)

    def _extend_zones(self, play: Play, who: str, spots: tuple[Tile, ...]) -> None:
        """Has the zones in which a move ends cover its spots. Of several alike, it is the one that the mover is in."""
        mover = play[who]
        for name in dict.fromkeys(self.zones):
            alike = [zone for zone in play.state.zones if zone.condition == name]
            alike = [zone for zone in alike if not zone.secret or zone.side == mover.side]
            for zone in [zone for zone in alike if zone.covers(mover.tiles)] or alike[-1:]:
                play.emit(ZoneSet(replace(zone, tiles=(*zone.tiles, *spots))), "gm")


def arrive(play: Play, who: str) -> None:
    """Updates whom a mover is close to, after a step. It stays with an ally only while they have an enemy in common."""
    state, me = play.state, play[who]
    if (spot := state.closeness.spot(me.at)) is None:
        return
    foes = [it for it in close_enemies(state, me) if it not in spot.beyond]
    allies = [it.id for it in close_to(state, who) if it.side == me.side and it.id not in spot.beyond]
    seen = {it for it in foes if not state.fighters[it].hidden}
    set_all_close(play, who, (*foes, *(it for it in allies if not seen.isdisjoint(state.closeness.of(it)))))
    for other in spot.near:
        if other in state.fighters:
            close_in(play, who, other)


def course_fields(scene: Scene, mover: Combatant) -> tuple[FormField, ...]:
    """The fields of a `Course`. It suggests leaving those whom the mover is fighting hand to hand."""
    state = scene.state
    others = sorted(
        (one for one in state.fighters.values() if one.id != mover.id and not one.dead),
        key=lambda one: (one.down, one.side == mover.side, state.space.remoteness(mover, one)),
    )
    fought, names = close_enemies(state, mover), [(one.id, one.name) for one in others]
    zones = {zone.condition: label_of(state.content, zone.condition) for zone in state.zones}
    fields = (
        _several("leaves", "Leaves the reach of", names, fought),
        _several("enters", "Enters the reach of", sorted(names, key=lambda it: it[0] in fought)),
        _several("zones", "Ends in", zones.items()),
    )
    return tuple([field for field in fields if field.choices])


def approach_fields(scene: Scene) -> tuple[FormField, ...]:
    """The fields of a move up to a target who is not close yet. On a map there are none, since a path says it all."""
    if scene.state.has_map:
        return ()
    targets, near = scene.targets(), scene.state.closeness.of(scene.me.id)
    afar = narrowed(targets, tuple([it for it in targets.choices if it[0] not in near]))
    leaves = [field for field in course_fields(scene, scene.me) if field.name == "leaves" and field.suggested]
    return (afar, *leaves) if afar.choices else ()


def _several(name: str, label: str, choices: Iterable[tuple[str, str]], suggested: Iterable[str] = ()) -> FormField:
    listed = tuple(choices)
    ticked = tuple([value for value, _ in listed if value in suggested])
    return FormField(name, label, "targets", listed, optional=True, least=0, most=len(listed), suggested=ticked)
