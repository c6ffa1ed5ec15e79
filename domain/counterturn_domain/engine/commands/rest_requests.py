"""A player's request for a rest while exploring, and the GM's answer (G38)."""

from collections.abc import Iterable

from counterturn_domain.engine.commands.rulings.gauges import Rest
from counterturn_domain.engine.declarations import Declaration
from counterturn_domain.engine.forms import Form
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.interrupts.prompts import Question
from counterturn_domain.engine.mechanics.custom_actions import Declined
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections
from counterturn_domain.engine.rulebook import G38
from counterturn_domain.engine.scene import Scene


class AskToRest(Declaration, tag="ask_to_rest"):
    """Asks the GM to let the declarer's side rest."""

    rule = G38
    verb = "calls for a rest"
    group = "Turn"
    readiable = False
    secret = True
    counts = False

    def objections(self, scene: Scene) -> Objections:
        if scene.state.phase != "exploring":
            raise G38.rules_out("A rest has to wait until the party is exploring")
        return ()

    def perform(self, play: Play, scene: Scene) -> Frames:
        return [RestQuestion(who=scene.me.id)]

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        if scene.state.phase == "exploring":
            yield Form(cls(), "Rest", note="For your whole side, if the GM agrees")


class GrantRest(Declaration, tag="grant_rest"):
    """The GM's answer that lets the asker's side rest. A `full` rest restores all that the ruling `rest` can."""

    rule = G38
    verb = "rests"
    group = "Answer"
    on_turn = False
    readiable = False
    secret = True
    counts = False

    full: bool = False

    def perform(self, play: Play, scene: Scene) -> Frames:
        kind = play.system.steps[Rest.do()]
        assert issubclass(kind, Rest)
        rest = kind.in_full() if self.full else kind()
        rest.restore(play, [one for one in play.state.fighters.values() if one.side == scene.me.side])
        return ()

    def phrase(self, scene: Scene) -> str:
        return f"and the others take a {'full' if self.full else 'short'} rest"

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        """The prompt names the engine's class among its answers, so this turns to the system's own."""
        kind = scene.system.steps[cls.do()]
        assert issubclass(kind, GrantRest)
        return kind.own_forms()

    @classmethod
    def own_forms(cls) -> Iterable[Form]:
        yield Form(cls(), "A short rest", note="Uses come back, and wounds stay")
        yield Form(cls(full=True), "A full rest", note="Health and all else come back")


class RestQuestion(Question, tag="rest_request"):
    """Asks the GM whether a side may rest."""

    answers = (GrantRest,)
    orders = {}
    declining = "Not now"

    @property
    def owner(self) -> str:
        return "gm"

    def wording(self, scene: Scene) -> str:
        return f"{scene.me.name} calls for a rest"

    def then(self, answer: Declaration) -> Frames:
        return () if isinstance(answer, GrantRest) else [Declined(who=self.who)]
