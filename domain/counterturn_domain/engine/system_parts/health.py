"""The part of a rule system that says what damage and healing do."""

from collections.abc import Iterable
from typing import ClassVar

from msgspec.structs import replace

from counterturn_domain.engine.events import Harmed, Healed
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.model.amounts import Scale
from counterturn_domain.engine.model.content import Sheet
from counterturn_domain.engine.model.figures import Meter
from counterturn_domain.engine.model.gauges import most_of
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Term


class Health:
    """What damage and healing do. By default there is one gauge, `health`, and a combatant is down at 0.

    Rules call `deal_damage`, `heal` and `check_health` in `mechanics/damage.py`, which come here once others have
    reacted.
    """

    parts: ClassVar[tuple[str, ...]] = ()
    """The parts of the body, in a system that tracks each."""
    on_getting_up: ClassVar[tuple[str, ...]] = ("prone",)
    """The conditions that a combatant gains when it stops being down."""
    armor_score: ClassVar[str] = "armor"
    """What a modifier to armor goes `on`."""

    def __init__(self, usual: int = 10) -> None:
        self._usual = usual

    def full(self, stats: Sheet) -> int:
        """The health of an unhurt combatant. Override it to read that from the sheet."""
        return self._usual

    def gauges(self, stats: Sheet) -> dict[str, int]:
        return {"health": self.full(stats)}

    def gauge(self, one: Combatant, part: str | None = None) -> str:
        """The gauge that damage to this part comes off. With no part, it is the one that abilities call "health"."""
        return "health"

    def armor(self, state: Encounter, one: Combatant, part: str | None) -> Term | None:
        """The term, 0 or less, by which armor reduces an attack's damage. None if the game has no such thing."""
        return None

    def scales(self, one: Combatant, tags: tuple[str, ...]) -> Iterable[tuple[str, Scale]]:
        """How a combatant's sheet scales one type of damage, which is among the `tags`. Each comes with its label."""
        return ()

    def has_scales(self, one: Combatant) -> bool:
        """Whether `scales` can give any for this combatant."""
        return False

    def most(self, one: Combatant) -> int:
        """The health that a combatant can have just now, before abilities change that."""
        return self.full(one.sheet)

    def meters(self, one: Combatant) -> Iterable[Meter]:
        yield Meter("health", "Health", "health", one.gauges["health"], self.most(one))

    def apply_damage(self, play: Play, who: str, amount: int, terms: tuple[Term, ...], part: str | None) -> None:
        """Logs damage, which may be 0, and takes it off. `terms` are what it adds up from."""
        play.emit(Harmed(who, amount, terms=terms))
        play.spend(who, "health", amount)

    def apply_healing(self, play: Play, who: str, amount: int, part: str | None) -> None:
        """Logs healing, and adds as much of it as there is room for."""
        now = play[who].gauges["health"]
        gained = max(0, min(amount, most_of(play[who], "health", self.most(play[who])) - now))
        play.emit(Healed(who, gained))
        play.set(who, "health", now + gained)

    def after_health_change(self, play: Play, who: str) -> None:
        """Draws the consequences of a combatant's health as it now is, other than going down or getting up."""

    def after_healing(self, play: Play, who: str, tags: tuple[str, ...]) -> None:
        """What follows from healing that has these tags. By default nothing does."""

    def after_damage(self, play: Play, before: Combatant, amount: int, tags: tuple[str, ...]) -> None:
        """Draws the consequences of damage above 0, other than going down. `before` is who took it, as it was then."""

    def after_condition(self, play: Play, who: str, name: str) -> None:
        """Draws the consequences for its health of a condition that has just been put on a combatant."""

    def after_going_down(self, play: Play, who: str, source: str | None, tags: tuple[str, ...]) -> Frames:
        """What follows once a combatant is down, and others have reacted. The rest tell of the damage that did it."""
        return ()

    def keeps_turn(self, one: Combatant) -> bool:
        """Whether the turn of one who is down still starts. The system then has to end it, by `yield_turn`."""
        return False

    def is_down(self, one: Combatant) -> bool:
        """Whether a combatant's health is such that it is down."""
        return one.gauges["health"] == 0

    def puts_down(self, state: Encounter, one: Combatant) -> bool:
        """The same as `is_down`, for a system whose house rules bear on that."""
        return self.is_down(one)

    def parts_of(self, one: Combatant) -> tuple[str, ...]:
        """The parts of this combatant's body, the main one first. Other sides know them too."""
        return self.parts

    def part_named(self, one: Combatant, name: str) -> str | None:
        """The part of this combatant that a name stands for, if it has one."""
        return name if name in self.parts_of(one) else None

    def left(self, one: Combatant) -> int:
        """All the health that a combatant has."""
        return sum(one.gauges[gauge] for gauge in self.gauges(one.sheet))

    def fatal_gauges(self, state: Encounter, one: Combatant) -> list[str]:
        """The gauges at 0 that must each have 1 for a combatant to stay up."""
        empty = [gauge for gauge in self.gauges(one.sheet) if not one.gauges[gauge]]
        mended = one.gauges | dict.fromkeys(empty, 1)
        return [gauge for gauge in empty if self.puts_down(state, replace(one, gauges=mended | {gauge: 0}))]

    def vitality(self, one: Combatant) -> float:
        """How well a combatant is, from 0, at the point of going down, to 1, unhurt."""
        return one.gauges["health"] / max(1, most_of(one, "health", self.most(one)))

    def wounded_parts(self, one: Combatant) -> tuple[str, ...]:
        """The parts of the body that are hurt, the worst first."""
        return ()
