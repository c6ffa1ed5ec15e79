"""The encounter: the layer of state that can be rewound."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import ClassVar, Literal, TypeVar

from counterturn_domain.engine.model.closeness import NO_CLOSENESS, Closeness
from counterturn_domain.engine.model.content import PARTY, Content, GearKind, HouseRules, Sheet
from counterturn_domain.engine.model.dungeon.chests import Chest
from counterturn_domain.engine.model.dungeon.fallen import Fallen
from counterturn_domain.engine.model.dungeon.lights import Light
from counterturn_domain.engine.model.dungeon.memory import MapMemory
from counterturn_domain.engine.model.dungeon.traps import Trap
from counterturn_domain.engine.model.dungeon.whole import Dungeon
from counterturn_domain.engine.model.durations import Limits
from counterturn_domain.engine.model.effects import Lasting
from counterturn_domain.engine.model.filters import CreatureFilter
from counterturn_domain.engine.model.grid_space import GridSpace
from counterturn_domain.engine.model.lighting import lighting_of
from counterturn_domain.engine.model.mapless_space import MaplessSpace
from counterturn_domain.engine.model.space import Space
from counterturn_domain.engine.model.stack import StoredFrame
from counterturn_domain.engine.rule import Rule
from counterturn_domain.grid.board import Board
from counterturn_domain.grid.geometry import Tile, footprint
from counterturn_domain.values import OneOf, Value

Hand = Literal["main", "off"]
Slot = Literal["main", "off", "stowed", "worn", "belt", "pack", "ground"]
Phase = Literal["staging", "exploring", "fighting", "ended"]


class Until(Value):
    """When a mark expires: the start or end of `who`'s turn number `count`, or the end of round number `count`."""

    edge: Literal["turn_start", "turn_end", "round_end"]
    count: int
    who: str | None = None


class Stake(Value):
    """What is lost if a mark ends unused, and by which rule."""

    what: str
    """As in "Ada loses the readied action". It names no combatant."""
    rule: Rule


class Mark(Value, tag_field="mark", kw_only=True):
    """A piece of rule state that a combatant carries for a while, such as a condition.

    Each rule defines its own subclasses. `fold` only adds and removes marks, and never reads one.
    """

    public: ClassVar[bool] = False
    until: Until | None = None

    def lapsed(self, state: Encounter, bearer: Combatant) -> bool:
        """Whether it should end now, because what it depends on is gone. This is asked after every stage."""
        return False

    def survives_step(self, state: Encounter, bearer: Combatant) -> bool:
        """Whether it still holds once its bearer has walked to where `bearer` is."""
        return True

    def condition(self) -> str | None:
        """The condition that it has its bearer bear, if any."""
        return None

    def set_aside(self) -> int:
        """The points that it keeps out of its bearer's main pool, when that is refilled."""
        return 0

    def stake(self, state: Encounter) -> Stake | None:
        """What its bearer loses if it ends unused, if that is worth a line."""
        return None

    def describe(self, state: Encounter) -> str | None:
        """How it reads to the bearer's side, if it is worth showing. Of other combatants it may use only the names."""
        return None


M = TypeVar("M", bound=Mark)


class Item(Value):
    """One weapon, armor or item, which a combatant carries or which lies on the ground."""

    id: str
    kind: GearKind
    what: str
    """The id of its definition, which is how declarations name it."""
    slot: Slot
    at: Tile | None = None
    gauges: dict[str, int] = {}
    coat: str | None = None
    """Dice that its next hit adds."""
    lit: bool = False
    """Whether it is shining (G43)."""


class Combatant(Value):
    """One creature in an encounter, as it is now: its place, its gauges, its marks and its gear.

    A gauge is a named number that play changes, such as health or a pool.
    """

    id: str
    name: str
    side: str
    at: Tile
    size: int
    sheet: OneOf[Sheet]
    gauges: dict[str, int] = {}
    marks: tuple[OneOf[Mark], ...] = ()
    gear: tuple[Item, ...] = ()
    initiative: int | None = None
    hidden: bool = False
    down: bool = False
    dead: bool = False
    turns: int = 0
    """How many turns it has begun."""
    placed: str = ""
    """The event that last moved it."""
    summoner: str | None = None
    """If it was summoned, the combatant whose player plays it: its summoner, or that one's (G35)."""
    surrendered: bool = False
    """Whether it has yielded, and so is out of the turn order (G52)."""
    initiative_borrowed: bool = False
    """Whether its initiative is that of another side's combatant, and so is kept from its own side (G54)."""

    @property
    def tiles(self) -> tuple[Tile, ...]:
        return (self.at,) if self.size == 1 else footprint(self.at, self.size)

    def all(self, kind: type[M]) -> list[M]:
        """Its marks of this kind."""
        return [mark for mark in self.marks if isinstance(mark, kind)] if self.marks else []

    def mark(self, kind: type[M]) -> M | None:
        """Its first mark of this kind, if it has one."""
        for mark in self.marks:
            if isinstance(mark, kind):
                return mark
        return None

    def held(self, slot: Slot) -> Item | None:
        """The item in this slot, if there is one."""
        for item in self.gear:
            if item.slot == slot:
                return item
        return None

    def next_turn(self, edge: Literal["turn_start", "turn_end"]) -> Until:
        return Until(edge, self.turns + 1, self.id)


class Absentee(Value):
    """A combatant that is off the map and can still come: a reinforcement, or one who has fled (G52)."""

    one: Combatant
    round: int | None = None
    """The round in which it comes unless it is called first. With none, it waits for the GM."""
    fled: bool = False
    alerted: int | None = None
    """The fight that its group has been in, as `Encounter.fights_over` counts them."""


def in_turn_order(listed: Iterable[Combatant]) -> list[Combatant]:
    """The combatants by initiative, the highest first, and among equals as listed (G10)."""
    return sorted(listed, key=lambda one: math.inf if one.initiative is None else -one.initiative)


class Zone(Value):
    """Ground whose occupants bear a condition."""

    id: str
    condition: str
    tiles: tuple[Tile, ...]
    source: str | None = None
    """Who made it. It is None for one that belongs to nobody, such as a trap."""
    side: str | None = None
    """The side of its source, which knows of it wherever it is."""
    affects: CreatureFilter | None = None
    secret: bool = False
    """Whether other sides do not see it."""
    until: Until | None = None
    limits: Limits | None = None
    spares: tuple[str, ...] = ()
    """The sides that it does not affect."""
    fixed: bool = False
    """Whether it is the ground of a trap, which lasts as long as that is armed."""

    def covers(self, tiles: Iterable[Tile]) -> bool:
        return any(tile in self.tiles for tile in tiles)


class Things(Value):
    """What lies on the map, as a side last saw it."""

    ground: tuple[Item, ...] = ()
    zones: tuple[Zone, ...] = ()
    chests: tuple[Chest, ...] = ()
    traps: tuple[Trap, ...] = ()
    fallen: tuple[Fallen, ...] = ()
    lights: tuple[Light, ...] = ()


class Memory(Value):
    """What a side under fog remembers (G36)."""

    map: MapMemory = MapMemory()
    things: Things = Things()


class SpareDie(Value):
    """A die from an undone entry, which an amendment keeps for the same roller and purpose."""

    who: str
    purpose: str
    sides: int
    face: int


class Waiting(Value):
    """An open prompt, and all that is in progress beneath it."""

    on: str
    kind: str
    answers: tuple[str, ...]
    question: OneOf[StoredFrame]
    stack: tuple[OneOf[StoredFrame], ...]
    spare: tuple[SpareDie, ...] = ()


class Encounter(Value):
    """The state of play: the map, the combatants, whose turn it is and the open prompt. It can be rewound."""

    title: str
    rules: str
    board: Board
    house_rules: OneOf[HouseRules]
    content: OneOf[Content]
    fighters: dict[str, Combatant] = {}
    """The combatants by id, in the order listed. The field's name is part of the stored format."""
    ground: tuple[Item, ...] = ()
    phase: Phase = "staging"
    round: int = 0
    turn: str | None = None
    yielded: bool = False
    """The turn ends as soon as nothing is open."""
    passed: tuple[str, ...] = ()
    """Those whose place in this round has come or gone."""
    waiting: Waiting | None = None
    private: tuple[str, ...] = ()
    """The definitions that the starter set lacks, as `weapons.boathook`. A side knows only those that it uses."""
    zones: tuple[Zone, ...] = ()
    dungeon: Dungeon = Dungeon()
    dormant: dict[str, str] = {}
    """Those who wait out of the turn order, each with its group (G39)."""
    fights_over: int = 0
    """How many fights have given way to exploring. Rounds count afresh in each."""
    memories: dict[str, Memory] = {}
    """By side. To read one, use `recalled`."""
    guest_sides: tuple[str, ...] = ()
    """In a dungeon, the sides other than the party that have a player. It follows the seats, and is never rewound."""
    absent: tuple[Absentee, ...] = ()
    closeness: Closeness = NO_CLOSENESS

    @property
    def in_play(self) -> bool:
        """Whether the scene has been shown and is not over, so that triggers set things off."""
        return self.phase in ("fighting", "exploring")

    @property
    def has_map(self) -> bool:
        """Whether there are tiles and feet to speak of. If not, no step names a tile, and nobody is shown one (G56)."""
        return self.board.plan.width > 0

    @property
    def space(self) -> Space[Combatant]:
        """What rules ask about distance, sight and adjacency."""
        if not self.board.plan.width:
            return MaplessSpace(self.fighters, self.closeness)
        lighting = lighting_of(self) if self.dungeon.dark or self.dungeon.darkness else None
        return GridSpace(self.board, self.house_rules.diagonals, self.fighters, lighting)

    @property
    def order(self) -> list[Combatant]:
        """Those who take turns: not a waiting group, nor who has yielded, nor the foes who fell in an earlier fight."""
        listed = in_turn_order(self.fighters.values())
        if self.fights_over:
            listed = [one for one in listed if not (one.down and one.initiative is None and one.side != PARTY)]
        return [one for one in listed if not (one.surrendered or one.id in self.dormant)]

    @property
    def this_turn(self) -> Until:
        """The expiry of a mark that lasts to the end of this turn, or between turns, of this round."""
        if self.turn is None:
            return self.this_round
        return Until("turn_end", self.fighters[self.turn].turns, self.turn)

    @property
    def this_round(self) -> Until:
        return Until("round_end", self.round)

    def expiry(self, lasting: Lasting, one: Combatant) -> Until | None:
        """When something that begins now is over, where `one` is the combatant whose turns count."""
        return {
            "this_turn": self.this_turn,
            "next_turn_starts": one.next_turn("turn_start"),
            "next_turn_ends": one.next_turn("turn_end"),
            "this_round": Until("round_end", max(self.round, 1)),
        }.get(lasting)

    def item(self, item_id: str) -> tuple[Item, str | None] | None:
        """An item, wherever it is, and who has it."""
        for one in self.fighters.values():
            for item in one.gear:
                if item.id == item_id:
                    return item, one.id
        return next(((item, None) for item in self.ground if item.id == item_id), None)

    def naming(self, who: str | None, lead: str = "") -> str:
        """A combatant's name after `lead`, as in " at Bram". With nobody to name, it is empty."""
        if who is None:
            return ""
        return f"{lead} {self.fighters[who].name if who in self.fighters else 'somebody unseen'}"

    def name_of(self, item: Item) -> str:
        return self.content.name_of(item.kind, item.what)
