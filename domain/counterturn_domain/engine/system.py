"""`System`: all that the engine asks of a game's rules."""

import importlib
import pkgutil
from functools import cached_property
from types import ModuleType
from typing import ClassVar, TypeVar

from counterturn_domain.engine.declarations import Declaration
from counterturn_domain.engine.forms import humanize
from counterturn_domain.engine.interrupts.prompts import Question
from counterturn_domain.engine.interrupts.reactions import Reaction
from counterturn_domain.engine.model.codec import Codec, tagged_members
from counterturn_domain.engine.model.conditions import CONDITIONS
from counterturn_domain.engine.model.content import Content, HouseRules, Sheet
from counterturn_domain.engine.model.figures import Meter
from counterturn_domain.engine.model.gauges import as_changed
from counterturn_domain.engine.model.stack import StoredFrame
from counterturn_domain.engine.model.state import Combatant, Encounter, Mark
from counterturn_domain.engine.model.steps import Step
from counterturn_domain.engine.model.trigger import Trigger
from counterturn_domain.engine.rule import Rule
from counterturn_domain.engine.system_parts.attacks import Attacks
from counterturn_domain.engine.system_parts.bestiaries import Bestiaries
from counterturn_domain.engine.system_parts.cards import Cards
from counterturn_domain.engine.system_parts.casting import Casting
from counterturn_domain.engine.system_parts.checks import Checks
from counterturn_domain.engine.system_parts.economy import Economy
from counterturn_domain.engine.system_parts.health import Health
from counterturn_domain.engine.system_parts.movement_rules import MovementRules
from counterturn_domain.engine.system_parts.sheet_rules import SheetRules

T = TypeVar("T")

ENGINE_VERSION = 4
"""Raised whenever a change to the engine makes the same command, on the same table, give other events."""

_ENGINE = "counterturn_domain.engine"


class System:
    """A game's rules. A subclass needs only a `name`, and replaces the parts in which its game differs.

    Every tagged step, mark and frame in its package is part of it, so a new rule needs only a new file.
    """

    name: ClassVar[str]
    follows: ClassVar[str] = ""
    """The published game whose rules it follows, as the lobby is to name it."""
    revision: ClassVar[int] = 0
    """Raised whenever this system's own rules give other events for the same command."""
    includes: ClassVar[tuple[str, ...]] = ()
    """Other packages whose rules it takes in, such as `counterturn_domain.readying`."""

    sheet: ClassVar[type[Sheet]] = Sheet
    content: ClassVar[type[Content]] = Content
    house_rules: ClassVar[type[HouseRules]] = HouseRules

    sheets: ClassVar[SheetRules] = SheetRules()
    economy: ClassVar[Economy] = Economy({"actions": 1})
    movement: ClassVar[MovementRules] = MovementRules()
    health: ClassVar[Health] = Health()
    checks: ClassVar[Checks] = Checks()
    attacks: ClassVar[Attacks] = Attacks()
    casting: ClassVar[Casting] = Casting()
    cards: ClassVar[Cards] = Cards()
    bestiaries: ClassVar[Bestiaries] = Bestiaries()

    conditions: ClassVar[tuple[str, ...]] = CONDITIONS
    """The conditions that its rules know, as the GM is offered them."""
    stances: ClassVar[tuple[str, ...]] = ()
    """The conditions that end on going down."""
    lasting_conditions: ClassVar[tuple[str, ...]] = ()
    """The conditions that are carried into the next encounter."""

    @property
    def rules_version(self) -> int:
        return ENGINE_VERSION + self.revision

    def gauges(self, known: Content, stats: Sheet) -> dict[str, int]:
        """A fresh combatant's gauges."""
        own = {name: gauge.most for name, gauge in stats.gauges.items()}
        return self.economy.pools(stats) | self.health.gauges(stats) | self.sheets.gauges(known, stats) | own

    def meters(self, state: Encounter, one: Combatant) -> list[Meter]:
        """The numbers that a combatant's side is shown."""
        usual = [*self.economy.meters(state, one), *self.health.meters(one), *self.sheets.meters(state, one)]
        for name, gauge in one.sheet.gauges.items():
            usual.append(Meter(name, humanize(name).capitalize(), "other", one.gauges[name], gauge.most))
        return as_changed(one, usual)

    @cached_property
    def steps(self) -> dict[str, type[Step]]:
        """Each kind of step that a command can hold, by its `do`."""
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
    def reactions(self) -> list[type[Reaction]]:
        return self.members(Reaction)

    @cached_property
    def questions(self) -> list[type[Question]]:
        return self.members(Question)

    def reactions_to(self, trigger: type[Trigger]) -> list[type[Reaction]]:
        """The reactions that subscribe to this kind of trigger."""
        if trigger not in self._subscribers:
            self._subscribers[trigger] = [kind for kind in self.members(Reaction) if issubclass(trigger, kind.triggers)]
        return self._subscribers[trigger]

    @cached_property
    def _subscribers(self) -> dict[type[Trigger], list[type[Reaction]]]:
        return {}

    @cached_property
    def orders(self) -> dict[str, tuple[str, ...]]:
        """Each kind of standing order, with its answers, the default first."""
        prompts = {kind.kind(): tuple(kind.orders) for kind in self.members(Question) if kind.orders}
        return {**prompts, "dice": ("rolled", "entered")}

    @cached_property
    def rules(self) -> dict[str, Rule]:
        """Every rule that one of its modules holds, by id."""
        return {rule.id: rule for module in self._modules for rule in vars(module).values() if isinstance(rule, Rule)}

    @cached_property
    def codec(self) -> Codec:
        """Reads stored and sent values back as this system's own steps, marks, frames and sheets."""
        tagged: dict[type, list[type]] = {family: [*self.members(family)] for family in (Step, Mark, StoredFrame)}
        return Codec({**tagged, Sheet: [self.sheet], Content: [self.content], HouseRules: [self.house_rules]})

    def members(self, family: type[T]) -> list[type[T]]:
        """The tagged subclasses in its packages, in an order that does not depend on what was imported first."""
        return tagged_members(family, self._packages)

    @cached_property
    def _packages(self) -> tuple[str, ...]:
        """The engine, what it includes and its own package, with all their modules imported."""
        home = importlib.import_module(type(self).__module__)
        packages = (_ENGINE, *self.includes, home.__package__ or home.__name__)
        for package in packages:
            _import_all(package)
        return packages

    @property
    def _modules(self) -> list[ModuleType]:
        return [module for package in self._packages for module in _import_all(package)]


def _import_all(name: str) -> list[ModuleType]:
    """Imports a package and every module in it."""
    package = importlib.import_module(name)
    inside = pkgutil.walk_packages(getattr(package, "__path__", ()), f"{name}.")
    names = [module.name for module in inside if not module.name.endswith(".__main__")]
    return [package, *map(importlib.import_module, names)]
