"""Works out the bot's situation from its outlook: its enemies, its options, and what it can afford."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple, cast

from counterturn_client.bot.outlook import Outlook
from counterturn_client.bot.pathfinding import Pathfinder
from counterturn_client.bot.terrain import Terrain
from counterturn_client.bot.terrain_cache import TerrainCache
from counterturn_projections.wire.options import Field, Hint, Option, Purpose
from counterturn_projections.wire.view import Gauge, Tile, Token

Step = dict[str, Any]

HAND_TO_HAND = 10
"""The longest reach that, with no map, it uses only on those who are close."""
_APART = 30
"""How far off it takes anybody else to be."""


class Placed(Token, frozen=True):
    """A token as the tactics for a map see it. With no map, nothing reads its tile."""

    at: Tile = (0, 0)


class HintedOption(NamedTuple):
    """An option that has a hint."""

    option: Option
    hint: Hint

    def field(self, *kinds: str) -> Field | None:
        return next((field for field in self.option.fields if field.kind in kinds), None)

    def filled(self, given: Step | None = None) -> Step:
        """The step. Each field that is not given has the hint's choice if that is on offer, or else the usual one."""
        values = dict(given or {})
        for field in self.option.fields:
            asked = field.only_if is None or (self.option.step | values).get(field.only_if[0]) == field.only_if[1]
            may_stay_empty = field.if_empty or (field.optional and field.kind == "targets")
            if asked and (field.choices or self.hinted(field)) and not may_stay_empty:
                values.setdefault(field.name, self.hinted(field) or field.choices[0].value)
        step = dict(self.option.step)
        for name, value in values.items():
            outer, _, inner = name.partition(".")
            step[outer] = step.get(outer, {}) | {inner: value} if inner else value
        return step

    def hinted(self, field: Field) -> Any:
        """The value that the hint aims a field at, if that is one of its choices."""
        if (wanted := self.hint.aim.get(field.name)) is None:
            return None
        wanted = list(wanted) if isinstance(wanted, tuple) else wanted
        any_tile = field.kind == "tile" and not field.choices
        return wanted if any_tile or any(choice.value == wanted for choice in field.choices) else None


class Situation:
    """A situation holds what the bot has worked out for one choice."""

    def __init__(self, outlook: Outlook, cache: TerrainCache, *, thrifty: bool, long_turn: bool) -> None:
        self.outlook, self._cache = outlook, cache
        self.tokens = cast("Mapping[str, Placed]", outlook.tokens())
        self.me = self.tokens[outlook.by]
        self.enemies = [one for one in self.tokens.values() if one.side != self.me.side and standing(one)]
        self._thrifty, self.long_turn = thrifty, long_turn
        self._options: dict[Purpose, list[HintedOption]] = {}
        # Not `cached_property`: Python 3.11's holds one lock for all situations, so one map would hold up the others.
        self._hazards: frozenset[Tile] | None = None
        self._terrain: Terrain | None = None

    def options(self, purpose: Purpose) -> list[HintedOption]:
        """The options for a purpose, whether or not they can be taken just now."""
        if purpose not in self._options:
            hinted = (HintedOption(option, option.hint) for option in self.outlook.options(purpose) if option.hint)
            self._options[purpose] = [one for one in hinted if not self._forgoes(one.hint)]
        return self._options[purpose]

    def _forgoes(self, hint: Hint) -> bool:
        endless = hint.gain is not None or (hint.purpose in ("attack", "heal", "aim") and is_free(hint))
        return (self._thrifty and hint.limited) or (self.long_turn and endless)

    def legal(self, purpose: Purpose) -> list[HintedOption]:
        """The options for a purpose that are not refused.

        At a prompt, answers with a warning are left out too: no reaction is worth losing a long task or hurting an
        ally.
        """
        on_a_turn = self.outlook.prompt is None
        return [
            one for one in self.options(purpose) if not one.option.refused and (on_a_turn or not one.option.warning)
        ]

    def first(self, purpose: Purpose) -> Step | None:
        return next((one.filled() for one in self.legal(purpose)), None)

    def pools(self) -> list[Gauge]:
        """Its pools that outlast a turn, the main one first."""
        return [one for one in self.outlook.gauges(self.outlook.by) if one.role == "pool" and not one.turn_only]

    def has_spent(self) -> bool:
        """Whether any pool is less than full."""
        return any(pool.value < (pool.most or 0) for pool in self.pools())

    def can_pay(self, *hints: Hint, when_full: bool = False) -> bool:
        """Whether its pools hold enough for all of these together, now or `when_full`."""
        for place, pool in enumerate(self.pools()):
            due = sum(hint.other_points.get(pool.key, 0) if place else hint.points for hint in hints)
            if due > ((pool.most or pool.value) if when_full else pool.value):
                return False
        return True

    def affordable(self, purpose: Purpose) -> list[HintedOption]:
        return [one for one in self.legal(purpose) if self.can_spare(one.hint.points)]

    def can_spare(self, points: int) -> bool:
        """Whether it may spend these points. Once half of the main pool is gone, it keeps back a defense's price."""
        if not points or self.outlook.prompt is not None:
            return True
        main = self.pools()[0]
        return 2 * main.value > (main.most or main.value) or main.value - points >= self.options("rest")[0].hint.keep

    def away(self, one: Placed) -> int:
        if self.outlook.no_map:
            return 5 if any(one is it for it in self.beside_me) else _APART
        return feet_apart(self.me.at, self.me.size, one.at, one.size)

    def are_close(self, who: str, other: str) -> bool:
        """Whether two are known to be close, with no map."""
        return frozenset((who, other)) in self._close

    @cached_property
    def _close(self) -> set[frozenset[str]]:
        return set(map(frozenset, self.outlook.close()))

    @cached_property
    def beside_me(self) -> list[Placed]:
        """Those who are known to be close to it, with no map."""
        return [one for who, one in self.tokens.items() if self.are_close(self.outlook.by, who)]

    @property
    def hazards(self) -> frozenset[Tile]:
        """The harmful tiles within a move of it."""
        if self._hazards is None:
            self._hazards = self.outlook.hazards()
        return self._hazards

    @property
    def terrain(self) -> Terrain:
        if self._terrain is None:
            self._terrain = self._cache.terrain(self.outlook.map(), self.outlook.doors())
        return self._terrain

    @property
    def pathfinder(self) -> Pathfinder:
        return self._cache.pathfinder(self.terrain.walls)


def is_free(hint: Hint) -> bool:
    return not hint.points and not hint.other_points


def standing(one: Token) -> bool:
    """Whether it is still in the fight. Those who have yielded are left alone."""
    return one.health not in ("down", "dead") and not has_yielded(one)


def has_yielded(one: Token) -> bool:
    return "yielded" in one.conditions


def feet_apart(at: Tile, size: int, other: Tile, other_size: int = 1) -> int:
    """The feet between two footprints, ignoring walls."""
    across, down = other[0] - at[0], other[1] - at[1]
    return 5 * max(across - size + 1, -across - other_size + 1, down - size + 1, -down - other_size + 1, 0)


def best(scored: Iterable[tuple[float, Step]]) -> Step | None:
    """The first step with the highest score, if that is above 0."""
    score, step = max(scored, key=lambda pair: pair[0], default=(0, None))
    return step if score > 0 else None
