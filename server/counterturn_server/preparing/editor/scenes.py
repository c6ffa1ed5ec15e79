"""The small scenes in which a definition is tried. Each brings about some of the moments that abilities wait for."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from counterturn_domain.engine.model.definitions import Ability, ConditionDefinition, Definition
from counterturn_domain.engine.model.effects import Heal, Zone, flattened
from counterturn_domain.engine.model.occasions import When
from counterturn_domain.grid.geometry import Tile

OWNER, DUMMY, FRIEND = "owner", "dummy", "friend"
NEAR: dict[str, Tile] = {OWNER: (6, 3), DUMMY: (7, 3), FRIEND: (6, 4)}
WIDTH, HEIGHT = 15, 8
SCREEN: tuple[Tile, ...] = ((11, 0), (11, 1))
"""A wall to come out from behind."""
_AWAY, _BEHIND_THE_SCREEN, _RUN_UP = (10, 3), (12, 0), (1, 3)


class Deed(Struct, frozen=True):
    """One thing that somebody does. To `use` is to use what is tried, and to `cast` is to cast a practice spell."""

    who: str
    does: Literal["use", "attack", "cast", "walk"]
    at: str | Tile


class Scene(Struct, frozen=True):
    """How everybody stands, and what they do. Each round after that, they only end their turns."""

    title: str
    deeds: tuple[Deed, ...] = ()
    places: dict[str, Tile] = {}
    """Where that differs from `NEAR`."""
    ranged: bool = False
    """Whether attacks are made with a weapon that has a range."""
    frail: str | None = None
    """Who has almost no health."""


def scenes_for(thing: Definition) -> list[Scene]:
    """The scenes that may bring a definition into play, the likeliest first."""
    exchange = Deed(OWNER, "attack", DUMMY), Deed(DUMMY, "attack", OWNER)
    if isinstance(thing, ConditionDefinition):
        deeds = *exchange, Deed(FRIEND, "cast", OWNER)
        return [Scene("Owner bears it, attacks Dummy, is attacked, and is hit by a practice spell.", deeds)]
    if not isinstance(thing, Ability):
        return [Scene("Owner has it, attacks Dummy, and is attacked.", exchange)]
    ability = thing.expanded()
    if ability.when:
        return list(_bringing_about(ability.when))
    if any(isinstance(effect, Zone) for effect in flattened(ability.effects)):
        out_and_in = Deed(DUMMY, "walk", _AWAY), Deed(DUMMY, "walk", NEAR[DUMMY])
        return [Scene("Owner uses it on Dummy, who walks off and back.", (Deed(OWNER, "use", DUMMY), *out_and_in))]
    whom = (FRIEND, DUMMY) if ability.effects and isinstance(ability.effects[0], Heal) else (DUMMY, FRIEND)
    return [Scene("Owner uses it" + " on Friend" * (it == FRIEND) + ".", (Deed(OWNER, "use", it),)) for it in whom]


def _bringing_about(when: When) -> Iterator[Scene]:
    match when:
        case "turn_start" | "turn_end" | "round_end":
            yield Scene("A round goes by.")
        case "leaving":
            yield from (Scene(f"{who.title()} walks away.", (Deed(who, "walk", (8, 6)),)) for who in NEAR)
        case "in_reach" | "enters":
            yield Scene("Dummy walks up to Owner.", (Deed(DUMMY, "walk", NEAR[DUMMY]),), {DUMMY: _AWAY})
            yield Scene("Owner walks up to Dummy.", (Deed(OWNER, "walk", NEAR[OWNER]),), {OWNER: _RUN_UP})
            yield Scene("Friend walks up to Owner.", (Deed(FRIEND, "walk", NEAR[FRIEND]),), {FRIEND: _RUN_UP})
            yield Scene("Dummy comes from afar.", (Deed(DUMMY, "walk", NEAR[DUMMY]),), {DUMMY: (WIDTH - 1, 3)})
        case "appears":
            yield Scene("Dummy comes round a wall.", (Deed(DUMMY, "walk", _AWAY),), {DUMMY: _BEHIND_THE_SCREEN})
        case _:
            yield from _blows(fatal=when in ("dropping", "dropped"))


def _blows(*, fatal: bool) -> Iterator[Scene]:
    pairs = (DUMMY, OWNER), (OWNER, DUMMY), (DUMMY, FRIEND), (FRIEND, DUMMY)
    for does, words, ranged in (
        ("attack", "attacks", False),
        ("cast", "casts a practice spell at", False),
        ("attack", "shoots at", True),
    ):
        for who, whom in pairs:
            title = f"{who.title()} {words} {whom.title()}" + (", who is nearly down." if fatal else ".")
            deed = Deed(who, "cast" if does == "cast" else "attack", whom)
            yield Scene(title, (deed,), {DUMMY: _AWAY} if ranged else {}, ranged, whom if fatal else None)
    charge = Deed(OWNER, "walk", NEAR[OWNER]), Deed(OWNER, "attack", DUMMY)
    yield Scene("Owner runs at Dummy, and attacks.", charge, {OWNER: _RUN_UP}, frail=DUMMY if fatal else None)
