"""The rules that hold all the time. Nobody declares them and no trigger names them, so they look at every stage."""

from collections.abc import Sequence
from functools import cache
from typing import ClassVar, Literal, get_args

from counterturn_domain.engine.events import Event
from counterturn_domain.engine.frames import Frame, Frames
from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.system import System
from counterturn_domain.values import Value

Moment = Literal["stage", "between_turns", "command"]
"""After each stage that logs something; when nothing is open; or as a command ends, perhaps at a prompt."""
Subject = Literal["ground", "marks", "doors", "hiding", "others"]
"""The order within one moment. Each finds what those before it have changed."""


class Stage(Value):
    """What has just happened."""

    before: Encounter
    events: Sequence[Event]
    frame: Frame | None = None
    """None for the command's own step, and for the engine's tidying up."""


class Upkeep(Value):
    """The base of those rules. One is found by having a tag, and by being in its system's packages."""

    moment: ClassVar[Moment] = "stage"
    subject: ClassVar[Subject] = "others"

    @staticmethod
    def applies(state: Encounter) -> bool:
        """Whether there is anything for it to look at. It is asked often, so it reads a field or two."""
        return True

    @staticmethod
    def run(play: Play, stage: Stage) -> Frames:
        """Brings the state up to date, and returns any frames that are to run next."""
        raise NotImplementedError


@cache
def upkeep_at(system: System, moment: Moment) -> list[type[Upkeep]]:
    """A system's rules for one moment, in their order."""
    rules = (rule for rule in system.members(Upkeep) if rule.moment == moment)
    return sorted(rules, key=lambda rule: get_args(Subject).index(rule.subject))
