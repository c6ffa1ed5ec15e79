"""The one definition of each thing that a combatant can declare, and how any of them is checked and taken."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, ClassVar, Self, TypeVar

from msgspec.structs import replace

from counterturn_domain.engine.codec import tag_of
from counterturn_domain.engine.events import Declared
from counterturn_domain.engine.forms import Blank, Form, spoken
from counterturn_domain.engine.frames import Act, Frame, Frames, How
from counterturn_domain.engine.hints import Hint, Purpose
from counterturn_domain.engine.knowledge import known
from counterturn_domain.engine.play import Play, first
from counterturn_domain.engine.rule import Objection, Objections, Rule
from counterturn_domain.engine.rulebook import G7, G14
from counterturn_domain.engine.space import distance, sees
from counterturn_domain.engine.state import Encounter, Fighter, Item
from counterturn_domain.engine.steps import Step
from counterturn_domain.values import Value

if TYPE_CHECKING:
    from counterturn_domain.engine.system import System

Asked = TypeVar("Asked", bound=Frame)


class Cost(Value):
    pool: int = 0
    free: int = 0
    """Free actions, in a system that counts them."""
    full_turn: bool = False


class Scene(Value):
    """One combatant's situation, as its side knows it."""

    system: System
    state: Encounter
    me: Fighter
    how: How
    question: Frame | None = None

    @classmethod
    def of(cls, system: System, state: Encounter, who: str, how: How, question: Frame | None = None) -> Self:
        me = state.fighters[who]
        return cls(system, known(state, me.side), me, how, question)

    def asked(self, kind: type[Asked]) -> Asked:
        if not isinstance(self.question, kind):
            raise G14.rules_out(f"Nobody is asking {self.me.name} that")
        return self.question

    def target(self, who: str | None) -> Fighter:
        """G7, G9: the unseen are refused in the same words as nobody at all."""
        other = self.state.fighters.get(who or "")
        if other is None or not (other.id == self.me.id or sees(self.state, self.me, other)):
            raise G7.rules_out(f"{self.me.name} sees no such target")
        return other

    def victim(self, who: str | None) -> Fighter:
        if who == self.me.id:
            raise G7.rules_out(f"{self.me.name} cannot be their own target")
        return self.target(who)

    def beyond(self, other: Fighter, reach: int, what: str, rule: Rule) -> Objections:
        away = distance(self.state, self.me.tiles, other.tiles) or 0
        if away > reach:
            yield rule.forbids(f"{other.name} is {away} ft away, and {what} reaches {reach} ft")

    def name(self, who: str | None) -> str:
        other = self.state.fighters.get(who or "")
        return other.name if other else "somebody unseen"

    def targets(self, *, kindly: bool = False) -> Blank:
        """Everybody known, likeliest first: the nearest standing enemy, or if `kindly`, oneself and allies."""
        me = self.me

        def likelihood(one: Fighter) -> tuple[bool, bool, int]:
            away = max(abs(one.at[0] - me.at[0]), abs(one.at[1] - me.at[1]))
            return (one.side == me.side) != kindly, one.down and not kindly, away

        others = sorted((one for one in self.state.fighters.values() if kindly or one.id != me.id), key=likelihood)
        return Blank("target", "Target", "target", tuple((one.id, one.name) for one in others), tried=True)


class Declaration(Step):
    rule: ClassVar[Rule]
    verb: ClassVar[str]
    """As in "Ada moves"."""
    group: ClassVar[str] = "Other"
    on_turn: ClassVar[bool] = True
    """False for what only answers a prompt."""
    staged: ClassVar[bool] = False
    """Whether it can be declared before round one (G21)."""
    readiable: ClassVar[bool] = False
    secret: ClassVar[bool] = False
    """Other sides do not perceive it."""
    counts: ClassVar[bool] = True
    """False for what the rules do not hold against "your next declaration", such as a defense."""
    purposes: ClassVar[tuple[Purpose, ...]] = ()
    """All that its hints can name. The bot never takes a declaration that has none."""

    def cost(self, scene: Scene) -> Cost:
        return Cost()

    def objections(self, scene: Scene) -> Objections:
        """What forbids it, wherever it is aimed."""
        yield from ()

    def aim(self, scene: Scene) -> Objections:
        """What is wrong with its target, tile or path."""
        yield from ()

    def perform(self, play: Play, scene: Scene) -> Frames:
        """Runs once it is paid for. Dice and questions belong in the frames that it returns."""
        return ()

    def phrase(self, scene: Scene) -> str:
        """What follows the actor's name in the narration. The scene holds what the listener knows."""
        return self.verb

    def intent(self, state: Encounter) -> str:
        """What is meant, while it is only readied: "cast spark at Bram"."""
        return spoken(self.do())

    def reveals(self, scene: Scene) -> bool:
        """G8."""
        return False

    def hint(self, scene: Scene) -> Hint | None:
        """What it is good for, even if it is refused for the moment. None if it is out of the question."""
        return Hint(self.purposes[0]) if self.purposes else None

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        """The ways of declaring it that are worth showing, whether or not they are legal just now."""
        return ()

    def foresee(self, scene: Scene) -> Objections:
        """C26: the part of `aim` that is checked when it is readied."""
        yield from ()

    def aimed_at(self, scene: Scene, trigger: Fighter) -> Self:
        """C25, C28: with whoever set it off as its target, unless it names one."""
        return self

    def wielded(self, scene: Scene) -> Item | None:
        """C26: the weapon that must still be in the hand when it fires."""
        return None

    def downs_matter(self, scene: Scene) -> str | None:
        """G18: the target whose going down would make it fizzle."""
        return None


class Aimed(Declaration, kw_only=True):
    """A declaration at one creature."""

    target: str | None = None

    def aimed_at(self, scene: Scene, trigger: Fighter) -> Self:
        return replace(self, target=self.target or trigger.id)

    def downs_matter(self, scene: Scene) -> str | None:
        return self.target

    def reveals(self, scene: Scene) -> bool:
        return True


def objections(scene: Scene, step: Declaration) -> Objections:
    yield from step.objections(scene)
    yield from unaffordable(scene, step)
    yield from step.aim(scene)


def unaffordable(scene: Scene, step: Declaration) -> Objections:
    if scene.how != "staging":
        yield from scene.system.unaffordable(scene, step, step.cost(scene))


def vet(scene: Scene, form: Form) -> tuple[Form, Objection | None]:
    """Narrows a form to its legal choices, or says why it has none. However it is then filled in, it is accepted."""
    step = form.step
    assert isinstance(step, Declaration)
    tried = next((blank for blank in form.blanks if blank.tried), None)
    if tried is None:
        return form, first(objections(scene, step))
    if objection := first(step.objections(scene)) or first(unaffordable(scene, step)):
        return form, objection
    verdicts = [(option, first(filled(step, tried.name, option[0]).aim(scene))) for option in tried.choices]
    legal = tuple(option for option, objection in verdicts if objection is None)
    if not legal:
        return form, verdicts[0][1] if verdicts else step.rule.forbids(f"There is no {spoken(tried.name)} to choose")
    # A path is chosen from the routes: the choice that was tried only proves that there is one.
    narrowed = replace(tried, choices=() if tried.kind == "path" else legal)
    return replace(form, blanks=tuple(narrowed if blank is tried else blank for blank in form.blanks)), None


def filled(step: Declaration, name: str, value: object) -> Declaration:
    outer, _, inner = name.partition(".")
    if inner:
        value = filled(getattr(step, outer), inner, value)
    return replace(step, **{outer: value})


def declare(play: Play, scene: Scene, step: Declaration, waived: tuple[str, ...] = ()) -> Frames:
    """Takes a declaration that has been checked. What it returns, and what the stage does next, lie within it."""
    who = scene.me.id
    if step.reveals(scene):
        play.flag(who, "hidden", False)
    prompt = tag_of(type(scene.question)) if scene.question else None
    event_id = play.emit(Declared(who, step, scene.how, waived, prompt), "side" if step.secret else "sight")
    if not step.secret:
        play.chain = (*play.chain, Act(event_id, who, step.verb, scene.how, waived))
    if scene.how != "staging":
        cost = step.cost(scene)
        if scene.how != "readied":
            play.system.pay(play, scene, cost)
        if step.counts:
            play.system.note(play, scene, step, cost)
    return step.perform(play, scene)
