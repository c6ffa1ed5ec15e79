"""Sums up simulated fights as estimates with confidence intervals."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist, fmean, stdev

from counterturn_domain.engine.model.content import Setup
from counterturn_domain.engine.model.effects import AskGm, flattened
from counterturn_domain.engine.model.references import named_by, with_needs
from counterturn_projections.wire.simulation import Casualty, Estimate, Forecast, SideOdds
from counterturn_server.simulation.fight import MOST_ROUNDS, FightOutcome

_Z = NormalDist().inv_cdf(0.975)


def summarize(setup: Setup, seed: int, outcomes: Sequence[FightOutcome]) -> Forecast:
    fights = len(outcomes)
    wins = Counter(outcome.winner for outcome in outcomes)
    falls = Counter(who for outcome in outcomes for who in outcome.fell)
    lengths = Counter(outcome.rounds for outcome in outcomes if outcome.winner is not None)
    sides = dict.fromkeys(sheet.side for sheet in setup.combatants)
    return Forecast(
        title=setup.title,
        fights=fights,
        seed=seed,
        sides=tuple(SideOdds(side, chance(wins[side], fights)) for side in sides),
        stalemate=chance(wins[None], fights),
        most_rounds=MOST_ROUNDS,
        rounds=mean(sorted(lengths.elements())) if lengths else None,
        won_in_round=tuple(lengths[number] for number in range(1, max(lengths, default=0) + 1)),
        casualties=tuple(
            Casualty(sheet.id, sheet.name or sheet.id, sheet.side, chance(falls[sheet.id], fights))
            for sheet in setup.combatants
        ),
        left_to_gm=left_to_gm(setup),
        cut_short=sum(outcome.cut_short for outcome in outcomes),
    )


def left_to_gm(setup: Setup) -> tuple[str, ...]:
    """The names of the abilities in play that ask the GM for a ruling, which no simulated fight makes."""
    content = setup.content
    needed = with_needs(content, (reference for sheet in setup.combatants for reference in named_by(sheet)))
    sections = {"spells": content.spells, "abilities": content.abilities, "items": content.items}
    used = (sections[section][key] for section, key in needed if section in sections)
    return tuple(sorted({one.name for one in used if any(isinstance(it, AskGm) for it in flattened(one.effects))}))


def chance(hits: int, tries: int) -> Estimate:
    """A proportion with Wilson's interval, which is also valid at 0 and at 1."""
    middle = (hits + _Z**2 / 2) / (tries + _Z**2)
    margin = _Z * sqrt(hits * (tries - hits) / tries + _Z**2 / 4) / (tries + _Z**2)
    return _rounded(hits / tries, middle - margin, middle + margin)


def mean(rounds: Sequence[int]) -> Estimate:
    middle = fmean(rounds)
    margin = _Z * stdev(rounds) / sqrt(len(rounds)) if len(rounds) > 1 else MOST_ROUNDS
    return _rounded(middle, max(1, middle - margin), min(MOST_ROUNDS, middle + margin))


def _rounded(*figures: float) -> Estimate:
    return Estimate(*(abs(round(figure, 4)) for figure in figures))
