"""The part of a rule system that says what declarations are paid with, and when that comes back."""

from collections.abc import Iterable, Mapping
from typing import ClassVar

from counterturn_domain.engine.declarations import Cost, Declaration
from counterturn_domain.engine.forms import humanize
from counterturn_domain.engine.model.conditions import with_conditions
from counterturn_domain.engine.model.content import Sheet
from counterturn_domain.engine.model.figures import Meter
from counterturn_domain.engine.model.gauges import most_of
from counterturn_domain.engine.model.state import Combatant, Encounter, Mark
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections, Rule
from counterturn_domain.engine.rulebook import G16
from counterturn_domain.engine.scene import Scene
from counterturn_domain.values import Value


class NamedCost(Value):
    """A cost that the GM can name for an unlisted action, other than a number (G22)."""

    cost: Cost
    label: str
    """The GM's button."""
    phrase: str
    """What follows "Ada does it, "."""


class Economy:
    """The pools that declarations are paid from. By default everybody has the same, refilled as their turn starts."""

    door_cost: ClassVar[Cost] = Cost()
    search_cost: ClassVar[Cost] = Cost(1)
    """That of searching, and of trying to disarm a trap (G46, G48)."""
    named_costs: ClassVar[Mapping[str, NamedCost]] = {}
    readying_rule: ClassVar[Rule] = G16
    """The rule that says what sets off a reaction, cited where nothing but a readied action could be."""

    def __init__(self, sizes: Mapping[str, int]) -> None:
        """`sizes` gives each pool's gauge and its size, the main pool first."""
        self._sizes = dict(sizes)
        self.pool_gauges = tuple(sizes)
        self.pool = next(iter(sizes))
        """The main pool's gauge, which `Cost(2)` is paid from."""

    def pools(self, stats: Sheet) -> dict[str, int]:
        """The size of each pool by this sheet."""
        return dict(self._sizes)

    def full(self, one: Combatant, gauge: str) -> int:
        """The size of one pool just now."""
        size = self.pools(one.sheet)[gauge]
        return with_conditions(one, "pool", size) if gauge == self.pool else size

    def meters(self, state: Encounter, one: Combatant) -> Iterable[Meter]:
        for gauge in self.pools(one.sheet):
            yield Meter(gauge, humanize(gauge).capitalize(), "pool", one.gauges[gauge], self.full(one, gauge))

    def amount(self, points: int, gauge: str) -> str:
        """So much of a gauge in words, as in "2 actions". A gauge is named in the plural, if it has one."""
        return f"{points} {humanize(gauge.removesuffix('s') if points == 1 else gauge)}"

    def reserve(self, one: Combatant) -> int:
        """The points of the main pool that the bot should end a turn with, to react with."""
        return 0

    def due(self, scene: Scene, cost: Cost) -> dict[str, int]:
        """What a cost comes to just now, by gauge."""
        return {self.pool: cost.pool, **cost.gauges}

    def drain(self, scene: Scene, cost: Cost) -> dict[str, int]:
        """What the bot should count a cost as. It is more than is due where paying gives up more than points."""
        return self.due(scene, cost)

    def price_tag(self, scene: Scene, cost: Cost) -> str | None:
        """A cost as its button shows it, or None if there is nothing to pay."""
        tag = None
        for gauge, due in self.due(scene, cost).items():
            if due:
                tag = f"{tag}, {self.amount(due, gauge)}" if tag else self.amount(due, gauge)
        return tag

    def cost_objections(self, scene: Scene, step: Declaration, cost: Cost) -> Objections:
        """Why the declarer cannot pay."""
        for gauge, due in self.due(scene, cost).items():
            if due > (left := scene.me.gauges[gauge]):
                return (step.rule.forbids(f"That costs {self.amount(due, gauge)}, and {scene.me.name} has {left}"),)
        return ()

    def readying_objections(self, state: Encounter) -> Objections:
        """Why nothing can be paid for now and done later, at this table."""
        return ()

    def why_not_set_aside(self, cost: Cost) -> str | None:
        """Why this cost cannot be paid now for something that is done later, if it cannot."""
        return None

    def mark_at_risk(self, scene: Scene, step: Declaration) -> Mark | None:
        """The declarer's mark that this declaration would end, if that is a loss to be warned of."""
        return None

    def pay(self, play: Play, scene: Scene, cost: Cost) -> None:
        """Takes a cost from the declarer's gauges."""
        for gauge, due in self.due(scene, cost).items():
            play.spend(scene.me.id, gauge, due)

    def refill(self, play: Play, who: str) -> None:
        """Fills every pool, less what the combatant's marks have set aside from the main one."""
        one = play[who]
        set_aside = sum(mark.set_aside() for mark in one.marks)
        for gauge in self.pools(one.sheet):
            full = most_of(one, gauge, self.full(one, gauge))
            play.set(who, gauge, max(0, full - (set_aside if gauge == self.pool else 0)))

    def on_declared(self, play: Play, scene: Scene, step: Declaration, cost: Cost) -> None:
        """Keeps track of whatever depends on what was declared before. It runs after payment."""

    def on_round_start(self, play: Play, who: str) -> None:
        """Runs for each combatant as a round starts."""

    def on_turn_skipped(self, play: Play, who: str) -> None:
        """Runs when the order passes over a combatant who cannot take its turn, and comes to another's."""

    def on_turn_start(self, play: Play, who: str) -> None:
        """Runs as a combatant's turn starts, once the marks that last until then have expired."""
        self.refill(play, who)
