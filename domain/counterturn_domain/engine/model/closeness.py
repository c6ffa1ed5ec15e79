"""What is known of where combatants are in an encounter with no map (G56, G58)."""

from collections.abc import Container

from msgspec.structs import replace

from counterturn_domain.grid.geometry import Tile
from counterturn_domain.values import Value


class Spot(Value):
    """One end of a move, by how it differs from wherever the mover is now."""

    at: Tile
    near: tuple[str, ...] = ()
    """Those in whose reach it lies."""
    beyond: tuple[str, ...] = ()
    """Those outside whose reach it lies, however long that is."""
    unseen: bool = False
    """Whether it is out of everybody's sight."""


class Listing(Value):
    """The aim of an area, by whom the table says that it catches."""

    at: Tile
    caught: tuple[str, ...]
    around: bool = False
    """Whether it is of an area around its owner."""


class Closeness(Value):
    """Who is close to whom, and who is fighting whom. On a map it stays empty."""

    close: dict[str, tuple[str, ...]] = {}
    """For each combatant, those who are close to it. Each pair is listed both ways."""
    fighting: dict[str, str] = {}
    """Whom each combatant last attacked. The latest attacker comes last."""
    spots: tuple[Spot, ...] = ()
    """Like `listings`, those of the declaration that is being resolved and of all that interrupts it."""
    listings: tuple[Listing, ...] = ()

    def of(self, who: str) -> tuple[str, ...]:
        """Those who are close to a combatant."""
        return self.close.get(who, ())

    def spot(self, at: Tile) -> Spot | None:
        return next((spot for spot in reversed(self.spots) if spot.at == at), None)

    def with_close(self, who: str, others: tuple[str, ...]) -> "Closeness":
        """The same, with a combatant close to just these."""
        close = {**self.close, who: others}
        for other in self.of(who):
            if other not in others:
                close[other] = tuple([one for one in close[other] if one != who])
        for other in others:
            if who not in self.of(other):
                close[other] = (*self.of(other), who)
        return replace(self, close={one: near for one, near in close.items() if near})

    def among(self, present: Container[str]) -> "Closeness":
        """The same, with no pair that names anybody else."""
        if not (self.close or self.fighting):
            return self
        close = {who: tuple([it for it in near if it in present]) for who, near in self.close.items() if who in present}
        fighting = {who: target for who, target in self.fighting.items() if who in present and target in present}
        return replace(self, close={who: near for who, near in close.items() if near}, fighting=fighting)


NO_CLOSENESS = Closeness()
