"""Searching for traps and secret doors, and seeing a secret door stand open (G46, G47)."""

from collections.abc import Iterable

from msgspec.structs import replace

from counterturn_domain.engine.declarations import Cost, Declaration
from counterturn_domain.engine.events import Affected
from counterturn_domain.engine.forms import Form
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mechanics.attempts.checks import CheckAttempt
from counterturn_domain.engine.mechanics.doors import can_reach
from counterturn_domain.engine.mechanics.hiding import PERCEPTION
from counterturn_domain.engine.mechanics.upkeep import Stage, Upkeep
from counterturn_domain.engine.model.fog.secrets import is_unfound, unfound_doors
from counterturn_domain.engine.model.state import Combatant, Encounter, Mark
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections
from counterturn_domain.engine.rulebook import G46, G47
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.traps.laying import find_door, find_trap
from counterturn_domain.grid.geometry import Tile, steps_between

SEARCH_FEET = 10
_MOST_REMEMBERED = 40
"""How many of one combatant's searches are remembered."""


class GroundSearched(Mark, tag="searched"):
    """The ground that one search outside a fight has covered, for which its bearer gets no second roll."""

    tiles: tuple[Tile, ...]


def _ground(state: Encounter, one: Combatant, *, afresh: bool) -> tuple[Tile, ...]:
    """The tiles that a search from here covers, which leaves out those that are too dark."""
    done = set() if afresh else {tile for mark in one.all(GroundSearched) for tile in mark.tiles}
    seen = filter(state.space.sight_of(one.side), state.space.tiles_within(one, SEARCH_FEET))
    return tuple([tile for tile in seen if tile not in done])


class Search(Declaration, tag="search"):
    """Makes a check to find what is hidden nearby. It is offered and rolled alike whether or not anything is."""

    needs_map = True
    rule = G46
    verb = "searches"
    at_hand = True
    readiable = False

    def cost(self, scene: Scene) -> Cost:
        return scene.system.economy.search_cost

    def objections(self, scene: Scene) -> Objections:
        free = scene.state.phase != "fighting"
        if free and scene.me.mark(GroundSearched) and not _ground(scene.state, scene.me, afresh=False):
            yield G46.forbids(f"{scene.me.name} has searched here already; somebody else may try")

    def perform(self, play: Play, scene: Scene) -> Frames:
        me = play[scene.me.id]
        afresh = play.state.phase == "fighting" or G46.id in play.waived(me.id)
        return [SearchCheck(PERCEPTION, afresh, progress="declaring", who=me.id)]

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        yield Form(cls(), "Search")


class SearchCheck(CheckAttempt, tag="search_check"):
    """Rolls the check, and finds all that it is high enough for."""

    afresh: bool
    """Whether it covers ground that the searcher has been over already."""

    def cited(self) -> str:
        return G46.id

    def concluded(self, play: Play, total: int, *, passed: bool) -> Frames:
        state, me = play.state, play[self.who]
        ground, usual = _ground(state, me, afresh=self.afresh), play.system.checks.usual_difficulty
        traps = [
            trap
            for trap in state.dungeon.traps
            if is_unfound(state, me.side, trap) and total >= (trap.find or 0) and not set(ground).isdisjoint(trap.tiles)
        ]
        doors = [
            door
            for door in unfound_doors(state, me.side)
            if total >= (usual if door.find is None else door.find) and _lies_by(state, me, door.at, ground)
        ]
        for trap in traps:
            find_trap(play, me.id, trap)
        for door in doors:
            find_door(play, me.id, door)
        if not (traps or doors):
            partly = len(ground) < len(_ground(state, me, afresh=True))
            play.emit(
                Affected(me.id, "finds nothing" + " on the ground that was left to search" * partly, G46.id), "side"
            )
        if not self.afresh:
            play.unmark(me.id, *me.all(GroundSearched)[: 1 - _MOST_REMEMBERED])
            play.mark(me.id, GroundSearched(ground))
        return ()


def _lies_by(state: Encounter, me: Combatant, at: Tile, ground: tuple[Tile, ...]) -> bool:
    door = state.board.plan.doors_by_tile[at]
    return any(can_reach(state, replace(me, at=tile, size=1), door) for tile in ground)


class NoticeOpenDoors(Upkeep, tag="notice_open_doors"):
    """Has each side find the secret doors that it sees open, which is when they make a difference to what it sees."""

    subject = "doors"

    @staticmethod
    def applies(state: Encounter) -> bool:
        return bool(state.dungeon.doors) and state.in_play

    @staticmethod
    def run(play: Play, stage: Stage) -> Frames:
        state = play.state
        for side in dict.fromkeys(one.side for one in state.fighters.values()):
            for door in unfound_doors(play.state, side):
                if door.at in state.board.closed_doors:
                    continue
                shut = replace(state, board=replace(state.board, closed=(*state.board.closed, door.at)))
                if state.space.view_of(side) != shut.space.view_of(side):
                    find_door(play, nearest_of(state, side, door.at), door, G47.id)
        return ()


def nearest_of(state: Encounter, side: str, tile: Tile) -> str:
    """The one of a side who is best placed to notice something on a tile."""
    own = (one for one in state.fighters.values() if one.side == side)
    return min(own, key=lambda one: (one.down, steps_between(one.at, tile))).id
