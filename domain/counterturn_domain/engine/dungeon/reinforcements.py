"""Keeps reinforcements off the map, and brings them on (G52)."""

from collections.abc import Iterable

from msgspec.structs import replace

from counterturn_domain.engine.dungeon.waking import wait_on_arrival
from counterturn_domain.engine.events import AbsenteeSet, Fizzled
from counterturn_domain.engine.forms import humanize
from counterturn_domain.engine.frames import Frame, Frames
from counterturn_domain.engine.mechanics.combatant_setup import join
from counterturn_domain.engine.mechanics.delegating import delegate_like_its_side
from counterturn_domain.engine.mechanics.templates import next_copy
from counterturn_domain.engine.mechanics.turns import RollInitiative, set_initiative
from counterturn_domain.engine.mechanics.upkeep import Stage, Upkeep
from counterturn_domain.engine.model.content import MOST_COMBATANTS, Sheet
from counterturn_domain.engine.model.state import Absentee, Combatant, Encounter
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import G52
from counterturn_domain.grid.geometry import Tile


def comes_later(sheet: Sheet) -> bool:
    """Whether it is a reinforcement's sheet."""
    return sheet.reinforcement or sheet.arrives_in_round is not None


def hold_back(play: Play, one: Combatant) -> None:
    """Has a new combatant wait off the map, for the round that its sheet names or else for the GM."""
    sheet = replace(one.sheet, reinforcement=False, arrives_in_round=None)
    play.emit(AbsenteeSet(Absentee(replace(one, sheet=sheet), one.sheet.arrives_in_round)))


def parties_of(state: Encounter) -> list[list[Absentee]]:
    """Those who are off the map, by who would come together."""
    together: dict[object, list[Absentee]] = {}
    for it in state.absent:
        together.setdefault((it.one.side, it.one.sheet.group, it.round, it.fled), []).append(it)
    return list(together.values())


def name_of(state: Encounter, members: list[Absentee]) -> str:
    """What the GM calls some who would come together."""
    first, *others = (it.one for it in members)
    names = f"{first.name} and {len(others)} more" if others else first.name
    if (group := first.sheet.group) is None:
        return names
    return f"{next((it.name for it in state.dungeon.groups if it.id == group and it.name), humanize(group))}: {names}"


class Arrivals(Upkeep, tag="arrivals"):
    """Acts ahead of a round's first turn, if reinforcements are due or their group has joined the fight."""

    moment = "between_turns"

    @staticmethod
    def applies(state: Encounter) -> bool:
        return bool(state.absent) and state.phase == "fighting" and state.turn is None and not state.passed

    @staticmethod
    def run(play: Play, stage: Stage) -> Frames:
        return [Reinforce(who="gm")] if _newly_alerted(play.state) or _due(play.state) else ()


def _newly_alerted(state: Encounter) -> list[Absentee]:
    fighting = {one.sheet.group for one in state.order if not one.down} - {None}
    return [
        it for it in state.absent if it.round and it.alerted != state.fights_over and it.one.sheet.group in fighting
    ]


def _due(state: Encounter) -> list[Absentee]:
    return [it for it in state.absent if it.round and it.round <= state.round and is_expected(state, it)]


def is_expected(state: Encounter, absentee: Absentee) -> bool:
    """Whether it will come by itself, if this fight lasts until its round."""
    group = absentee.one.sheet.group
    alone = group is None or all(one.sheet.group != group for one in state.fighters.values())
    return absentee.round is not None and (alone or absentee.alerted == state.fights_over)


class Reinforce(Frame, tag="reinforce"):
    """Brings on the reinforcements whose round has come. One that finds no room is left for the GM to call."""

    def run(self, play: Play) -> Frames:
        for it in _newly_alerted(play.state):
            play.emit(AbsenteeSet(replace(it, alerted=play.state.fights_over)))
        return bring_on(play, _due(play.state))


def bring_on(play: Play, members: Iterable[Absentee], at: Tile | None = None) -> Frames:
    """Puts these on the map, around a tile or their own, and returns the frames by which they roll initiative."""
    frames: list[Frame] = []
    for it in members:
        one = replace(it.one, at=at or it.one.at)
        tile = play.state.space.nearest_vacant(one) if len(play.state.fighters) < MOST_COMBATANTS else None
        if tile is None:
            play.emit(AbsenteeSet(replace(it, round=None)))
            play.emit(Fizzled("gm", "reinforcement", G52.forbids(f"There is no room for {one.name}")), "gm")
            continue
        if one.id in play.state.fighters:
            sheet = next_copy(play, one.sheet)
            one = replace(one, id=sheet.id, name=sheet.name or one.name, sheet=sheet)
        join(play, replace(one, at=tile, sheet=replace(one.sheet, at=tile)))
        play.emit(AbsenteeSet(it, gone=True))
        delegate_like_its_side(play, play[one.id])
        if one.sheet.initiative is not None:
            set_initiative(play, one.id, one.sheet.initiative)
        if play.state.phase == "fighting":
            frames.append(RollInitiative(who=one.id))
        elif play.state.phase == "exploring":
            wait_on_arrival(play, one.id)
    return frames
