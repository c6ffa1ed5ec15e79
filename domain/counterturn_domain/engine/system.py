"""What the engine asks of a rule system."""

import importlib
import pkgutil
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import ClassVar, Literal, TypeVar

from counterturn_domain.dice import Dice
from counterturn_domain.engine.codec import Codec, tagged_members
from counterturn_domain.engine.content import Content, GearKind, HouseRules, Sheet
from counterturn_domain.engine.declarations import Cost, Declaration
from counterturn_domain.engine.figures import Figure
from counterturn_domain.engine.frames import Frame, Frames
from counterturn_domain.engine.movement import Advance
from counterturn_domain.engine.paths import Gait
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.prompts import Question
from counterturn_domain.engine.rule import Objection, Objections, Rule, Term
from counterturn_domain.engine.rulebook import GM
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.state import Encounter, Fighter, Mark, Slot
from counterturn_domain.engine.steps import Step
from counterturn_domain.engine.stimulus import Stimulus
from counterturn_domain.grid.geometry import Tile
from counterturn_domain.values import Value

T = TypeVar("T")


class Meter(Value):
    """A number that a combatant's side is shown."""

    key: str
    label: str
    role: Literal["pool", "health", "other"]
    value: int
    most: int | None = None
    part: str | None = None
    """The part of the body whose health it is, with the `armor` on that."""
    armor: int = 0


class System(ABC):
    """Every tagged step, mark and frame in a system's package is part of it: a new rule needs only a new file."""

    name: ClassVar[str]
    sheet: ClassVar[type[Sheet]]
    content: ClassVar[type[Content]]
    house_rules: ClassVar[type[HouseRules]]
    pool: ClassVar[str]
    """The gauge that declarations are paid from."""
    moving: ClassVar[Rule]
    door_cost: ClassVar[Cost]
    modifiable: ClassVar[tuple[str, ...]]
    """The rolls that the GM can put a modifier on."""
    scores: ClassVar[tuple[str, ...]]
    """The same, for what is not rolled."""
    has_kinds_of_action: ClassVar[bool] = False
    """Whether it knows free actions and full turns, besides a cost from the pool."""
    parts: ClassVar[tuple[str, ...]] = ()
    conditions: ClassVar[tuple[str, ...]] = ()
    stances: ClassVar[tuple[str, ...]] = ()
    """The conditions that end on going down."""
    reports: ClassVar[tuple[Literal["armor", "uses"], ...]]
    """The keys that `play --json` prints for it even where there is nothing to tell."""

    @cached_property
    def steps(self) -> dict[str, type[Step]]:
        return {kind.do(): kind for kind in self.members(Step)}

    @cached_property
    def declarations(self) -> list[type[Declaration]]:
        return [kind for kind in self.steps.values() if issubclass(kind, Declaration)]

    @cached_property
    def on_turn(self) -> list[type[Declaration]]:
        return [kind for kind in self.declarations if kind.on_turn]

    @cached_property
    def readiable(self) -> list[type[Declaration]]:
        return [kind for kind in self.declarations if kind.readiable]

    @cached_property
    def orders(self) -> dict[str, tuple[str, ...]]:
        """Each kind of standing order, with its answers, the default first."""
        prompts = {kind.kind(): tuple(kind.orders) for kind in self.members(Question) if kind.orders}
        return {**prompts, "dice": ("rolled", "entered")}

    @cached_property
    def rules(self) -> dict[str, Rule]:
        books = (importlib.import_module(f"{package}.rulebook") for package in self._packages)
        return {rule.id: rule for book in books for rule in vars(book).values() if isinstance(rule, Rule)}

    @cached_property
    def codec(self) -> Codec:
        tagged: dict[type, list[type]] = {family: [*self.members(family)] for family in (Step, Mark, Frame)}
        return Codec({**tagged, Sheet: [self.sheet], Content: [self.content], HouseRules: [self.house_rules]})

    @cached_property
    def _packages(self) -> tuple[str, ...]:
        packages = tuple(kind.__module__.rpartition(".")[0] for kind in (System, type(self)))
        for package in packages:
            for module in pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}."):
                importlib.import_module(module.name)
        return packages

    def members(self, family: type[T]) -> list[type[T]]:
        """In an order that does not depend on what was imported first."""
        packages = self._packages
        found = tagged_members(family, packages)
        return sorted(found, key=lambda kind: kind.__module__)

    # Sheets

    @abstractmethod
    def content_faults(self, known: Content) -> Iterator[str]: ...

    @abstractmethod
    def faults(self, known: Content, stats: Sheet) -> Iterator[str]:
        """What is wrong with a sheet, beyond what all systems check."""

    @abstractmethod
    def gauges(self, known: Content, stats: Sheet) -> dict[str, int]:
        """A fresh combatant's gauges."""

    def worn(self, stats: Sheet) -> Iterator[tuple[GearKind, str, Slot]]:
        """Gear that the sheet lists under keys of the system's own."""
        yield from ()

    @abstractmethod
    def meters(self, state: Encounter, one: Fighter) -> Iterator[Meter]:
        """Like `apparent`, it looks at no other combatant: a view keeps the answer while this one is unchanged."""

    @abstractmethod
    def figures(self, state: Encounter, one: Fighter) -> Iterator[Figure]:
        """What follows from a fresh combatant's sheet, the most telling first."""

    def apparent(self, state: Encounter, one: Fighter) -> tuple[str, ...]:
        """Conditions that follow from something else."""
        return ()

    @abstractmethod
    def initiative(self, one: Fighter) -> tuple[Dice, Term]: ...

    @abstractmethod
    def check(self, play: Play, who: str, name: str, *, secret: bool) -> int:
        """Rolls a check that the GM calls for."""

    @abstractmethod
    def checks(self, one: Fighter) -> list[str]:
        """The names that are worth offering for such a check."""

    # The pool

    @abstractmethod
    def full_pool(self, one: Fighter) -> int: ...

    @abstractmethod
    def amount(self, points: int) -> str:
        """As in "10 AP"."""

    def due(self, scene: Scene, cost: Cost) -> int:
        return cost.pool

    def reserve(self, one: Fighter) -> int:
        """The points that are worth ending a turn with, to defend with."""
        return 0

    def price_tag(self, scene: Scene, cost: Cost) -> str | None:
        due = self.due(scene, cost)
        return "full turn" if cost.full_turn else self.amount(due) if due else "free" if cost.free else None

    def unaffordable(self, scene: Scene, step: Declaration, cost: Cost) -> Objections:
        due, left = self.due(scene, cost), scene.me.gauges[self.pool]
        if due <= left:
            return ()
        return (step.rule.forbids(f"That costs {self.amount(due)}, and {scene.me.name} has {left}"),)

    def pay(self, play: Play, scene: Scene, cost: Cost) -> None:
        play.spend(scene.me.id, self.pool, self.due(scene, cost))

    def forfeit(self, scene: Scene, step: Declaration) -> Mark | None:
        """The declarer's mark that this would end, if that is a loss to be warned of."""
        return None

    @abstractmethod
    def note(self, play: Play, scene: Scene, step: Declaration, cost: Cost) -> None:
        """Keeps track of whatever depends on what was declared before."""

    @abstractmethod
    def round_began(self, play: Play, who: str) -> None: ...

    @abstractmethod
    def turn_began(self, play: Play, who: str) -> None: ...

    # Moving and reacting

    @abstractmethod
    def allowance(self, one: Fighter, spent: int) -> int:
        """The feet left to a move that has gone `spent` feet."""

    @abstractmethod
    def rooted(self, one: Fighter) -> Objections: ...

    def gait(self, scene: Scene) -> Gait:
        return Gait(bool(scene.me.gauges.get("diagonals")))

    def stepped(self, play: Play, who: str, feet: int, way: Tile) -> None:
        return None

    def leaving(self, play: Play, move: Advance) -> Frames:
        """The reactions that come before a move's next step."""
        return ()

    def provokes(self, scene: Scene, path: tuple[Tile, ...]) -> tuple[Tile, ...]:
        """The tiles of a path whose leaving may set off a seen enemy."""
        return ()

    def offers(self, play: Play, stimulus: Stimulus) -> Frames:
        """The optional reactions that a creature sets off in its enemies, in turn order."""
        return ()

    @abstractmethod
    def unprovoked(self, state: Encounter, watcher: Fighter, actor: Fighter, step: Declaration) -> Objection:
        """Why a declaration that `watcher` saw set off no optional reaction in them."""

    @abstractmethod
    def reach(self, state: Encounter, one: Fighter) -> int:
        """The main hand's range."""

    def bars_readying(self, state: Encounter) -> Objections:
        return ()

    # Harm

    @abstractmethod
    def harm(self, play: Play, who: str, terms: tuple[Term, ...], part: str | None = None) -> None: ...

    @abstractmethod
    def heal(self, play: Play, who: str, amount: int, part: str | None = None) -> None: ...

    @abstractmethod
    def reckon(self, play: Play, who: str) -> None:
        """Draws the consequences of a combatant's health as it now is."""

    @abstractmethod
    def vitality(self, one: Fighter) -> float:
        """From 0, at the point of going down, to 1, unhurt."""

    def wounded_parts(self, one: Fighter) -> tuple[str, ...]:
        """The parts of the body that are hurt, the worst first."""
        return ()

    def rest(self, play: Play, resting: list[Fighter], extra_uses: Mapping[str, int] | None) -> None:
        """What every rest restores."""
        if extra_uses:
            raise GM.rules_out(f"{self.name} has no special moves")
