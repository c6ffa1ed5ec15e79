"""Wounds that magical healing closes."""

from counterturn_domain.engine.model.bearing import words_for
from counterturn_domain.engine.model.conditions import Condition
from counterturn_domain.engine.play import Play

ENDS_ON_HEALING = "ends_on_magical_healing"
"""The tag of a condition that is such a wound."""


def close_wounds(play: Play, who: str, tags: tuple[str, ...]) -> None:
    """Ends a combatant's wounds, if the healing that has these tags is magical."""
    if "spell" in tags or "magical" in tags:
        content, borne = play.state.content, play[who].all(Condition)
        play.unmark(who, *[mark for mark in borne if ENDS_ON_HEALING in words_for(content, mark.name)])
