"""Has foes wait out of the turn order, and wakes them (G39)."""

from collections.abc import Collection, Iterable, Iterator
from operator import attrgetter

from counterturn_domain.engine import events as ev
from counterturn_domain.engine.dungeon.grouping import groups_of, room_of_the_party
from counterturn_domain.engine.frames import Frame, Frames
from counterturn_domain.engine.mechanics.turns import RollInitiative, set_initiative
from counterturn_domain.engine.mechanics.upkeep import Stage, Upkeep
from counterturn_domain.engine.model.content import PARTY
from counterturn_domain.engine.model.dungeon.whole import Dungeon
from counterturn_domain.engine.model.knowledge import side_sees
from counterturn_domain.engine.model.lighting import lighting_of
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.model.table import Table
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import G39

_OUTLOOK = attrgetter("at", "size", "side", "hidden", "down")
"""All of a combatant that bears on who sees whom, apart from light."""


def can_wait(table: Table, one: Combatant) -> bool:
    """Whether it is a foe who is up, and has no player. Where there is no party, there is nobody to wait for."""
    party = any(other.side == PARTY for other in table.encounter.fighters.values())
    return party and not (one.down or one.surrendered or one.side == PARTY or table.has_a_player(one.id))


def may_wait(play: Play) -> list[Combatant]:
    """Those who can wait, and do not yet."""
    state = play.state
    return [one for who, one in state.fighters.items() if who not in state.dormant and can_wait(play.table, one)]


def put_to_wait(play: Play, groups: dict[str, list[Combatant]]) -> None:
    """Has each of these groups wait, unless it sees the party."""
    explorers = _explorers(play.table)
    for group, members in groups.items():
        if not any(_first_seen(play.state, one, explorers) for one in members):
            play.emit(ev.GroupSet(tuple(one.id for one in members), group))


def wait_from_the_start(play: Play) -> None:
    """Has the other rooms' foes wait, in a fight that follows straight on setting up.

    An encounter that uses nothing of a dungeon's, or has all its foes in one room, has everybody fight.
    """
    state = play.state
    named = any(one.sheet.group for one in state.fighters.values())
    if not named and state.dungeon == Dungeon():
        return
    groups = groups_of(state, may_wait(play))
    if named or len(groups) > 1:
        near = room_of_the_party(state)
        apart = {key: them for key, them in groups.items() if all(it.sheet.group or it.at not in near for it in them)}
        put_to_wait(play, apart)


def wait_on_arrival(play: Play, who: str) -> None:
    """Has a foe who is added while exploring wait with its room or its group, unless that is awake."""
    state, newcomer = play.state, play[who]
    if can_wait(play.table, newcomer):
        groups = groups_of(state, [one for one in state.fighters.values() if can_wait(play.table, one)])
        group, members = next((key, them) for key, them in groups.items() if newcomer in them)
        others = [one.id for one in members if one is not newcomer]
        if all(other in state.dormant for other in others):
            put_to_wait(play, {state.dormant[others[0]] if others else group: [newcomer]})


def starters(state: Encounter) -> list[Combatant]:
    """Those who are awake, and those of the waiting whom the party sees. A fight that started now would have them."""
    waiting = (state.fighters[who] for who in state.dormant)
    return [*state.order, *(one for one in waiting if not one.down and side_sees(state, PARTY, one))]


def wake_those_in_sight(play: Play) -> None:
    """Wakes the groups that the party sees, as a fight starts."""
    for one in starters(play.state) if play.state.dormant else ():
        if one.id in play.state.dormant:
            wake(play, one.id, "is in the party's sight")


class WakeTheDisturbed(Upkeep, tag="wake_the_disturbed"):
    """Wakes the groups that have noticed something."""

    @staticmethod
    def applies(state: Encounter) -> bool:
        return bool(state.dormant)

    @staticmethod
    def run(play: Play, stage: Stage) -> Frames:
        frames = list[Frame]()
        for who, why in _disturbances(play, stage):
            if who in play.state.dormant:
                frames += wake(play, who, why)
        return frames


def wake(play: Play, who: str, why: str) -> Frames:
    """Wakes the group of one who waits, and returns the frames by which it joins any fight. `why` follows its name."""
    members = members_of(play.state, play.state.dormant[who])
    play.emit(ev.GroupSet(members))
    wakes = "its group wakes" if len(members) > 1 else "wakes"
    play.emit(ev.Affected(who, f"{why}, and {wakes}", G39.id), "gm")
    return [JoinOrder(who=one) for one in members] if play.state.phase == "fighting" else ()


def members_of(state: Encounter, group: str) -> tuple[str, ...]:
    return tuple(who for who, its in state.dormant.items() if its == group)


def group_names(state: Encounter) -> dict[str, str]:
    """What the GM calls each waiting group, by its id."""
    given, names = {group.id: group.name for group in state.dungeon.groups}, {}
    for group in dict.fromkeys(state.dormant.values()):
        first, *others = (state.fighters[who] for who in members_of(state, group))
        by_members = f"{first.name} and {len(others)} more" if others else first.name
        names[group] = given.get(group) or (group.replace("_", " ") if first.sheet.group == group else by_members)
    return names


class JoinOrder(Frame, tag="join_order"):
    """Gives one who has woken in mid-fight a place in the order, as any newcomer has (G10)."""

    essential = True

    def run(self, play: Play) -> Frames:
        if (initiative := play[self.who].initiative) is None:
            return [RollInitiative(who=self.who)]
        set_initiative(play, self.who, initiative)
        return ()


def _disturbances(play: Play, stage: Stage) -> Iterator[tuple[str, str]]:
    for event in stage.events:
        match event:
            case ev.Harmed():
                yield event.who, "is hurt"
            case ev.Judged(target=str(target)) if play.system.content.sentences.outcome(event.outcome).counts_as:
                yield target, "is attacked"
            case ev.Declared(how="readied"):
                yield event.who, "springs an ambush"
    if changed := _outlooks_changed(stage.before, play.state):
        explorers = _explorers(play.table)
        among = [one for one in explorers if one.id in changed]
        for who in play.state.dormant:
            if seen := _first_seen(play.state, play[who], explorers if who in changed else among):
                yield who, f"sees {seen.name}"


def _outlooks_changed(before: Encounter, after: Encounter) -> Collection[str]:
    """The ids of those who may see, or be seen, differently. Between any two others, all is as it was."""
    old, dark = before.fighters, after.dungeon.dark or after.dungeon.darkness
    same_map = before.board is after.board and before.dungeon is after.dungeon and before.closeness is after.closeness
    same_roles = before.dormant is after.dormant and before.guest_sides == after.guest_sides
    if not (same_map and same_roles) or (dark and lighting_of(before) != lighting_of(after)):
        return after.fighters
    if old is after.fighters:
        return ()
    return {
        who
        for who, one in after.fighters.items()
        if (was := old.get(who)) is not one and (was is None or _OUTLOOK(was) != _OUTLOOK(one))
    }


def _explorers(table: Table) -> list[Combatant]:
    played = {who for seat in table.seats.values() for who in seat.combatants}
    everybody = table.encounter.fighters.values()
    return [one for one in everybody if one.side == PARTY or one.id in played or one.summoner in played]


def _first_seen(state: Encounter, watcher: Combatant, others: Iterable[Combatant]) -> Combatant | None:
    """With no map, one who hides is out of sight until somebody comes close (G56)."""
    sees = state.space.watches if watcher.hidden else state.space.sees
    return next((one for one in others if one.side != watcher.side and not one.down and sees(watcher, one)), None)
