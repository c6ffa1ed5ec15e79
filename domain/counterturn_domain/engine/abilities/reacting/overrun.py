"""The cap on the effects of one command (G27)."""

from counterturn_domain.engine.abilities.reacting.chances import Chance
from counterturn_domain.engine.events import Overran
from counterturn_domain.engine.frames import Frame
from counterturn_domain.engine.mechanics.effect_results import ContextFrame
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import G27

MOST_FRAMES_WITH_ABILITIES = 5_000
"""An area with a check, damage and a condition takes about half as many, with a full encounter in it."""


def is_of_an_ability(frame: Frame) -> bool:
    return isinstance(frame, ContextFrame | Chance)


def cut_short(play: Play, running: Frame) -> None:
    """Drops all that is open, as abandoning does, and tells the GM. Damage that was dealt still lands."""
    if play.overran:
        return
    names = [frame.context.name for frame in (running, *play.stack) if isinstance(frame, ContextFrame)]
    definitions = {"spells": play.state.content.spells, "abilities": play.state.content.abilities}
    used = [cause.ability for cause in running.chain if cause.ability]
    names += [definitions[section][key].name for section, key in used if key in definitions[section]]
    play.overran, play.chain = True, running.chain[:1]
    play.stack = [frame for frame in play.stack if frame.essential and not is_of_an_ability(frame)]
    play.emit(Overran(tuple(dict.fromkeys(filter(None, names))), G27.id))
