"""These types hold the result of simulating an encounter many times."""

from msgspec import Struct


class Estimate(Struct, frozen=True):
    """A measured value, and its 95% confidence interval."""

    value: float
    low: float
    high: float


class SideOdds(Struct, frozen=True):
    side: str
    wins: Estimate


class Casualty(Struct, frozen=True):
    id: str
    name: str
    side: str
    falls: Estimate
    """The chance of going down at least once."""


class Forecast(Struct, frozen=True):
    """A forecast sums up many simulated fights: who won, how long it took, and who went down."""

    title: str
    fights: int
    seed: int
    sides: tuple[SideOdds, ...]
    stalemate: Estimate
    """The chance that nobody wins: several sides still stand after `most_rounds`, or none does."""
    most_rounds: int
    rounds: Estimate | None
    """The mean length of the fights that somebody won, if there were any."""
    won_in_round: tuple[int, ...]
    """How many fights were won in round 1, in round 2, and so on."""
    casualties: tuple[Casualty, ...]
    left_to_gm: tuple[str, ...] = ()
    """The abilities that ask the GM for a ruling. The fights went on without those rulings."""
    cut_short: int = 0
    """How many stalemates were given up for the work that they took. A few end the forecast, with fewer `fights`."""
